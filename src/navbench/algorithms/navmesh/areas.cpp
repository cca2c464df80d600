#include "navbench/algorithms/navmesh/areas.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "navbench/core/boxes.hpp"

namespace navbench::detail {
namespace {

double factor_at(const Problem& problem, Cell cell) {
  const World& world = problem.world();
  const Rules& rules = problem.rules;
  return rules.terrain.factor(world.letter(cell)) * rules.cost_array.at(cell);
}

bool reaches_part_of(const Obstacle& obstacle, Cell cell) {
  const auto gap = [](double a, int b) { return std::max(std::abs(a - b) - 0.5, 0.0); };
  return std::hypot(gap(obstacle.at.x, cell.x), gap(obstacle.at.y, cell.y)) < obstacle.reach();
}

}  // namespace

std::vector<double> Areas::factors_of(const Problem& problem) {
  const World& world = problem.world();
  const Rules& rules = problem.rules;
  const Extent extent = world.extent();
  std::set<double> factors;
  // The Engine refuses an array of another size.
  if (rules.cost_array.is_set() ? rules.cost_array.extent() == extent
                                : rules.terrain.has_factors()) {
    for_each_cell(box_of(extent), [&](Cell cell) {
      if (factors.size() <= max_factors && world.is_free(cell, rules.terrain)) {
        factors.insert(factor_at(problem, cell));
      }
    });
  }
  if (factors.empty()) return {1};
  return {factors.begin(), factors.end()};
}

Areas::Areas(const Problem& problem)
    : problem_(&problem),
      factors_(factors_of(problem)),
      obstacles_(problem.rules.obstacles, problem.world().extent()) {}

unsigned char Areas::of(Cell cell) const {
  std::ptrdiff_t terrain = 0;
  if (factors_.size() > 1 && problem_->world().is_free(cell, problem_->rules.terrain)) {
    terrain = std::ranges::lower_bound(factors_, factor_at(*problem_, cell)) - factors_.begin();
  }
  const bool is_reached = std::ranges::any_of(obstacles_.near(cell), [&](std::uint32_t place) {
    return reaches_part_of(obstacles_.all()[place], cell);
  });
  return static_cast<unsigned char>(2 * terrain + (is_reached ? 2 : 1));
}

std::vector<float> Areas::costs() const {
  std::vector<float> costs{1};
  for (const double factor : factors_) {
    for (const double penalty : {0.0, problem_->rules.avoid_cost}) {
      costs.push_back(static_cast<float>((factor + penalty) / factors_.front()));
    }
  }
  return costs;
}

}  // namespace navbench::detail
