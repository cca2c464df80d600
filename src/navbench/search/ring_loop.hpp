// BestFirst with a fixed ring of buckets and packed records, as one piece. It expands the same
// nodes in the same order, and serves the default A* and Dijkstra on cells.
//
// It is faster for what its inner loop lacks. It grows no bucket, so its state stays in registers.
// It closes no node, since an entry is stale just when its stamp is not its record's.
#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "navbench/search/best_first.hpp"
#include "navbench/search/packed_nodes.hpp"

namespace navbench::detail {

/// `Ring` is a FixedRing, `Nodes` holds PackedRecords, and the order reopens nodes.
template <Space S, OrderFor<S> Order, class Ring, NodeStoreFor<S> Nodes>
class RingLoop {
 public:
  using Node = typename S::Node;
  using Cost = std::int64_t;

  RingLoop(S space, Order order, const auto& /*open*/, Nodes nodes)
      : space_(std::move(space)), order_(std::move(order)), nodes_(std::move(nodes)) {
    for (std::size_t i = 0; i <= buckets; ++i) grow(i);
  }
  RingLoop(const RingLoop&) = delete;
  RingLoop& operator=(const RingLoop&) = delete;

  void start(Node start, Node goal) {
    start_ = start;
    goal_ = goal;
    origin_ = nodes_.reset();
    for (std::size_t i = 0; i < buckets; ++i) stacks_[i].top = slots_[i].data();
    nodes_[start].open(origin_, space_.start_link(start));
    lowest_ = bucket_of(order_.key(start, origin_));
    *stacks_[lowest_].top++ = {start, nodes_[start].stamp()};
    expanded_ = dropped_ = 0;
  }

  /// Expands at most `budget` more nodes. Gives `found`, `no_path`, or `limit` to be called again.
  template <class Observer = Unobserved>
  Status advance(std::uint64_t budget, const Observer& observer = {}) {
    for (const std::uint64_t end = expanded_ + budget;;) {
      expand_until(end, observer);
      for (std::size_t i = 0; i < buckets; ++i) {
        if (stacks_[i].top >= stacks_[i].limit) grow(i);
      }
      const Entry* top = stacks_[lowest_].top;
      if (top == slots_[lowest_].data()) return Status::no_path;
      if (is_goal_for(observer, top[-1].node, goal_)) {
        goal_ = top[-1].node;
        if (goal_is_settled(observer)) return Status::found;
      } else if (expanded_ == end) {
        return Status::limit;
      }
    }
  }

  /// Visits the nodes of the route from one that has been generated back to the start.
  template <class Visit>
  void walk_back_from(Node node, Visit visit) {
    for (; node != start_; node = space_.parent(node, nodes_[node].link())) visit(node);
    visit(start_);
  }

  S& space() { return space_; }
  const S& space() const { return space_; }
  Order& order() { return order_; }
  /// After `found`: the goal that was reached.
  Node goal() const { return goal_; }
  std::uint64_t expanded() const { return expanded_; }
  /// Each entry was expanded, was dropped, or still waits.
  std::uint64_t generated() const {
    std::uint64_t count = expanded_ + dropped_;
    for (std::size_t i = 0; i < buckets; ++i) count += stacks_[i].top - slots_[i].data();
    return count;
  }
  std::size_t bytes() const {
    std::size_t sum = sizeof stacks_ + sizeof slots_ + nodes_.bytes();
    for (const auto& slots : slots_) sum += slots.capacity() * sizeof(Entry);
    return sum;
  }

 private:
  static constexpr std::size_t buckets = Ring::mask + 1;
  /// Past its limit, a bucket still has room for all that one expansion can push.
  static constexpr std::size_t slack = 32;

  struct Entry {
    Node node;
    std::uint32_t stamp;
  };
  struct Stack {
    Entry* top = nullptr;
    Entry* limit = nullptr;
  };

  static std::size_t bucket_of(Cost key) { return key >> Ring::shift & Ring::mask; }

  void grow(std::size_t bucket) {
    std::vector<Entry>& slots = slots_[bucket];
    const auto used = stacks_[bucket].top - slots.data();
    slots.resize(slots.size() + slots.size() / 2 + 2 * slack);
    stacks_[bucket] = {slots.data() + used, slots.data() + slots.size() - slack};
  }

  /// Stops early at the goal, or if a bucket is full. It leaves on top the next node to expand,
  /// unless there is none.
  template <class Observer>
  [[gnu::noinline, gnu::flatten]] void expand_until(std::uint64_t end, const Observer& observer) {
    const S space = space_;
    const Order order = order_;
    std::uint64_t left = end - expanded_;
    std::size_t lowest = lowest_;
    Entry* bottom = slots_[lowest].data();
    Entry* top = stacks_[lowest].top;
    const auto push = [&](Entry*& onto, const Entry* limit, Entry entry) {
      *onto++ = entry;
      if (onto >= limit) [[unlikely]]
        end -= std::exchange(left, 0);
    };
    // An entry for a later bucket is held back until the next one comes. Its key is ready by then,
    // so no load waits to learn where it goes. The first push is of nothing, to a spare bucket.
    Entry held{};
    Stack* held_for = &spare();
    const auto release = [&] { push(held_for->top, held_for->limit, held); };

    for (;;) {
      if (top == bottom) [[unlikely]] {
        release();
        held_for = &spare();
        stacks_[lowest].top = top;
        for (std::size_t tried = 0; top == bottom && tried < buckets; ++tried) {
          lowest = (lowest + 1) & Ring::mask;
          bottom = slots_[lowest].data();
          top = stacks_[lowest].top;
        }
        if (top == bottom) break;
      }
      const Node node = top[-1].node;
      const std::uint32_t stamp = top[-1].stamp;
      const PackedRecord from = nodes_[node];
      if (from.stamp() != stamp) [[unlikely]] {
        --top;
        ++dropped_;
        continue;
      }
      if (is_goal_for(observer, node, goal_) || left == 0) [[unlikely]]
        break;
      --top;
      --left;
      observer.on_expand(node, from.cost() - origin_);
      space.for_each_successor(
          node, PackedRecord::link_in(stamp), [&](Node next, Cost step, unsigned via) {
            if constexpr (hooks_of<S>().look_ahead) space.look_ahead(next, via, nodes_);
            PackedRecord& reached = nodes_[next];
            const PackedRecord route = from.after(step, via);
            if (!route.is_cheaper_than(reached)) return;
            reached = route;
            if (const std::size_t bucket = bucket_of(key_for(observer, order, next, route.cost()));
                bucket == lowest) {
              push(top, stacks_[lowest].limit, {next, route.stamp()});
            } else {
              release();
              held = {next, route.stamp()};
              held_for = &stacks_[bucket];
            }
            observer.on_generate(next, node, route.cost() - origin_);
          });
    }
    release();
    stacks_[lowest].top = top;
    lowest_ = lowest;
    expanded_ = end - left;
  }

  Stack& spare() {
    stacks_[buckets].top = slots_[buckets].data();
    return stacks_[buckets];
  }

  /// A bucket is not sorted, so the nodes in the goal's that may still improve it go first.
  bool goal_is_settled(const auto& observer) {
    Entry* bottom = slots_[lowest_].data();
    Entry*& top = stacks_[lowest_].top;
    const auto key_of = [&](Entry entry) {
      return key_for(observer, order_, entry.node, nodes_[entry.node].cost());
    };
    std::rotate(bottom, top - 1, top);
    Entry* kept = std::remove_if(bottom + 1, top, [&](Entry rival) {
      return nodes_[rival.node].stamp() != rival.stamp || key_of(rival) >= key_of(*bottom);
    });
    dropped_ += std::exchange(top, kept) - kept;
    return top == bottom + 1;
  }

  S space_;
  Order order_;
  Nodes nodes_;
  Node start_{};
  Node goal_{};
  Cost origin_ = 0;
  std::uint64_t expanded_ = 0;
  std::uint64_t dropped_ = 0;
  std::size_t lowest_ = 0;
  std::array<Stack, buckets + 1> stacks_{};
  std::array<std::vector<Entry>, buckets + 1> slots_{};
};

}  // namespace navbench::detail
