#include "navbench/core/level_frame.hpp"

#include <cmath>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench {
namespace {

Position turned(Position in_cells, double yaw) {
  if (yaw == 0) return in_cells;
  const auto [x, y, z] = in_cells;
  return {x * std::cos(yaw) + y * std::sin(yaw), y * std::cos(yaw) - x * std::sin(yaw), z};
}

/// From the cells' axes to the level's, or back.
Position exchanged(Position at, Up up) {
  return up == Up::y ? Position{at.x, at.z, at.y} : Position{at.x, -at.y, at.z};
}

}  // namespace

std::string_view to_string(Up up) { return up == Up::y ? "y" : "z"; }

Up parse_up(std::string_view name) {
  const std::string axis = lowercase(trimmed(name));
  if (axis != "y" && axis != "z") throw InputError("the up axis is y or z, not " + quote(name));
  return axis == "y" ? Up::y : Up::z;
}

Position LevelFrame::to_level(Position in_cells) const {
  return origin + exchanged(turned(in_cells, yaw), up) * cell_size;
}

Position LevelFrame::to_cells(Position in_level) const {
  const auto [x, y, z] = exchanged(in_level - origin, up);
  return turned({x / cell_size, y / cell_size, z / cell_size}, -yaw);
}

}  // namespace navbench
