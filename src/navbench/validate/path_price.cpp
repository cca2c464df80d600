#include "navbench/validate/path_price.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "navbench/validate/footprint_check.hpp"

namespace navbench::detail {
namespace {

class Till {
 public:
  Till(const World& world, const Rules& rules) : world_(world), rules_(rules) {}

  PathPrice sum;

  void add_moves(Position from, Position to) {
    const Position span = to - from;
    const double count = std::max({std::abs(span.x), std::abs(span.y), std::abs(span.z)});
    for (int i = 0; i < count; ++i) {
      const Cell here = holder(between(from, to, i / count));
      const Cell next = holder(between(from, to, (i + 1) / count));
      sum.plain += distance(from, to) / count * (factor(here) + factor(next)) / 2;
      add_crossing(here, next);
      for (const Obstacle& obstacle : rules_.obstacles)
        sum.exposure += obstacle.reaches(next) ? 1 : 0;
    }
  }

  void add_segment(Position from, Position to) {
    std::vector<double> cuts{0, 1};
    for (double Position::* axis : {&Position::x, &Position::y, &Position::z}) {
      const auto [low, high] = std::minmax(from.*axis, to.*axis);
      for (int cell = static_cast<int>(std::floor(low + 0.5)); cell + 0.5 < high; ++cell) {
        cuts.push_back((cell + 0.5 - from.*axis) / (to.*axis - from.*axis));
      }
    }
    std::ranges::sort(cuts);
    Cell here = holder(from);
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      if (cuts[i] - cuts[i - 1] <= 1e-12) continue;
      const Cell next = holder(between(from, to, (cuts[i - 1] + cuts[i]) / 2));
      sum.plain += (cuts[i] - cuts[i - 1]) * distance(from, to) * factor(next);
      add_crossing(here, next);
      here = next;
    }
    add_crossing(here, holder(to));
    for (const Obstacle& obstacle : rules_.obstacles) sum.exposure += chord(obstacle, from, to);
  }

  /// The angle between two unit vectors is twice that of the right triangle on their difference
  /// and their sum.
  void add_turn(Position in, Position out) {
    const double angle = 2 * std::atan2(distance(in, out), distance({}, in + out));
    sum.plain += rules_.turn_cost * angle / (std::numbers::pi / 2);
  }

 private:
  Cell holder(Position point) const {
    const auto along = [](double at, int size) {
      return std::min(static_cast<int>(std::floor(at + 0.5)), size - 1);
    };
    const Extent extent = world_.extent();
    return {along(point.x, extent.width), along(point.y, extent.height),
            along(point.z, extent.depth)};
  }

  /// A segment that runs along a wall may be held by it, and what the array has there is no factor.
  double factor(Cell cell) const {
    return rules_.terrain.factor(world_.letter(cell)) *
           (is_open(world_, rules_, cell) ? rules_.cost_array.at(cell) : 1);
  }

  void add_crossing(Cell from, Cell to) {
    if (from == to) return;
    const auto entry = rules_.entry_costs.find(world_.letter(to));
    if (entry != rules_.entry_costs.end() && world_.letter(from) != entry->first) {
      sum.plain += entry->second;
    }
    sum.plain += rules_.extra_cost(from, to);
  }

  static double chord(const Obstacle& obstacle, Position from, Position to) {
    const double length = distance(from, to);
    const Position heading = (to - from) * (1 / length);
    const double along = dot(obstacle.at - from, heading);
    const double squared =
        std::pow(obstacle.reach(), 2) - std::pow(distance(obstacle.at, from + heading * along), 2);
    // Less than these is rounding, where the segment only touches.
    if (squared < 1e-9) return 0;
    const double inside =
        std::min(along + std::sqrt(squared), length) - std::max(along - std::sqrt(squared), 0.0);
    return inside < 1e-11 ? 0 : inside;
  }

  const World& world_;
  const Rules& rules_;
};

}  // namespace

PathPrice price_path(const World& world, const Rules& rules, const Path& path) {
  Till till(world, rules);
  std::optional<Position> heading;
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const Position from = path.points[i - 1];
    const Position to = path.points[i];
    if (from == to) continue;
    path.kind == PathKind::grid_moves ? till.add_moves(from, to) : till.add_segment(from, to);
    const Position next = (to - from) * (1 / distance(from, to));
    if (heading) till.add_turn(*heading, next);
    heading = next;
  }
  return till.sum;
}

}  // namespace navbench::detail
