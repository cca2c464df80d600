// Cuts and joins the faces of a polygon mesh. The free space and its walls stay as they are.
#pragma once

#include <vector>

#include "navbench/world/plane.hpp"
#include "navbench/world/polygon_mesh.hpp"

namespace navbench::detail::any_angle {

using Index = PolygonMesh::Index;
inline constexpr Index none = PolygonMesh::wall;

inline Point start_of(const PolygonMesh& mesh, Index edge) {
  return to_point(mesh.vertices[mesh.edges[edge].vertex]);
}
/// The mean of its vertices.
Point middle_of(const PolygonMesh& mesh, Index face);
/// `Line::doubt` for any points within its bounds.
double doubt_of(const PolygonMesh& mesh);
/// For each edge, the same one in the face on its other side, or `none` at a wall.
std::vector<Index> twins_of(const PolygonMesh& mesh);

/// Decimals that are in line seldom stay so as doubles. A face that this has dented is cut into
/// triangles round its middle, so all are convex by the exact test.
PolygonMesh without_dents(const PolygonMesh& mesh);

/// Takes out each edge that leaves its face convex (Hertel and Mehlhorn, 1983). The longest go
/// first, so that the edges which stay are narrow doors. No face may have a dent.
PolygonMesh merged(const PolygonMesh& mesh);

}  // namespace navbench::detail::any_angle
