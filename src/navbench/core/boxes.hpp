// Making boxes of cells, and measuring them.
#pragma once

#include <algorithm>
#include <array>

#include "navbench/core/geometry.hpp"

namespace navbench::detail {

inline constexpr std::array<int Cell::*, 3> cell_axes{&Cell::x, &Cell::y, &Cell::z};

/// With no corner, it is the whole of a map of this size.
constexpr Box box_of(Extent size, Cell corner = {}) {
  return {corner, corner + Cell{size.width - 1, size.height - 1, size.depth - 1}};
}

constexpr Extent extent_of(Box box) {
  const Cell across = box.high - box.low;
  return {across.x + 1, across.y + 1, across.z + 1};
}

/// The least box that holds both.
constexpr Box hull(Box a, Box b) {
  return {
      {std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y), std::min(a.low.z, b.low.z)},
      {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y), std::max(a.high.z, b.high.z)}};
}

/// The least box that holds both cells. A move between neighbours needs all of it free.
constexpr Box spanned(Cell a, Cell b) { return hull({a, a}, {b, b}); }

/// With the cells that touch it.
constexpr Box around(Box box, int dimensions) {
  const Cell reach{1, 1, dimensions == 2 ? 0 : 1};
  return {box.low - reach, box.high + reach};
}
constexpr Box around(Cell cell, int dimensions) { return around(Box{cell, cell}, dimensions); }

constexpr bool overlap(Box a, Box b) {
  return std::ranges::all_of(cell_axes, [&](auto axis) {
    return a.low.*axis <= b.high.*axis && b.low.*axis <= a.high.*axis;
  });
}

}  // namespace navbench::detail
