// The best-first loop under a turn cost, where the way on from a node depends on the move that
// reached it.
//
// A search over pairs of a node and a heading expands each node up to 8 or 26 times. But turning
// obeys the triangle inequality, so an arrival is of no use if another could turn on the spot to
// face its way for no more. This loop keeps only the arrivals that no other dominates so, which are
// about two to a node.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "navbench/core/compiler.hpp"
#include "navbench/search/best_first.hpp"

namespace navbench::detail {

/// The cost of a route, and its last move.
class Headed {
 public:
  Headed() = default;
  Headed(std::int64_t cost, unsigned move) : bits_(cost << move_bits | move) {}

  std::int64_t cost() const { return bits_ >> move_bits; }
  unsigned move() const { return bits_ & ((1U << move_bits) - 1); }

  friend auto operator<=>(Headed, Headed) = default;

 private:
  static constexpr int move_bits = 5;

  /// Dearer than any route.
  std::int64_t bits_ = std::int64_t{1} << 62;
};

/// Expanded arrivals are numbered from 1, in order.
using ArrivalId = std::uint32_t;

template <class Node>
struct HeadedArrival {
  Headed route;
  Node node;
  ArrivalId parent;
};

struct HeadedRecord {
  Headed cheapest;
  ArrivalId parent = 0;
  /// The last to be expanded here that was not the cheapest.
  ArrivalId last_other = 0;
};

/// `S` also has `turn_cost(last, next)`, and `for_each_turning_successor`, whose steps include the
/// turn. `Open` holds HeadedArrivals, and `Nodes` HeadedRecords. It always reopens.
template <Space S, OrderFor<S> Order, class Open, class Nodes>
class TurnLoop {
 public:
  using Node = typename S::Node;
  using Cost = std::int64_t;

  TurnLoop(S space, Order order, Open open, Nodes nodes)
      : space_(std::move(space)),
        order_(std::move(order)),
        open_(std::move(open)),
        nodes_(std::move(nodes)) {}

  void start(Node start, Node goal) {
    goal_ = goal;
    nodes_.reset();
    expanded_.resize(1);
    generated_ = 1;
    const Headed route = nodes_[start].cheapest = {0, space_.start_link(start)};
    const Cost key = order_.key(start, 0);
    open_.reset(key);
    open_.cursor().push({route, start, 0}, key, 0);
  }

  /// Expands at most `budget` more arrivals. Gives `found`, `no_path`, or `limit` to be called
  /// again.
  template <class Observer = Unobserved>
  NAVBENCH_NOINLINE NAVBENCH_FLATTEN Status advance(std::uint64_t budget,
                                                    const Observer& observer = {}) {
    // Local copies stay in registers, where members would be read again after every store.
    const S space = space_;
    const Order order = order_;
    const Node goal = goal_;
    std::uint64_t generated = 0;
    auto&& open = open_.cursor();

    Status status = Status::no_path;
    while (!open.empty()) {
      const Entry top = open.top();
      HeadedRecord& record = nodes_[top.node];
      const bool is_cheapest = top.route == record.cheapest;
      const bool is_goal = is_goal_for(observer, top.node, goal);
      if (!is_cheapest && (is_goal || is_dominated(top.route, record))) {
        open.pop();
        continue;
      }
      if (is_goal || budget == 0) [[unlikely]] {
        if (is_goal && !goal_is_settled(top, open, observer)) continue;
        status = is_goal ? Status::found : Status::limit;
        break;
      }
      open.pop();
      --budget;
      const auto id = static_cast<ArrivalId>(expanded_.size());
      expanded_.push_back({top.route, top.parent, record.last_other});
      if (!is_cheapest) record.last_other = id;
      observer.on_expand(top.node, top.route.cost());
      space.for_each_turning_successor(
          top.node, top.route.move(), [&](Node next, Cost step, unsigned move) {
            HeadedRecord& reached = nodes_[next];
            const Cost cost = top.route.cost() + step;
            const Headed route(cost, move);
            if (dominates(space, reached.cheapest, route)) return;
            const bool improves = route < reached.cheapest;
            reached.cheapest = improves ? route : reached.cheapest;
            reached.parent = improves ? id : reached.parent;
            open.push({route, next, id}, key_for(observer, order, next, cost), cost);
            ++generated;
            observer.on_generate(next, top.node, cost);
          });
    }
    generated_ += generated;
    return status;
  }

  /// Visits the nodes of the cheapest route from one that has been generated back to the start.
  template <class Visit>
  void walk_back_from(Node node, Visit visit) {
    Expanded arrival{nodes_[node].cheapest, nodes_[node].parent};
    for (; arrival.parent != 0; arrival = expanded_[arrival.parent]) {
      visit(node);
      node = space_.parent(node, arrival.route.move());
    }
    visit(node);
  }

  S& space() { return space_; }
  const S& space() const { return space_; }
  Order& order() { return order_; }
  /// After `found`: the goal that was reached.
  Node goal() const { return goal_; }
  std::uint64_t expanded() const { return expanded_.size() - 1; }
  std::uint64_t generated() const { return generated_; }
  std::size_t bytes() const {
    return open_.bytes() + nodes_.bytes() + expanded_.capacity() * sizeof(Expanded);
  }

 private:
  using Entry = HeadedArrival<Node>;

  struct Expanded {
    Headed route;
    ArrivalId parent = 0;
    /// The one before it at its node, of those that were not the cheapest.
    ArrivalId other = 0;
  };

  static bool dominates(const S& space, Headed one, Headed other) {
    return one.cost() + space.turn_cost(one.move(), other.move()) <= other.cost();
  }

  bool is_dominated(Headed route, const HeadedRecord& record) const {
    if (dominates(space_, record.cheapest, route)) return true;
    for (ArrivalId id = record.last_other; id != 0; id = expanded_[id].other) {
      if (dominates(space_, expanded_[id].route, route)) return true;
    }
    return false;
  }

  /// A bucket is not sorted, so the arrivals in the goal's that may still improve it go first.
  template <class Cursor>
  bool goal_is_settled(Entry goal, [[maybe_unused]] Cursor& open,
                       [[maybe_unused]] const auto& observer) {
    goal_ = goal.node;
    if constexpr (hooks_of<Cursor>().defer_top_behind) {
      const auto key_of = [&](Entry entry) {
        return key_for(observer, order_, entry.node, entry.route.cost());
      };
      return !open.defer_top_behind([&](Entry rival) { return key_of(rival) < key_of(goal); });
    }
    return true;
  }

  S space_;
  Order order_;
  Open open_;
  Nodes nodes_;
  Node goal_{};
  std::vector<Expanded> expanded_;
  std::uint64_t generated_ = 0;
};

}  // namespace navbench::detail
