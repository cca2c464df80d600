#include "navbench/level/solids.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace navbench::detail {
namespace {

struct Hit {
  /// Along x, so it is negative behind the point.
  double at;
  bool is_back;
};

/// Where the x axis passes through the triangle.
std::optional<Hit> hit_along_x(const Triangle& corners) {
  const auto area = [](Position p, Position q) { return p.y * q.z - p.z * q.y; };
  const auto& [a, b, c] = corners;
  const std::array weights{area(b, c), area(c, a), area(a, b)};
  const double normal = weights[0] + weights[1] + weights[2];
  const auto [least, most] = std::ranges::minmax(weights);
  if (normal == 0 || (least < 0 && most > 0)) return std::nullopt;
  const double at = (weights[0] * a.x + weights[1] * b.x + weights[2] * c.x) / normal;
  return Hit{at, normal * at > 0};
}

int count_backs(const Mesh& mesh, Position point) {
  // For each of the six rays, the distance to the nearest front and to the nearest back.
  std::array<std::array<double, 2>, 6> nearest{};
  nearest.fill({INFINITY, INFINITY});
  for (const auto& [a, b, c] : mesh.triangles) {
    Triangle corners{mesh.vertices[a] - point, mesh.vertices[b] - point, mesh.vertices[c] - point};
    for (int axis = 0; axis < 3; ++axis) {
      if (const auto hit = hit_along_x(corners)) {
        double& least = nearest.at(2 * axis + (hit->at > 0 ? 1 : 0)).at(hit->is_back ? 1 : 0);
        least = std::min(least, std::abs(hit->at));
      }
      for (Position& corner : corners) corner = {corner.y, corner.z, corner.x};
    }
  }
  constexpr double rounding = 1e-6;
  return static_cast<int>(std::ranges::count_if(
      nearest, [](const auto& ray) { return ray[1] < ray[0] * (1 - rounding); }));
}

}  // namespace

bool are_within_solid(const Mesh& mesh, std::span<const Position> points) {
  std::size_t backs = 0;
  for (const Position point : points) backs += count_backs(mesh, point);
  return backs > 3 * points.size();
}

}  // namespace navbench::detail
