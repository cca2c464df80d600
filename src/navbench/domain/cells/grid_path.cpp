#include "navbench/domain/cells/grid_path.hpp"

#include <cstdlib>
#include <numbers>

namespace navbench::detail {

void set_path_of_jumps(Result& result, std::span<const Cell> from_goal) {
  // Two points are written for each jump, and the bend is kept only if it has both parts.
  std::vector<Position> points(2 * from_goal.size() - 1);
  Position* next = points.data();
  std::int64_t diagonal_steps = 0;
  std::int64_t all_steps = 0;
  Cell from = from_goal.back();
  *next++ = centre_of(from);
  for (std::size_t i = from_goal.size() - 1; i-- > 0;) {
    const Cell to = from_goal[i];
    const Cell offset = to - from;
    const int longer = std::max(std::abs(offset.x), std::abs(offset.y));
    const int shorter = std::abs(offset.x) + std::abs(offset.y) - longer;
    *next = centre_of({from.x + std::max(-shorter, std::min(offset.x, shorter)),
                       from.y + std::max(-shorter, std::min(offset.y, shorter))});
    next += static_cast<int>(shorter > 0) & static_cast<int>(shorter < longer);
    *next = centre_of(to);
    next += static_cast<int>(longer > 0);
    diagonal_steps += shorter;
    all_steps += longer;
    from = to;
  }
  points.resize(next - points.data());
  result.path = {PathKind::grid_moves, std::move(points)};
  result.cost = static_cast<double>(all_steps - diagonal_steps) +
                static_cast<double>(diagonal_steps) * std::numbers::sqrt2;
}

}  // namespace navbench::detail
