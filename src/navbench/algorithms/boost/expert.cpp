// The baseline: Boost's searches as an expert would run them.
#include "navbench/algorithms/best_first/hand_over.hpp"
#include "navbench/algorithms/boost/expert_search.hpp"
#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/algorithms/boost/searcher.hpp"
#include "navbench/algorithms/boost/stored_graph.hpp"
#include "navbench/algorithms/boost/voxel_graph.hpp"
#include "navbench/planner/index_planner.hpp"

namespace navbench::detail {
namespace {

/// No route costs more than `most_g`. Narrow costs are faster, so Boost gets them wherever no key
/// can overflow.
template <class View>
std::unique_ptr<Searcher> make_searcher(const View& view, const SearchPlan& plan, double unit,
                                        std::int64_t most_g, Extent map) {
  const auto make = [&]<class Cost>(DeepestFirst<Cost> keys) -> std::unique_ptr<Searcher> {
    using Search = ExpertSearch<View, Cost>;
    return std::make_unique<BoostSearcher<Search, CellEstimate<Heuristic, View::dimensions>>>(
        Search(view, keys), plan, plan.heuristic(), unit);
  };
  const std::int64_t most_h = plan.heuristic().estimate<View::dimensions>(
      {map.width, map.height, View::dimensions == 3 ? map.depth : 0});
  if constexpr (View::dimensions == 2) {
    if (most_g + most_h < UINT32_MAX) return make(DeepestFirst<std::uint32_t>());
  }
  return make(DeepestFirst<std::int64_t>(most_g, most_h));
}

}  // namespace

std::unique_ptr<Planner> plan_expert_boost(const Problem& problem, const SearchPlan& plan) {
  if (const FloorGraph* floors = problem.map->floors()) {
    return std::make_unique<IndexPlanner<StoredGraph>>(
        [plan, extent = floors->extent()](const StoredGraph& stored) {
          return make_searcher(StoredGraphView(stored), plan, plan.costs.straight(),
                               stored.cost_bound(), extent);
        },
        problem.map, problem.rules);
  }
  if (problem.rules.has_costs() && !plan.narrow) return plan_wide_boost(problem, plan);
  if (plan.narrow && !StoredGraph::can_hold(problem.world(), problem.rules, *plan.narrow)) {
    return with_hand_over(plan_narrow_boost(problem, plan, *plan.narrow), problem, plan,
                          plan_wide_boost);
  }
  if (problem.world().dimensions() == 3) {
    return std::make_unique<IndexPlanner<VoxelTables>>(
        [plan](const VoxelTables& tables) {
          return make_searcher(VoxelGraphView(tables), plan, plan.costs.straight(),
                               VoxelSpace(tables).cost_bound(), tables.extent());
        },
        problem.world(), problem.rules, Pruning::none);
  }
  SearchPlan scaled = plan;
  if (plan.narrow) scaled.costs = plan.narrow->cheapest();
  return std::make_unique<IndexPlanner<StoredGraph>>(
      [scaled, unit = plan.narrow ? plan.narrow->unit()
                                  : plan.costs.straight()](const StoredGraph& stored) {
        return make_searcher(StoredGraphView(stored), scaled, unit, stored.cost_bound(),
                             stored.vertices().extent());
      },
      problem.world(), problem.rules, plan.narrow);
}

}  // namespace navbench::detail
