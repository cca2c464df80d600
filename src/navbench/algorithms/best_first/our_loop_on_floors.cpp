// Puts our loop on all the floors of a level.
#include "navbench/algorithms/best_first/cell_searcher.hpp"
#include "navbench/domain/floors/floor_space.hpp"

namespace navbench::detail {

std::unique_ptr<Planner> plan_our_loop_on_floors(const Problem& problem, const SearchPlan& plan) {
  return plan_our_loop<FloorSpace>(plan, problem.map, problem.rules, plan.pruning);
}

}  // namespace navbench::detail
