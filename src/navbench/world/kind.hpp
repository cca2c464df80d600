// The kinds of world.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace navbench::detail {

enum class WorldKind : std::uint8_t { grid, voxels, graph, polygons, floors };

/// As in "a 2D map".
inline std::string_view describe(WorldKind kind) {
  constexpr std::array names{"a 2D map", "a 3D map", "a graph", "a polygon mesh",
                             "a level with all its floors"};
  return names.at(static_cast<int>(kind));
}

}  // namespace navbench::detail
