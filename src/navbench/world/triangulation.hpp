// The constrained Delaunay triangulation of points with whole coordinates. All tests are exact.
//
// Points go in one by one and edges are flipped (Lawson, 1977), in random rounds that each follow a
// space-filling curve (Amenta, Choi and Rote, 2003). Walls are then flipped in (Sloan, 1993).
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace navbench::detail {

/// Triangle t has the edges 3t to 3t + 2, anticlockwise.
struct Triangulation {
  using Index = std::uint32_t;
  static constexpr Index none = UINT32_MAX;

  struct Point {
    int x;
    int y;
  };
  struct Edge {
    Index from;
    /// The same edge in the triangle on its other side, or `none`.
    Index twin;
    bool is_wall = false;
  };

  /// Those that were given, and then the four corners of a box round them.
  std::vector<Point> points;
  std::vector<Edge> edges;

  static Index next(Index edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
  static Index previous(Index edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

  /// Above 0 if the points with these numbers turn anticlockwise, and 0 if they are in line.
  std::int64_t turn(Index a, Index b, Index c) const {
    const Point from = points[a];
    return std::int64_t{points[b].x - from.x} * (points[c].y - from.y) -
           std::int64_t{points[b].y - from.y} * (points[c].x - from.x);
  }
};

/// The points differ, and their coordinates are from 0 to 2^20. A wall joins two of them, passes
/// through no other, and crosses no wall.
Triangulation triangulate(std::vector<Triangulation::Point> points,
                          std::span<const std::array<Triangulation::Index, 2>> walls);

}  // namespace navbench::detail
