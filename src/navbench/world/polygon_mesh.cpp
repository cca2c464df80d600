#include "navbench/world/polygon_mesh.hpp"

#include <algorithm>

namespace navbench::detail {

PolygonMesh::Bounds PolygonMesh::bounds() const {
  if (edges.empty()) return {};
  Bounds box{vertices[edges[0].vertex], vertices[edges[0].vertex]};
  for (const Edge edge : edges) {
    const Position at = vertices[edge.vertex];
    box.low = {std::min(box.low.x, at.x), std::min(box.low.y, at.y)};
    box.high = {std::max(box.high.x, at.x), std::max(box.high.y, at.y)};
  }
  return box;
}

double PolygonMesh::rounding() const {
  const auto [low, high] = bounds();
  return 1e-12 * std::max({-low.x, -low.y, high.x, high.y});
}

}  // namespace navbench::detail
