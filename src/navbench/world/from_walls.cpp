#include "navbench/world/from_walls.hpp"

#include <fmt/format.h>

#include <array>

#include "navbench/core/error.hpp"

namespace navbench::detail {

void check_tile_count(Extent extent, int dimensions, int first, int last, std::size_t size) {
  const std::array sides{extent.width, extent.height, extent.depth};
  std::uint64_t wanted = 1;
  for (int axis = first; axis <= last; ++axis) wanted *= sides.at(axis);
  if (size == wanted) return;
  constexpr std::array items{"tiles", "rows", "layers"};
  constexpr std::array homes{" in each row", " in each layer"};
  throw InputError(fmt::format("a map of {} needs {} {}{}, but the array has {}",
                               to_string(extent, dimensions), wanted, items.at(first),
                               last + 1 < dimensions ? homes.at(last) : "", size));
}

}  // namespace navbench::detail
