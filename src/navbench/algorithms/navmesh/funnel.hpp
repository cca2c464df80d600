// The shortest line through a corridor of convex pieces: the funnel algorithm (Lee and Preparata,
// 1984), in the form that starts again at each bend (Mononen, 2010).
#pragma once

#include <span>
#include <vector>

#include "navbench/core/geometry.hpp"

namespace navbench::detail {

/// Positive if `b` is to the left of `a`, with y taken to point left of x.
constexpr double cross(Position a, Position b) { return a.x * b.y - a.y * b.x; }

/// The border between two pieces, as seen by one who crosses it.
struct Portal {
  Position left;
  Position right;
};

/// From `start` to `goal`, both included.
std::vector<Position> line_through(Position start, std::span<const Portal> portals, Position goal);

}  // namespace navbench::detail
