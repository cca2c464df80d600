// How finely Recast can tell heights apart.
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

}  // namespace navbench::detail
