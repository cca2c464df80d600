// Our loop as one of the fast kernels for costs, with any order.
#pragma once

#include "navbench/algorithms/best_first/loop_searcher.hpp"
#include "navbench/domain/cells/cost_space.hpp"
#include "navbench/planner/algorithm.hpp"
#include "navbench/search/tiered_buckets.hpp"
#include "navbench/search/turn_loop.hpp"

namespace navbench::detail {

/// A CostSpace under a turn cost, which TurnLoop searches.
template <class Ground>
struct TurningSpace : CostSpace<Ground> {
  using CostSpace<Ground>::CostSpace;

  auto make_nodes() const { return this->template make_store<HeadedRecord>(); }
};

template <class Ground, class Order, class Open, class Nodes>
struct LoopFor<TurningSpace<Ground>, Order, Open, Nodes> {
  using Type = TurnLoop<TurningSpace<Ground>, Order, Open, Nodes>;
};

template <class Ground, class Order, class Nodes>
struct LoopFor<CostSpace<Ground>, Order, TieredBuckets<Arrival<CostSpace<Ground>>>, Nodes> {
  using Type = RingLoop<CostSpace<Ground>, Order, TieredRing, Nodes>;
};

/// For `Algorithm::refuses`, where a search has only a fast kernel.
inline Refusal refuse_wide_costs(const Problem& problem, const Options& /*options*/) {
  if (!problem.rules.has_costs() || NarrowCosts::find(problem.world(), problem.rules)) return {};
  return "does not support costs that differ too widely for 64 bits";
}

/// The ring holds what one step can add to a key: its cost, and as much again in the estimate.
inline TieredRing tiers_for(const NarrowCosts& costs, bool has_heuristic) {
  const StepCosts cheapest = costs.cheapest();
  return {has_heuristic ? cheapest.astar_bucket() : cheapest.dijkstra_bucket(),
          2 * costs.dearest_step()};
}

/// `Open` is made from `shape`, for the entries of whichever loop the costs call for.
template <template <class> class Open, class Ground, class Order, class... Shape>
std::unique_ptr<Searcher> make_cost_searcher(const Ground& ground, const Order& order,
                                             Shape... shape) {
  const NarrowCosts& costs = ground.moves().costs;
  const auto make = [&]<class S, class List>(const S& space, List open) {
    return std::make_unique<LoopSearcher<S, Order, List>>(space, order, std::move(open),
                                                          costs.unit());
  };
  if (costs.has_turns())
    return make(TurningSpace<Ground>(ground), Open<HeadedArrival<typename Ground::Node>>(shape...));
  return make(CostSpace<Ground>(ground), Open<Arrival<CostSpace<Ground>>>(shape...));
}

}  // namespace navbench::detail
