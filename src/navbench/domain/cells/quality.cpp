#include "navbench/domain/cells/quality.hpp"

#include "navbench/domain/cells/smooth.hpp"
#include "navbench/world/clearance.hpp"

namespace navbench::detail {

Quality with_turns(Quality quality, std::span<const Position> points) {
  // A smaller bend is the rounding of a curve's points.
  constexpr double least_turn_degrees = 0.01;
  for (std::size_t i = 2; i < points.size(); ++i) {
    const double turn = degrees_between(points[i - 1] - points[i - 2], points[i] - points[i - 1]);
    quality.turns += turn >= least_turn_degrees ? 1 : 0;
    quality.turning_degrees += turn;
  }
  return quality;
}

Quality measure_quality(const World& world, const Rules& rules, const Path& path) {
  const std::vector<Position> points = without_collinear(path).points;
  const bool keeps_off_walls = path.kind == PathKind::grid_moves && !rules.cut_corners;
  return with_turns({.length = path.length(),
                     .clearance = least_clearance_under(rules, world, points, INFINITY,
                                                        keeps_off_walls ? 0.5 : 0)},
                    points);
}

}  // namespace navbench::detail
