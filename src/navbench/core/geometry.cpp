#include "navbench/core/geometry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench {

Box clipped(Box box, Extent extent) {
  return {{std::max(box.low.x, 0), std::max(box.low.y, 0), std::max(box.low.z, 0)},
          {std::min(box.high.x, extent.width - 1), std::min(box.high.y, extent.height - 1),
           std::min(box.high.z, extent.depth - 1)}};
}

double distance(Position a, Position b) {
  const Position d{a.x - b.x, a.y - b.y, a.z - b.z};
  return std::sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
}

double detail::degrees_between(Position a, Position b) {
  const Position cross{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  return std::atan2(std::sqrt(dot(cross, cross)), dot(a, b)) / std::numbers::pi * 180;
}

std::string to_string(Cell cell, int dimensions) {
  if (dimensions == 1) return fmt::to_string(cell.x);
  return dimensions == 2 ? fmt::format("{},{}", cell.x, cell.y)
                         : fmt::format("{},{},{}", cell.x, cell.y, cell.z);
}

std::string to_string(Extent extent, int dimensions) {
  return dimensions == 2 ? fmt::format("{}x{}", extent.width, extent.height)
                         : fmt::format("{}x{}x{}", extent.width, extent.height, extent.depth);
}

Cell parse_cell(std::string_view text, int dimensions) {
  const auto parts = split(text, ',');
  std::vector<int> values;
  for (const auto part : parts) {
    if (const auto value = parse_number<int>(trimmed(part))) values.push_back(*value);
  }
  if (values.size() != parts.size() || std::ssize(values) != dimensions) {
    throw InputError(fmt::format("{} is not a point on a {}D map: write whole numbers as {}",
                                 quote(text), dimensions, dimensions == 2 ? "x,y" : "x,y,z"));
  }
  return {values[0], values[1], dimensions == 2 ? 0 : values[2]};
}

}  // namespace navbench
