// Our loop under costs: one fast instantiation for terrain factors, and a wide one for all else.
#include "navbench/algorithms/best_first/cell_searcher.hpp"
#include "navbench/domain/cells/priced_space.hpp"
#include "navbench/domain/cells/terrain_space.hpp"
#include "navbench/search/stacked_heap.hpp"

namespace navbench::detail {
namespace {

std::unique_ptr<Planner> plan_fast(const Problem& problem, const SearchPlan& plan,
                                   const WholeFactors& factors) {
  using Order = AStarOrder<TerrainSpace>;
  using Open = Buckets<Arrival<TerrainSpace>, GrowingRing>;
  const StepCosts cheapest = factors.cheapest();
  const Heuristic heuristic(plan.metric, plan.weight, cheapest.by_axes);
  const GrowingRing ring(plan.metric == HeuristicKind::zero ? cheapest.dijkstra_bucket()
                                                            : cheapest.astar_bucket());
  return std::make_unique<IndexPlanner<TerrainTables>>(
      [heuristic, ring, unit = factors.unit()](const TerrainTables& tables) {
        const TerrainSpace space(tables);
        return std::make_unique<LoopSearcher<TerrainSpace, Order, Open>>(
            space, Order{space, heuristic}, Open(ring), unit);
      },
      problem.world(), problem.rules, factors, plan.pruning);
}

std::unique_ptr<Planner> plan_wide(const Problem& problem, const SearchPlan& plan) {
  using Open = StackedHeap<Arrival<PricedSpace>, WideCost>;
  return std::make_unique<IndexPlanner<PricedTables>>(
      [plan](const PricedTables& tables) {
        return std::make_unique<LoopSearcher<PricedSpace, PricedOrder, Open>>(
            PricedSpace(tables),
            PricedOrder{tables.heuristic(plan.metric, plan.weight), plan.reopens}, Open(),
            static_cast<std::int64_t>(wide_unit));
      },
      problem.world(), problem.rules, plan.pruning);
}

}  // namespace

std::unique_ptr<Planner> plan_our_loop_with_costs(const Problem& problem, const SearchPlan& plan) {
  if (plan.open != OpenKind::buckets) return plan_wide(problem, plan);
  return plan_fast(problem, plan, plan.factors.value());
}

}  // namespace navbench::detail
