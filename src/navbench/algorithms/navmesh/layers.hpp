// How finely Recast and Detour tell heights apart.
#pragma once

#include <algorithm>

#include "navbench/world/floors.hpp"

namespace navbench::detail {

/// In cells, for a level that has floors. Recast keeps a height in 13 bits, and the room above it
/// in 8.
inline double finest_layer(const Level& level) {
  double top = 0;
  for (const Position vertex : level.mesh->vertices) {
    top = std::max(top, level.frame.to_cells(vertex).z);
  }
  return std::max(level.floors->agent.headroom / 200, (top + 1) / 8000);
}

/// How far apart two heights of one floor may be taken to lie. Twice this stays short of the floor
/// above, and Detour joins tiles across twice what it is given.
inline double height_tolerance(const GroundAgent& agent) {
  return std::clamp(0.49 * agent.headroom, 0.0, agent.step);
}

}  // namespace navbench::detail
