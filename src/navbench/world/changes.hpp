// Where two versions of a world differ.
#pragma once

#include <span>

#include "navbench/core/geometry.hpp"

namespace navbench::detail {

/// Two versions of a world differ only inside these boxes, which may overlap or reach outside.
using Changes = std::span<const Box>;

/// Calls `visit(box)` for each change that is on the map, with `margin` more cells all round, as
/// far as those are on it too.
template <class Visit>
void for_each_change(Changes changes, Extent extent, int margin, Visit visit) {
  const Cell around{margin, margin, margin};
  for (const Box change : changes) {
    const Box inside = clipped(change, extent);
    if (!inside.empty()) visit(clipped({inside.low - around, inside.high + around}, extent));
  }
}

/// The cubes of this side that hold any of a box, which is on the map.
inline Box in_cubes(Box box, int side) {
  return {{box.low.x / side, box.low.y / side, box.low.z / side},
          {box.high.x / side, box.high.y / side, box.high.z / side}};
}

}  // namespace navbench::detail
