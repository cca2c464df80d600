// Boost's searches in everyday use.
#include <numbers>

#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/algorithms/boost/searcher.hpp"
#include "navbench/algorithms/boost/stock_search.hpp"
#include "navbench/planner/index_planner.hpp"

namespace navbench::detail {

std::unique_ptr<Planner> plan_stock_boost(const Problem& problem, const SearchPlan& plan) {
  using RealHeuristic = BasicHeuristic<double>;
  const RealHeuristic heuristic(plan.metric, plan.weight,
                                {1, std::numbers::sqrt2, std::numbers::sqrt3});
  return std::make_unique<IndexPlanner<StockGraph>>(
      [heuristic, strategy = plan.strategy](const StockGraph& graph) {
        // The formula for three dimensions serves grids too, where z is 0.
        return std::make_unique<BoostSearcher<StockSearch, RealHeuristic, 3>>(
            StockSearch(graph), strategy, heuristic, 1);
      },
      problem.world(), problem.rules);
}

}  // namespace navbench::detail
