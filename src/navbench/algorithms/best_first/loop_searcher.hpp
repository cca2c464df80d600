// Our loop as a Searcher, on any space that can turn an endpoint into a node, and back.
#pragma once

#include <utility>

#include "navbench/domain/cells/grid_path.hpp"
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
    if constexpr (hooks.set_path) {
      waypoints_.clear();
      loop_.walk_back([&](Node node) { waypoints_.push_back(loop_.space().cell(node)); });
      loop_.space().set_path(result, waypoints_);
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

  struct Recorder {
    LoopSearcher* searcher;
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

  typename LoopFor<S, Order, Open, decltype(std::declval<S>().make_nodes())>::Type loop_;
  double unit_;
  std::vector<Cell> waypoints_;
};

}  // namespace navbench::detail
