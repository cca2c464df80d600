// Areas and islands of a polygon mesh, and how near its walls a path comes.
#pragma once

#include <span>
#include <vector>

#include "navbench/world/polygon_mesh.hpp"

namespace navbench::detail {

/// Positive if the three run anticlockwise.
inline double triangle_area(Position a, Position b, Position c) {
  return ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
}

/// Calls `visit(a, b, c)` for the triangles that fan out from a face's first vertex.
template <class Visit>
void for_each_triangle(const PolygonMesh& mesh, PolygonMesh::Index face, Visit visit) {
  const auto corner = [&](PolygonMesh::Index edge) {
    return mesh.vertices[mesh.edges[edge].vertex];
  };
  const PolygonMesh::Index first = mesh.first_edge[face];
  for (auto edge = first + 2; edge < mesh.first_edge[face + 1]; ++edge)
    visit(corner(first), corner(edge - 1), corner(edge));
}

double area_of_face(const PolygonMesh& mesh, PolygonMesh::Index face);

/// The sets of faces that links join.
struct FaceIslands {
  explicit FaceIslands(const PolygonMesh& mesh);

  /// For each face, from 0.
  std::vector<PolygonMesh::Index> ids;
  /// For each island.
  std::vector<double> areas;
};

/// The least distance from a legal path to a wall. It begins in `start_faces`.
double clearance_of_path(const PolygonMesh& mesh, std::span<const Position> points,
                         std::span<const PolygonMesh::Index> start_faces);

}  // namespace navbench::detail
