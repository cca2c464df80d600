// Free space in the plane, as convex polygons that share whole edges.
#pragma once

#include <cstdint>
#include <vector>

#include "navbench/core/geometry.hpp"

namespace navbench::detail {

/// A path goes from one face to another only through an edge that links them. So it can pass
/// neither a point where two faces merely touch, nor a wall that has no thickness.
///
/// Whoever makes one sees to this: a face has at least three edges, none of length 0, and an area
/// above 0 when x runs right and y up. It is convex to within `rounding()`, and may have vertices
/// in line. Links go both ways, between edges that have the same two vertices.
struct PolygonMesh {
  using Index = std::uint32_t;
  static constexpr Index wall = UINT32_MAX;
  /// Of a coordinate's size.
  static constexpr double max_coordinate = 1e12;

  /// It runs from its vertex to that of the next edge of its face.
  struct Edge {
    Index vertex;
    /// The face on its other side, or `wall`.
    Index neighbour;

    friend bool operator==(const Edge&, const Edge&) = default;
  };

  /// z is 0. Some may belong to no face.
  std::vector<Position> vertices{};
  /// Face f has the edges from `first_edge[f]` up to `first_edge[f + 1]`, anticlockwise.
  std::vector<Index> first_edge{0};
  std::vector<Edge> edges{};

  Index faces() const { return static_cast<Index>(first_edge.size() - 1); }
  Index next_edge(Index face, Index edge) const {
    return edge + 1 == first_edge[face + 1] ? first_edge[face] : edge + 1;
  }

  /// The least and the greatest coordinates of the faces. It reads them all.
  struct Bounds {
    Position low;
    Position high;
  };
  Bounds bounds() const;
  /// A point this near to a face counts as in it: 10^-12 of the largest coordinate.
  double rounding() const;

  friend bool operator==(const PolygonMesh&, const PolygonMesh&) = default;
};

}  // namespace navbench::detail
