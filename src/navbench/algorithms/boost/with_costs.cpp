// Boost's searches on the wide space, for the costs that a stored graph cannot hold.
#include "navbench/algorithms/boost/expert_search.hpp"
#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/algorithms/boost/priced_graph.hpp"
#include "navbench/algorithms/boost/searcher.hpp"
#include "navbench/planner/index_planner.hpp"

namespace navbench::detail {

std::unique_ptr<Planner> plan_wide_boost(const Problem& problem, const SearchPlan& plan) {
  using Search = ExpertSearch<PricedGraphView, WideCost>;
  return std::make_unique<IndexPlanner<PricedTables>>(
      [plan](const PricedTables& tables) {
        return std::make_unique<BoostSearcher<Search, CellEstimate<WideHeuristic, 3>>>(
            Search(PricedGraphView(tables)), plan, tables.heuristic(plan.metric, plan.weight),
            wide_unit);
      },
      problem.world(), problem.rules, Pruning::none);
}

}  // namespace navbench::detail
