#include "navbench/algorithms/navmesh/funnel.hpp"

#include <cmath>
#include <optional>

namespace navbench::detail {
namespace {

/// Ends of portals are fractions with small denominators, so a smaller cross product is rounding.
constexpr double tie = 1e-7;

struct Bend {
  Position at;
  /// The portal that it lies on.
  std::size_t portal;
};

/// The part of a portal that matters from `apex`: none if the apex is on it, and only its nearer
/// end if it is seen edge on.
std::optional<Portal> seen_from(Position apex, Portal portal) {
  const Position left = portal.left - apex;
  const Position right = portal.right - apex;
  if (std::abs(cross(right, left)) > tie) return portal;
  if (dot(left, right) <= tie) return std::nullopt;
  const Position nearer = dot(left, left) < dot(right, right) ? portal.left : portal.right;
  return Portal{nearer, nearer};
}

/// The next bend after `apex`. The goal counts as a last portal, of no width. A corner that the
/// line only grazes is a bend too.
Bend next_bend(Position apex, std::size_t first, std::span<const Portal> portals, Position goal) {
  const auto is_left_of = [apex](Position a, Position b) {
    return cross(b - apex, a - apex) > tie;
  };
  bool is_open = false;
  Bend left{};
  Bend right{};
  for (std::size_t i = first; i <= portals.size(); ++i) {
    const auto portal = seen_from(apex, i < portals.size() ? portals[i] : Portal{goal, goal});
    if (!portal) {
      is_open = false;
      continue;
    }
    if (!is_open) {
      left = {portal->left, i};
      right = {portal->right, i};
      is_open = true;
      if (left.at == right.at) return left;
    }
    if (is_left_of(portal->right, right.at)) {
      if (!is_left_of(left.at, portal->right)) return left;
      right = {portal->right, i};
    }
    if (is_left_of(left.at, portal->left)) {
      if (!is_left_of(portal->left, right.at)) return right;
      left = {portal->left, i};
    }
  }
  return {goal, portals.size()};
}

bool is_exact(Position at) {
  return 2 * at.x == std::floor(2 * at.x) && 2 * at.y == std::floor(2 * at.y);
}

/// A grazed corner must stay beside a rounded point, or the line might pass on its wrong side.
bool is_needless(Position before, Position at, Position after) {
  return is_exact(before) && is_exact(after) && cross(at - before, after - at) == 0;
}

}  // namespace

std::vector<Position> line_through(Position start, std::span<const Portal> portals, Position goal) {
  std::vector<Position> line{start};
  for (std::size_t next = 0; next <= portals.size();) {
    const Bend bend = next_bend(line.back(), next, portals, goal);
    if (line.size() > 1 && is_needless(line[line.size() - 2], line.back(), bend.at)) {
      line.pop_back();
    }
    line.push_back(bend.at);
    next = bend.portal + 1;
  }
  return line;
}

}  // namespace navbench::detail
