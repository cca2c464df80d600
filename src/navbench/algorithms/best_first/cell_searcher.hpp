// Our loop as a Searcher, on any space whose nodes are cells, and the choice of its parts.
#pragma once

#include <memory>
#include <utility>

#include "navbench/algorithms/best_first/search_plan.hpp"
#include "navbench/domain/cells/grid_path.hpp"
#include "navbench/domain/cells/orders.hpp"
#include "navbench/planner/index_planner.hpp"
#include "navbench/planner/slicer.hpp"
#include "navbench/search/best_first.hpp"
#include "navbench/search/buckets.hpp"
#include "navbench/search/open_lists.hpp"
#include "navbench/search/uninformed.hpp"
#include "navbench/world/cost_model.hpp"

namespace navbench::detail {

template <Space CellSpace, class Order, class Open>
class CellSearcher final : public Searcher {
 public:
  /// `unit` is the cost of a straight step.
  CellSearcher(const CellSpace& space, Order order, Open open, std::int64_t unit)
      : loop_(space, std::move(order), std::move(open), space.make_nodes()),
        unit_(static_cast<double>(unit)) {}

  Result search(Query query, const Control& control) override {
    CellSpace& space = loop_.space();
    if constexpr (hooks.begin_search) space.begin_search(query, control.prices);
    if constexpr (hooks.aim_at) space.aim_at(query);
    if constexpr (hooks_of<Order>().aim_at) loop_.order().aim_at(query);
    const Node start = space.node(query.start);
    loop_.start(start, space.node(query.goal));
    if (control.trace != nullptr) Recorder{this, control.trace}.on_generate(start, start, 0);
    return resume(control);
  }

  Result resume(const Control& control) override {
    const Status status = Slicer(control).run([&](std::uint64_t slice) {
      return control.trace == nullptr ? loop_.advance(slice)
                                      : loop_.advance(slice, Recorder{this, control.trace});
    });
    Result result{.status = status, .expanded = loop_.expanded(), .generated = loop_.generated()};
    if (status != Status::found) return result;
    if constexpr (hooks.jumps) {
      waypoints_.clear();
      loop_.walk_back([&](Node node) { waypoints_.push_back(loop_.space().cell(node)); });
      set_path_of_jumps(result, waypoints_);
    } else {
      GridPathBuilder path;
      loop_.walk_back([&](Node node) { path.add(loop_.space().cell(node)); });
      std::move(path).finish(result);
    }
    if (control.prices != nullptr) control.prices->settle(result);
    return result;
  }

  bool follow([[maybe_unused]] const Planner& next, Changes /*changes*/) override {
    if constexpr (hooks.follow) {
      const auto& tables = graph_of<typename CellSpace::Shared>(next);
      CellSpace& space = loop_.space();
      space.follow(tables);
      if constexpr (hooks_of<Order>().follow) loop_.order().follow(tables);
      if constexpr (hooks.fit) space.fit(loop_.nodes());
      return true;
    }
    return false;
  }

  std::size_t scratch_bytes() const override {
    if constexpr (hooks.scratch_bytes) {
      return loop_.bytes() + loop_.space().scratch_bytes();
    }
    return loop_.bytes();
  }

 private:
  using Node = typename CellSpace::Node;
  using Cost = typename CellSpace::Cost;
  static constexpr Hooks hooks = hooks_of<CellSpace>();

  struct Recorder {
    CellSearcher* searcher;
    Trace* trace;

    void on_expand(Node node, Cost g) const { add(TraceEvent::Kind::expand, node, node, g); }
    void on_generate(Node node, Node parent, Cost g) const {
      add(TraceEvent::Kind::generate, node, parent, g);
    }
    [[gnu::noinline]] void add(TraceEvent::Kind kind, Node node, Node parent, Cost g) const {
      auto& loop = searcher->loop_;
      trace->push_back({kind, centre_of(loop.space().cell(node)),
                        centre_of(loop.space().cell(parent)),
                        static_cast<double>(g) / searcher->unit_,
                        static_cast<double>(loop.order().key(node, g)) / searcher->unit_});
    }
  };

  BestFirst<CellSpace, Order, Open, decltype(std::declval<CellSpace>().make_nodes())> loop_;
  double unit_;
  std::vector<Cell> waypoints_;
};

/// The default A*, Dijkstra and BFS each get a loop of their own. Other options share three.
template <class CellSpace>
std::unique_ptr<Searcher> make_cell_searcher(const CellSpace& space, const SearchPlan& plan) {
  using Entry = Arrival<CellSpace>;
  const auto make = [&]<class S, class Order, class Open>(const S& on, Order order,
                                                          Open open) -> std::unique_ptr<Searcher> {
    const std::int64_t unit = plan.strategy == Strategy::bfs ? 1 : plan.costs.straight();
    return std::make_unique<CellSearcher<S, Order, Open>>(on, std::move(order), std::move(open),
                                                          unit);
  };
  if (plan.strategy == Strategy::bfs)
    return make(UnitSteps<CellSpace>{space}, CostOrder{}, Fifo<Arrival<UnitSteps<CellSpace>>>{});

  if (plan.open == OpenKind::buckets && plan.has_rising_keys() &&
      plan.metric != HeuristicKind::euclidean) {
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
                                      plan.reopens()};
  if (plan.open == OpenKind::heap) return make(space, order, BinaryHeap<Entry, std::int64_t>{});
  if (plan.open == OpenKind::list) return make(space, order, ScannedList<Entry, std::int64_t>{});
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
