// The plain searches that tests take their answers from. They are apart so as to be optimised.
#include "support/oracle.hpp"

#include <numbers>
#include <queue>
#include <set>
#include <tuple>

#include "costs/least_costs.hpp"

namespace navbench::test {

bool is_legal_move(const World& world, const Rules& rules, Cell from, Cell to) {
  const Cell step = to - from;
  const int axes = std::abs(step.x) + std::abs(step.y) + std::abs(step.z);
  if (axes == 0 || (axes > 1 && !rules.has_diagonals())) return false;
  if (!world.is_free(to, rules.terrain)) return false;
  for (int corner = 0; corner < 8 && !rules.cut_corners; ++corner) {
    const Cell part{step.x * (corner & 1), step.y * (corner >> 1 & 1), step.z * (corner >> 2)};
    if (!world.is_free(from + part, rules.terrain)) return false;
  }
  return true;
}

std::map<Cell, double> distances_from(const World& world, const Rules& rules, Cell start,
                                      bool in_steps) {
  std::map<Cell, double> settled;
  std::priority_queue<std::pair<double, Cell>> open;
  if (world.is_free(start, rules.terrain)) open.emplace(0, start);
  while (!open.empty()) {
    const auto [negated, cell] = open.top();
    open.pop();
    if (!settled.emplace(cell, -negated).second) continue;
    for (int i = 0; i < 27; ++i) {
      const Cell step{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
      if (!is_legal_move(world, rules, cell, cell + step) || settled.contains(cell + step))
        continue;
      open.emplace(negated - (in_steps ? 1 : distance({}, centre_of(step))), cell + step);
    }
  }
  return settled;
}

long double step_cost(const World& world, const Rules& rules, Cell heading, Cell from, Cell to) {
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

std::map<Cell, double> least_costs(const World& world, const World& positions, const Rules& rules,
                                   Cell start) {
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

}  // namespace navbench::test
