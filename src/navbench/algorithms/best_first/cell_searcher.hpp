// The choice of our loop's parts, on any space whose nodes are cells.
#pragma once

#include <memory>
#include <utility>

#include "navbench/algorithms/best_first/loop_searcher.hpp"
#include "navbench/algorithms/best_first/search_plan.hpp"
#include "navbench/domain/cells/orders.hpp"
#include "navbench/search/buckets.hpp"
#include "navbench/search/heap_or_list.hpp"
#include "navbench/search/open_lists.hpp"
#include "navbench/search/uninformed.hpp"

namespace navbench::detail {

/// The default A*, Dijkstra and BFS each get a loop of their own. Other options share two.
template <class CellSpace>
std::unique_ptr<Searcher> make_cell_searcher(const CellSpace& space, const SearchPlan& plan) {
  using Entry = Arrival<CellSpace>;
  const auto make = [&]<class S, class Order, class Open>(const S& on, Order order,
                                                          Open open) -> std::unique_ptr<Searcher> {
    const std::int64_t unit = plan.strategy == Strategy::bfs ? 1 : plan.costs.straight();
    return std::make_unique<LoopSearcher<S, Order, Open>>(on, std::move(order), std::move(open),
                                                          unit);
  };
  if (plan.strategy == Strategy::bfs)
    return make(UnitSteps<CellSpace>{space}, CostOrder{}, Fifo<Arrival<UnitSteps<CellSpace>>>{});

  if (plan.open == OpenKind::buckets && plan.suits_fixed_ring()) {
    constexpr StepCosts costs = StepCosts::in(CellSpace::dimensions);
    if (plan.metric == HeuristicKind::zero) {
      return make(space, CostOrder{},
                  Buckets<Entry, FixedRing<costs.dijkstra_bucket(), costs.dearest()>>());
    }
    // One step adds its cost to g, and at most as much again to an admissible heuristic.
    return make(space, AStarOrder<CellSpace>{space, plan.heuristic()},
                Buckets<Entry, FixedRing<costs.astar_bucket(), 2 * costs.dearest()>>());
  }

  const GeneralOrder<CellSpace> order{space, plan.heuristic(), plan.strategy == Strategy::greedy,
                                      plan.reopens};
  if (plan.open != OpenKind::buckets)
    return make(space, order, HeapOrList<Entry, std::int64_t>(plan.open == OpenKind::heap));
  return make(space, order, Buckets<Entry, GrowingRing>(GrowingRing(plan.bucket_width())));
}

/// Builds the space's shared part from `arguments`.
template <class CellSpace, class... Arguments>
std::unique_ptr<Planner> plan_our_loop(const SearchPlan& plan, const Arguments&... arguments) {
  using Shared = typename CellSpace::Shared;
  return std::make_unique<IndexPlanner<Shared>>(
      [plan](const Shared& shared) { return make_cell_searcher(CellSpace(shared), plan); },
      arguments...);
}

}  // namespace navbench::detail
