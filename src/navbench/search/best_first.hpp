// The one search loop. A*, Dijkstra, greedy search and BFS differ only in the parts plugged in.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "navbench/core/compiler.hpp"
#include "navbench/core/query.hpp"
#include "navbench/search/concepts.hpp"

namespace navbench::detail {

/// The observer that compiles to nothing.
struct Unobserved {
  void on_expand(const auto& /*node*/, auto /*g*/) const {}
  void on_generate(const auto& /*node*/, const auto& /*parent*/, auto /*g*/) const {}
};

/// The base of an observer that also leads the search, as it must to any of several goals. Its
/// `is_goal(node)` and `key(node, g)` take the place of the loop's goal and of its order's keys.
struct Guide {};

template <class Observer, class Node>
bool is_goal_for(const Observer& observer, const Node& node, const Node& goal) {
  if constexpr (std::derived_from<Observer, Guide>) {
    return observer.is_goal(node);
  } else {
    return node == goal;
  }
}

template <class Observer, class Cost>
Cost key_for(const Observer& observer, const auto& order, const auto& node, Cost g) {
  if constexpr (std::derived_from<Observer, Guide>) {
    return observer.key(node, g);
  } else {
    return order.key(node, g);
  }
}

template <Space S, OrderFor<S> Order, OpenListFor<S> Open, NodeStoreFor<S> Nodes>
class BestFirst {
 public:
  using Node = typename S::Node;
  using Link = typename S::Link;
  using Cost = typename S::Cost;

  BestFirst(S space, Order order, Open open, Nodes nodes)
      : space_(std::move(space)),
        order_(std::move(order)),
        open_(std::move(open)),
        nodes_(std::move(nodes)) {}

  void start(Node start, Node goal) {
    start_ = start;
    goal_ = goal;
    origin_ = nodes_.reset();
    nodes_[start].open(origin_, space_.start_link(start));
    const Cost key = order_.key(start, origin_);
    open_.reset(key);
    open_.cursor().push({start, space_.start_link(start)}, key, origin_);
    expanded_ = 0;
    generated_ = 1;
  }

  /// Expands at most `budget` more nodes. Gives `found`, `no_path`, or `limit` to be called again.
  template <class Observer = Unobserved>
  NAVBENCH_NOINLINE NAVBENCH_FLATTEN Status advance(std::uint64_t budget,
                                                    const Observer& observer = {}) {
    // Local copies stay in registers, where members would be read again after every store.
    const S space = space_;
    const Order order = order_;
    const Node goal = goal_;
    std::uint64_t left = budget;
    std::uint64_t generated = 0;
    auto&& open = open_.cursor();

    Status status = Status::no_path;
    while (!open.empty()) {
      const Arrival<S> top = open.top();
      auto& record = nodes_[top.node];
      if (!record.is_open_by(top.link)) {
        open.pop();
        continue;
      }
      if (const bool is_goal = is_goal_for(observer, top.node, goal); is_goal || left == 0)
          [[unlikely]] {
        if (is_goal && !goal_is_settled(top.node, open, observer)) continue;
        status = is_goal ? Status::found : Status::limit;
        break;
      }
      open.pop();
      --left;
      const Cost g = record.cost();
      // No route costs less than the origin, so a node closed at that cost is never reopened.
      order.reopens() ? record.close() : record.close(origin_);
      observer.on_expand(top.node, g - origin_);
      space.for_each_successor(top.node, top.link, [&](Node next, Cost step, Link via) {
        if constexpr (hooks_of<S>().look_ahead) space.look_ahead(next, via, nodes_);
        auto& reached = nodes_[next];
        const Cost cost = g + step;
        if (!(cost < reached.cost())) return;
        reached.open(cost, via);
        if constexpr (hooks_of<S>().expect) space.expect(next);
        open.push({next, via}, key_for(observer, order, next, cost), cost);
        ++generated;
        observer.on_generate(next, top.node, cost - origin_);
      });
    }
    expanded_ += budget - left;
    generated_ += generated;
    return status;
  }

  /// After `found`: visits the path's nodes from the goal back to the start.
  template <class Visit>
  void walk_back(Visit visit) {
    walk_back_from(goal_, visit);
  }
  /// The same from any node that has been generated.
  template <class Visit>
  void walk_back_from(Node node, Visit visit) {
    for (; !(node == start_); node = space_.parent(node, nodes_[node].link())) visit(node);
    visit(node);
  }

  const S& space() const { return space_; }
  S& space() { return space_; }
  const Open& open_list() const { return open_; }
  /// After `found`: the goal that was reached.
  Node goal() const { return goal_; }
  /// The cost from which the records and the keys count.
  Cost origin() const { return origin_; }
  Order& order() { return order_; }
  Nodes& nodes() { return nodes_; }
  std::uint64_t expanded() const { return expanded_; }
  std::uint64_t generated() const { return generated_; }
  std::size_t bytes() const { return open_.bytes() + nodes_.bytes(); }

 private:
  /// A bucket holds a range of keys in no order, so the goal can come to the top ahead of a node
  /// that would still improve it. Such nodes then go first.
  template <class Cursor>
  bool goal_is_settled(Node goal, Cursor& open, [[maybe_unused]] const auto& observer) {
    goal_ = goal;
    if constexpr (hooks_of<Cursor>().defer_top_behind) {
      const Cost goal_key = key_for(observer, order_, goal, nodes_[goal].cost());
      return !open.defer_top_behind([this, &observer, goal_key](Arrival<S> rival) {
        const auto& record = nodes_[rival.node];
        return record.is_open_by(rival.link) &&
               key_for(observer, order_, rival.node, record.cost()) < goal_key;
      });
    }
    return true;
  }

  S space_;
  Order order_;
  Open open_;
  Nodes nodes_;
  Node start_{};
  Node goal_{};
  Cost origin_{};
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace navbench::detail
