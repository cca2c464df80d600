#include "navbench/algorithms/navmesh/areas.hpp"

#include <algorithm>

#include "navbench/core/boxes.hpp"

namespace navbench::detail {
namespace {

double factor_at(const Problem& problem, Cell cell) {
  const World& world = problem.world();
  const Rules& rules = problem.rules;
  return rules.terrain.factor(world.letter(cell)) * rules.cost_array.at(cell);
}

}  // namespace

Areas::Areas(Problem problem) : problem_(std::move(problem)) {
  if (problem_.map->has_cells()) count(box_of(problem_.world().extent()), 1);
  list_factors();
}

Areas Areas::after(Problem next, Changes boxes) const {
  Areas later = *this;
  for (const Box box : boxes) later.count(box, -1);
  std::erase_if(later.cells_, [](const auto& entry) { return entry.second == 0; });
  later.problem_ = std::move(next);
  for (const Box box : boxes) later.count(box, 1);
  later.list_factors();
  return later;
}

void Areas::count(Box box, int sign) {
  const World& world = problem_.world();
  const CostArray& array = problem_.rules.cost_array;
  const Terrain& terrain = problem_.rules.terrain;
  // The Engine refuses an array of another size.
  if (array.is_set() ? array.extent() != world.extent() : !terrain.has_factors()) return;
  for_each_cell(box, [&](Cell cell) {
    if (cells_.size() <= max_factors && world.is_free(cell, terrain) && !array.blocks(cell)) {
      cells_[factor_at(problem_, cell)] += sign;
    }
  });
}

void Areas::list_factors() {
  factors_.clear();
  for (const auto& [factor, cells] : cells_) factors_.push_back(factor);
  if (factors_.empty()) factors_ = {1};
}

unsigned char Areas::of(Cell cell) const {
  if (factors_.size() == 1 || !problem_.world().is_free(cell, problem_.rules.terrain)) return 1;
  const auto found = std::ranges::lower_bound(factors_, factor_at(problem_, cell));
  return static_cast<unsigned char>(found - factors_.begin() + 1);
}

}  // namespace navbench::detail
