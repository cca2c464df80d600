// The baseline: Boost's searches as an expert would run them.
#include "navbench/algorithms/boost/expert_search.hpp"
#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/algorithms/boost/searcher.hpp"
#include "navbench/algorithms/boost/stored_graph.hpp"
#include "navbench/algorithms/boost/voxel_graph.hpp"
#include "navbench/planner/index_planner.hpp"

namespace navbench::detail {
namespace {

template <class Cost, class View>
std::unique_ptr<Searcher> make_searcher(View view, const SearchPlan& plan, std::int64_t unit) {
  using Search = ExpertSearch<View, Cost>;
  return std::make_unique<BoostSearcher<Search, CellEstimate<Heuristic, View::dimensions>>>(
      Search(std::move(view)), plan.strategy, plan.heuristic(), unit);
}

/// Narrow costs make the heap faster, so Boost gets them wherever no key can overflow.
bool keys_fit_32_bits(const StoredGraph& stored, const SearchPlan& plan) {
  const Cell across{stored.vertices().extent().width, stored.vertices().extent().height};
  return stored.cost_bound() + plan.heuristic().estimate<2>(across) < UINT32_MAX;
}

}  // namespace

std::unique_ptr<Planner> plan_expert_boost(const Problem& problem, const SearchPlan& plan) {
  const auto factors = WholeFactors::find(problem.world(), problem.rules);
  if (problem.rules.has_costs() && !factors) return plan_wide_boost(problem, plan);
  if (problem.world().dimensions() == 3) {
    return std::make_unique<IndexPlanner<VoxelTables>>(
        [plan](const VoxelTables& tables) {
          return make_searcher<std::int64_t>(VoxelGraphView(tables), plan, plan.costs.straight());
        },
        problem.world(), problem.rules, Pruning::none);
  }
  SearchPlan scaled = plan;
  if (factors) scaled.costs = factors->cheapest();
  return std::make_unique<IndexPlanner<StoredGraph>>(
      [scaled,
       unit = factors ? factors->unit() : plan.costs.straight()](const StoredGraph& stored) {
        return keys_fit_32_bits(stored, scaled)
                   ? make_searcher<std::uint32_t>(StoredGraphView(stored), scaled, unit)
                   : make_searcher<std::int64_t>(StoredGraphView(stored), scaled, unit);
      },
      problem.world(), problem.rules, factors);
}

}  // namespace navbench::detail
