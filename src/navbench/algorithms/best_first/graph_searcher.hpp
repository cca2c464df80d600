// The choice of our loop's parts on a weighted graph, and a Planner for searches that need only
// that.
#pragma once

#include "navbench/algorithms/best_first/loop_searcher.hpp"
#include "navbench/algorithms/best_first/search_plan.hpp"
#include "navbench/domain/graph/graph_space.hpp"
#include "navbench/search/heap_or_list.hpp"
#include "navbench/search/open_lists.hpp"
#include "navbench/search/uninformed.hpp"

namespace navbench::detail {

/// Keeps the map's own graph alive for an IndexPlanner, as there is nothing to build.
struct HeldGraph {
  Map map;

  const WeightedGraph& operator*() const { return *map->graph(); }
  std::size_t bytes() const { return map->graph()->bytes(); }
};

/// `space` has the arcs of `graph`.
template <class S>
std::unique_ptr<Searcher> make_graph_searcher(const S& space, const WeightedGraph& graph,
                                              const SearchPlan& plan) {
  using Entry = Arrival<S>;
  const auto make = []<class On, class Order, class Open>(const On& on, Order order,
                                                          Open open) -> std::unique_ptr<Searcher> {
    return std::make_unique<LoopSearcher<On, Order, Open>>(on, std::move(order), std::move(open),
                                                           1);
  };
  if (plan.strategy == Strategy::bfs)
    return make(UnitSteps<S>{space}, CostOrder{}, Fifo<Arrival<UnitSteps<S>>>{});

  const GraphOrder order{plan.heuristic_on(graph), plan.strategy == Strategy::greedy, plan.reopens};
  if (plan.open != OpenKind::buckets)
    return make(space, order, HeapOrList<Entry, double>(plan.open == OpenKind::heap));
  return make(space, order, CalendarQueue<Entry>(calendar_for(graph)));
}

}  // namespace navbench::detail
