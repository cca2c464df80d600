// The kinds of world.
#pragma once

#include <cstdint>
#include <string_view>

namespace navbench::detail {

enum class WorldKind : std::uint8_t { grid, voxels };

/// As in "a 2D map".
inline std::string_view describe(WorldKind kind) {
  return kind == WorldKind::grid ? "a 2D map" : "a 3D map";
}

}  // namespace navbench::detail
