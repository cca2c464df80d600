#include "navbench/domain/polygons/polygon_measures.hpp"

#include <algorithm>
#include <queue>
#include <unordered_set>

#include "navbench/validate/plane.hpp"

namespace navbench::detail {

using Index = PolygonMesh::Index;

double area_of_face(const PolygonMesh& mesh, Index face) {
  double area = 0;
  for_each_triangle(mesh, face,
                    [&](Position a, Position b, Position c) { area += triangle_area(a, b, c); });
  return area;
}

FaceIslands::FaceIslands(const PolygonMesh& mesh) : ids(mesh.faces(), PolygonMesh::wall) {
  std::vector<Index> waiting;
  const auto reach = [&](Index face) {
    if (face == PolygonMesh::wall || ids[face] != PolygonMesh::wall) return;
    ids[face] = static_cast<Index>(areas.size());
    waiting.push_back(face);
  };
  for (Index first = 0; first < mesh.faces(); ++first) {
    reach(first);
    if (waiting.empty()) continue;
    double area = 0;
    while (!waiting.empty()) {
      const Index face = waiting.back();
      waiting.pop_back();
      area += area_of_face(mesh, face);
      for (Index edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge)
        reach(mesh.edges[edge].neighbour);
    }
    areas.push_back(area);
  }
}

/// Edges are crossed in the order of their distance from the path, so the first wall is the
/// nearest: the straight way to it crosses only links that are nearer still.
double clearance_of_path(const PolygonMesh& mesh, std::span<const Position> points,
                         std::span<const Index> start_faces) {
  const auto distance_to = [&](const PlaneSegment& side) {
    double least = side.distance_to(points.front());
    for (std::size_t i = 1; i < points.size() && least > 0; ++i)
      least = std::min(least, side.distance_to(PlaneSegment{points[i - 1], points[i]}));
    return least;
  };
  using Crossing = std::pair<double, Index>;
  std::priority_queue<Crossing, std::vector<Crossing>, std::greater<>> nearest;
  for (const Index face : start_faces) nearest.emplace(0, face);
  std::unordered_set<Index> seen;
  while (!nearest.empty()) {
    const auto [away, face] = nearest.top();
    nearest.pop();
    if (face == PolygonMesh::wall) return away;
    if (!seen.insert(face).second) continue;
    for (Index edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge) {
      const auto [from, beyond] = mesh.edges[edge];
      if (seen.contains(beyond)) continue;
      const Index to = mesh.edges[mesh.next_edge(face, edge)].vertex;
      const double further = distance_to({mesh.vertices[from], mesh.vertices[to]});
      if (further == 0 && beyond == PolygonMesh::wall) return 0;
      nearest.emplace(further, beyond);
    }
  }
  return 0;
}

}  // namespace navbench::detail
