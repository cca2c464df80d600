// The right answers under costs: a plain Dijkstra over cells and headings, with prices of its own.
#pragma once

#include <numbers>
#include <set>

#include "support/oracle.hpp"

namespace navbench::test {

inline long double step_cost(const World& world, const Rules& rules, Cell heading, Cell from,
                             Cell to) {
  const auto factor = [&](Cell cell) {
    return rules.terrain.factor(world.letter(cell)) * rules.cost_array.at(cell);
  };
  const Position step = centre_of(to - from);
  long double cost = distance({}, step) * (factor(from) + factor(to)) / 2;
  if (world.letter(from) != world.letter(to) && rules.entry_costs.contains(world.letter(to))) {
    cost += rules.entry_costs.at(world.letter(to));
  }
  for (const Obstacle& obstacle : rules.obstacles) {
    if (distance(obstacle.at, centre_of(to)) <= 1.5 * obstacle.radius) cost += rules.avoid_cost;
  }
  if (const Position last = centre_of(heading); heading != Cell{}) {
    const double cosine =
        detail::dot(last, step) / std::sqrt(detail::dot(last, last) * detail::dot(step, step));
    cost += rules.turn_cost * std::acos(cosine) / (std::numbers::pi / 2);
  }
  return cost + rules.extra_cost(from, to);
}

/// The least cost of each cell that can be reached. `positions` is free where the agent can be.
inline std::map<Cell, double> least_costs(const World& world, const World& positions,
                                          const Rules& rules, Cell start) {
  std::map<Cell, double> least;
  std::set<std::pair<Cell, Cell>> settled;
  std::priority_queue<std::tuple<long double, Cell, Cell>> open;
  if (positions.is_free(start, rules.terrain)) open.emplace(0, start, Cell{});
  while (!open.empty()) {
    const auto [negated, cell, heading] = open.top();
    open.pop();
    if (!settled.emplace(cell, heading).second) continue;
    least.emplace(cell, -negated);
    for (int i = 0; i < 27; ++i) {
      const Cell step{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
      const Cell kept = rules.turn_cost > 0 ? step : Cell{};
      if (!is_legal_move(positions, rules, cell, cell + step) ||
          settled.contains({cell + step, kept}))
        continue;
      open.emplace(negated - step_cost(world, rules, heading, cell, cell + step), cell + step,
                   kept);
    }
  }
  return least;
}

inline std::map<Cell, double> least_costs(const World& world, const Rules& rules, Cell start) {
  return least_costs(world, world, rules, start);
}

}  // namespace navbench::test
