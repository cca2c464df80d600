// Our loop as a Searcher, on any space that can turn an endpoint into a node, and back.
#pragma once

#include <utility>

#include "navbench/core/compiler.hpp"
#include "navbench/domain/cells/grid_path.hpp"
#include "navbench/planner/goals.hpp"
#include "navbench/planner/index_planner.hpp"
#include "navbench/planner/slicer.hpp"
#include "navbench/search/best_first.hpp"
#include "navbench/search/buckets.hpp"
#include "navbench/search/ring_loop.hpp"
#include "navbench/world/cost_model.hpp"

namespace navbench::detail {

template <class S, class Order, class Open, class Nodes>
struct LoopFor {
  using Type = BestFirst<S, Order, Open, Nodes>;
};
template <class S, class Order, std::int64_t width, std::int64_t span, class Nodes>
  requires std::same_as<decltype(std::declval<Nodes>()[typename S::Node()]), PackedRecord&>
struct LoopFor<S, Order, Buckets<Arrival<S>, FixedRing<width, span>>, Nodes> {
  using Type = RingLoop<S, Order, FixedRing<width, span>, Nodes>;
};

/// One copy for all loops. They fill the event in place, which is faster than copying one in.
NAVBENCH_NOINLINE NAVBENCH_FLATTEN inline TraceEvent& append_event(Trace& trace) {
  return trace.emplace_back();
}

template <Space S, class Order, class Open>
class LoopSearcher final : public Searcher {
 public:
  /// `unit` is the cost that a trace shows as 1.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): every loop but RingLoop keeps `open`
  LoopSearcher(const S& space, Order order, Open open, std::int64_t unit)
      : loop_(space, std::move(order), std::move(open), space.make_nodes()),
        unit_(static_cast<double>(unit)) {}

  Result search(Query query, const Control& control) override {
    S& space = loop_.space();
    if constexpr (hooks.begin_search) space.begin_search(query, control.prices);
    if constexpr (hooks.aim_at) space.aim_at(query);
    if constexpr (hooks_of<Order>().aim_at) loop_.order().aim_at(query);
    const Node start = space.node(query.start);
    other_orders_.clear();
    is_plain_ = is_plain(control);
    if (!is_plain_) aim_at_all(start, query, control);
    loop_.start(start, space.node(query.goal));
    if (is_watched(control)) Watcher{{}, this, &control}.on_generate(start, start, 0);
    return resume(control);
  }

  Result resume(const Control& control) override {
    const Status status = Slicer(control).run([&](std::uint64_t slice) {
      return is_watched(control) ? loop_.advance(slice, Watcher{{}, this, &control})
                                 : loop_.advance(slice);
    });
    Result result{.status = status, .expanded = loop_.expanded(), .generated = loop_.generated()};
    const bool is_partial = owes_partial_path(status, control);
    if (status != Status::found && !is_partial) return result;
    set_path_to(is_partial ? nearest_.node() : loop_.goal(), result);
    if (control.prices != nullptr) control.prices->settle(result);
    if (is_partial) mark_partial(result);
    return result;
  }

  bool follow([[maybe_unused]] const Planner& next, Changes /*changes*/) override {
    if constexpr (hooks.follow) {
      const auto& tables = graph_of<typename S::Shared>(next);
      S& space = loop_.space();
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
  using Node = typename S::Node;
  using Cost = typename S::Cost;
  static constexpr Hooks hooks = hooks_of<S>();

  /// All that a plain search does without: a trace, several goals and a partial path. They share
  /// one copy of the loop.
  struct Watcher : Guide {
    LoopSearcher* searcher;
    const Control* control;

    bool is_goal(Node node) const {
      return searcher->is_plain_ ? node == searcher->loop_.goal()
                                 : searcher->goals_.contains(cell(node));
    }
    /// The least of estimates that are each consistent is consistent too.
    Cost key(Node node, Cost g) const {
      Cost least = searcher->loop_.order().key(node, g);
      for (const Order& order : searcher->other_orders_)
        least = std::min(least, order.key(node, g));
      return least;
    }

    void on_expand(Node node, Cost g) const {
      if (control->trace != nullptr) record(TraceEvent::Kind::expand, node, node, g);
    }
    void on_generate(Node node, Node parent, Cost g) const {
      if (control->wants_partial)
        searcher->nearest_.offer(node, searcher->goals_.squared_distance_from(cell(node)), g);
      if (control->trace != nullptr) record(TraceEvent::Kind::generate, node, parent, g);
    }

    Cell cell(Node node) const { return searcher->loop_.space().cell(node); }
    NAVBENCH_NOINLINE void record(TraceEvent::Kind kind, Node node, Node parent, Cost g) const {
      TraceEvent& event = append_event(*control->trace);
      event.kind = kind;
      event.node = centre_of(cell(node));
      event.parent = centre_of(cell(parent));
      event.g = static_cast<double>(g) / searcher->unit_;
      event.f = static_cast<double>(key(node, g)) / searcher->unit_;
    }
  };

  bool is_watched(const Control& control) const { return !is_plain_ || control.trace != nullptr; }

  /// The loop takes its first key from its own order, so that one gets the goal that looks nearest.
  NAVBENCH_COLD void aim_at_all([[maybe_unused]] Node start, Query query, const Control& control) {
    goals_.reset(query, control);
    nearest_.reset();
    if constexpr (hooks_of<Order>().aim_at) {
      Order& own = loop_.order();
      for (const Cell goal : control.more_goals) {
        Order& other = other_orders_.emplace_back(own);
        other.aim_at({query.start, goal});
        if (other.key(start, Cost{}) < own.key(start, Cost{})) std::swap(other, own);
      }
    }
  }

  void set_path_to(Node end, Result& result) {
    if constexpr (hooks.set_path) {
      waypoints_.clear();
      loop_.walk_back_from(end, [&](Node node) { waypoints_.push_back(loop_.space().cell(node)); });
      loop_.space().set_path(result, waypoints_);
    } else {
      GridPathBuilder path;
      loop_.walk_back_from(end, [&](Node node) { path.add(loop_.space().cell(node)); });
      std::move(path).finish(result);
    }
  }

  typename LoopFor<S, Order, Open, decltype(std::declval<S>().make_nodes())>::Type loop_;
  double unit_;
  std::vector<Cell> waypoints_;
  bool is_plain_ = true;
  /// The rest serve a search that is not. Each further goal has a copy of the order, aimed at it.
  Goals goals_;
  std::vector<Order> other_orders_;
  NearestNode<Node, Cost> nearest_;
};

}  // namespace navbench::detail
