// Our loop under costs: the fast kernels, and the general one behind them.
#include "navbench/algorithms/best_first/cost_searcher.hpp"
#include "navbench/algorithms/best_first/hand_over.hpp"
#include "navbench/algorithms/best_first/search_plan.hpp"
#include "navbench/domain/cells/grid_ground.hpp"
#include "navbench/domain/cells/orders.hpp"
#include "navbench/domain/cells/priced_space.hpp"
#include "navbench/domain/cells/voxel_ground.hpp"
#include "navbench/search/stacked_heap.hpp"

namespace navbench::detail {
namespace {

/// For keys that may fall, as with a weight.
template <class Entry>
struct NarrowHeap : StackedHeap<Entry, std::int64_t> {
  NarrowHeap& cursor() { return *this; }
  void push(Entry entry, std::int64_t key, std::int64_t g) {
    if (key > max_narrow_cost) throw CostsOutOfRange();
    StackedHeap<Entry, std::int64_t>::push(entry, key, g);
  }
};

template <class Ground>
std::unique_ptr<Planner> plan_fast(const Problem& problem, const SearchPlan& plan,
                                   const NarrowCosts& costs) {
  using Tables = typename Ground::Shared;
  const Heuristic heuristic(plan.metric, plan.weight, costs.cheapest().by_axes);
  return std::make_unique<IndexPlanner<Tables>>(
      [=](const Tables& tables) {
        const Ground ground(tables);
        if (plan.open == OpenKind::heap) {
          return make_cost_searcher<NarrowHeap>(
              ground, GeneralOrder<Ground>{ground, heuristic, false, plan.reopens});
        }
        const AStarOrder<Ground> order{ground, heuristic};
        const TieredRing ring = tiers_for(costs, plan.metric != HeuristicKind::zero);
        return ground.is_even()
                   ? make_cost_searcher<TieredBuckets>(EvenGround(ground), order, ring)
                   : make_cost_searcher<TieredBuckets>(UnevenGround(ground), order, ring);
      },
      problem.world(), problem.rules, costs, plan.pruning);
}

std::unique_ptr<Planner> plan_general(const Problem& problem, const SearchPlan& plan) {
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
  if (!plan.narrow) return plan_general(problem, plan);
  return with_hand_over(problem.world().dimensions() == 2
                            ? plan_fast<GridGround>(problem, plan, *plan.narrow)
                            : plan_fast<VoxelGround>(problem, plan, *plan.narrow),
                        problem, plan, plan_general);
}

std::unique_ptr<Planner> with_hand_over_to_astar(std::unique_ptr<Planner> fast,
                                                 const Problem& problem) {
  const Options options("astar", std::array{heuristic_option(), prune_option(), kernel_option()},
                        std::array<std::string_view, 1>{"kernel=general"});
  return with_hand_over(std::move(fast), problem, SearchPlan(Strategy::astar, problem, options),
                        plan_general);
}

}  // namespace navbench::detail
