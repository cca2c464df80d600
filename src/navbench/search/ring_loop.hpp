// BestFirst with a ring of buckets and packed records, as one piece. It serves the default A* and
// Dijkstra on cells, and with a FixedRing expands the same nodes in the same order as BestFirst.
//
// It is faster for what its inner loop lacks. It grows no bucket and sorts no far key, so its state
// stays in registers. It closes no node, since an entry is stale just when its stamp is not its
// record's.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "navbench/core/compiler.hpp"
#include "navbench/search/best_first.hpp"
#include "navbench/search/far_keys.hpp"
#include "navbench/search/packed_nodes.hpp"

namespace navbench::detail {

/// `Ring` is a FixedRing or a TieredRing, `Nodes` holds PackedRecords, and the order reopens nodes.
template <Space S, OrderFor<S> Order, class Ring, NodeStoreFor<S> Nodes>
class RingLoop {
 public:
  using Node = typename S::Node;
  using Cost = std::int64_t;

  /// It takes only the shape of `open`.
  RingLoop(S space, Order order, const auto& open, Nodes nodes)
      : space_(std::move(space)),
        order_(std::move(order)),
        nodes_(std::move(nodes)),
        ring_(open.shape()),
        far_(ring_) {
    for_each_stack([this](std::size_t i) { grow(i); });
  }
  RingLoop(const RingLoop&) = delete;
  RingLoop& operator=(const RingLoop&) = delete;

  void start(Node start, Node goal) {
    start_ = start;
    goal_ = goal;
    origin_ = nodes_.reset();
    for_each_stack([this](std::size_t i) { stacks_[i].top = slots_[i].data(); });
    if constexpr (Ring::has_far_keys) far_.clear();
    nodes_[start].open(origin_, space_.start_link(start));
    lowest_ = order_.key(start, origin_) >> ring_.shift;
    *stacks_[lowest_place()].top++ = {start, nodes_[start].stamp()};
    expanded_ = dropped_ = 0;
  }

  /// Expands at most `budget` more nodes. Gives `found`, `no_path`, or `limit` to be called again.
  template <class Observer = Unobserved>
  Status advance(std::uint64_t budget, const Observer& observer = {}) {
    for (const std::uint64_t end = expanded_ + budget;;) {
      expand_until(end, observer);
      for_each_stack([this](std::size_t i) {
        if (stacks_[i].top >= stacks_[i].limit) grow(i);
      });
      if (waiting_in(lowest_place()) == 0) {
        if constexpr (Ring::has_far_keys) {
          if (move_on(observer)) continue;
        }
        return Status::no_path;
      }
      if (const Node top = stacks_[lowest_place()].top[-1].node;
          is_goal_for(observer, top, goal_)) {
        goal_ = top;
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
    for_each_stack([&](std::size_t i) { count += i == spare ? 0 : waiting_in(i); });
    if constexpr (Ring::has_far_keys) count += far_.size();
    return count;
  }
  std::size_t bytes() const {
    std::size_t sum = sizeof stacks_ + sizeof slots_ + nodes_.bytes();
    for (const auto& slots : slots_) sum += slots.capacity() * sizeof(Entry);
    if constexpr (Ring::has_far_keys) sum += far_.bytes();
    return sum;
  }

 private:
  /// After the ring's stacks come one that nothing reads, and one for far keys not yet sorted.
  static constexpr std::size_t spare = Ring::most_buckets;
  static constexpr std::size_t unsorted = spare + 1;
  static constexpr std::size_t stack_count = Ring::has_far_keys ? unsorted + 1 : unsorted;
  /// Past its limit, a bucket still has room for all that one expansion can push.
  static constexpr std::size_t slack = 32;

  /// In such a space the processor cannot guess whether a step improves a route. So the loop does
  /// not branch on that: it pushes an entry either way, to the spare stack if it is no better.
  static constexpr bool is_erratic = requires { requires S::is_erratic; };

  /// Takes no branch.
  template <class Word>
  static Word choose(bool condition, Word yes, Word no) {
    const std::uint64_t mask = std::uint64_t{0} - std::uint64_t{condition};
    return std::bit_cast<Word>((std::bit_cast<std::uint64_t>(yes) & mask) |
                               (std::bit_cast<std::uint64_t>(no) & ~mask));
  }

  struct Entry {
    Node node;
    std::uint32_t stamp;
  };
  struct Stack {
    Entry* top = nullptr;
    Entry* limit = nullptr;
  };

  struct NoFarKeys {
    explicit NoFarKeys(Ring /*ring*/) {}
  };

  template <class Visit>
  void for_each_stack(Visit visit) const {
    for (Cost i = 0; i <= ring_.mask; ++i) visit(i);
    for (std::size_t i = spare; i < stack_count; ++i) visit(i);
  }
  std::size_t lowest_place() const { return lowest_ & ring_.mask; }
  std::size_t waiting_in(std::size_t stack) const {
    return stacks_[stack].top - slots_[stack].data();
  }

  void grow(std::size_t stack, std::size_t more = 0) {
    std::vector<Entry>& slots = slots_[stack];
    const std::size_t used = waiting_in(stack);
    slots.resize(slots.size() + slots.size() / 2 + more + 2 * slack);
    stacks_[stack] = {slots.data() + used, slots.data() + slots.size() - slack};
  }

  /// Stops early at the goal, if a bucket is full, or if far keys may come next. It leaves on top
  /// the next node to expand, unless the lowest bucket is empty.
  template <class Observer>
  NAVBENCH_NOINLINE NAVBENCH_FLATTEN void expand_until(std::uint64_t end,
                                                       const Observer& observer) {
    const S space = space_;
    const Order order = order_;
    std::uint64_t left = end - expanded_;
    const Ring ring = ring_;
    Cost lowest = lowest_;
    Stack* first = &stacks_[lowest & ring.mask];
    Entry* bottom = slots_[lowest & ring.mask].data();
    Entry* top = first->top;
    const auto push = [&](Entry*& onto, const Entry* limit, Entry entry) {
      *onto++ = entry;
      if (onto >= limit) [[unlikely]]
        end -= std::exchange(left, 0);
    };
    // An entry for a later bucket is held back until the next one comes. Its key is ready by then,
    // so no load waits to learn where it goes. The first push is of nothing, to a spare bucket.
    Entry held{};
    Stack* held_for = &spare_stack();
    const auto release = [&] { push(held_for->top, held_for->limit, held); };

    for (;;) {
      if (top == bottom) [[unlikely]] {
        release();
        held_for = &spare_stack();
        first->top = top;
        for (const Cost last = last_before_far_keys(lowest); top == bottom && lowest < last;) {
          first = &stacks_[++lowest & ring.mask];
          bottom = slots_[lowest & ring.mask].data();
          top = first->top;
        }
        if (top == bottom) break;
      }
      const Node node = top[-1].node;
      const std::uint32_t stamp = top[-1].stamp;
      const PackedRecord from = read(node);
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
            const bool improves = route.is_cheaper_than(reached);
            if (!is_erratic && !improves) return;
            reached = choose(improves, route, reached);
            if (const Cost index = key_for(observer, order, next, route.cost()) >> ring.shift;
                index <= lowest && improves) {
              push(top, first->limit, {next, route.stamp()});
            } else {
              release();
              held = {next, route.stamp()};
              const bool is_far = Ring::has_far_keys && index - lowest > ring.mask;
              const std::size_t place = is_far ? unsorted : index & ring.mask;
              held_for = &stacks_[choose<std::uint64_t>(improves, place, spare)];
            }
            if (improves) observer.on_generate(next, node, route.cost() - origin_);
          });
    }
    release();
    first->top = top;
    lowest_ = lowest;
    expanded_ = end - left;
  }

  PackedRecord read(Node node) {
    if constexpr (requires { std::as_const(nodes_)[node]; }) return std::as_const(nodes_)[node];
    return nodes_[node];
  }

  Stack& spare_stack() {
    stacks_[spare].top = slots_[spare].data();
    return stacks_[spare];
  }

  /// The index to which the inner loop may move on by itself.
  Cost last_before_far_keys(Cost lowest) const {
    if constexpr (Ring::has_far_keys) {
      return waiting_in(unsorted) > 0 ? lowest : std::min(lowest + ring_.mask, far_.first() - 1);
    }
    return lowest + ring_.mask;
  }

  /// From an empty bucket to the next, of either tier. Returns whether there was one.
  NAVBENCH_NOINLINE NAVBENCH_FLATTEN bool move_on(const auto& observer) {
    for (const Entry entry : std::span(slots_[unsorted].data(), waiting_in(unsorted))) {
      const PackedRecord record = nodes_[entry.node];
      const Cost key = key_for(observer, order_, entry.node, record.cost());
      // Two routes may share a stamp, but then the better has a nearer key, or an entry here too.
      if (record.stamp() == entry.stamp && (key >> ring_.shift) > lowest_ + ring_.mask) {
        far_.park(entry, key, record.cost(), lowest_);
      } else {
        ++dropped_;
      }
    }
    stacks_[unsorted].top = slots_[unsorted].data();

    Cost next = lowest_ + 1;
    while (next <= lowest_ + ring_.mask && waiting_in(next & ring_.mask) == 0) ++next;
    if (next > lowest_ + ring_.mask && far_.empty()) return false;
    lowest_ = next > lowest_ + ring_.mask ? far_.first() : std::min(next, far_.first());
    far_.release(lowest_, [this](Cost index, std::span<const Entry> entries) {
      Stack& stack = stacks_[index & ring_.mask];
      if (stack.limit - stack.top <= std::ssize(entries)) grow(index & ring_.mask, entries.size());
      stack.top = std::ranges::copy(entries, stack.top).out;
    });
    return true;
  }

  /// A bucket is not sorted, so the nodes in the goal's that may still improve it go first.
  bool goal_is_settled(const auto& observer) {
    Entry* bottom = slots_[lowest_place()].data();
    Entry*& top = stacks_[lowest_place()].top;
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
  Ring ring_;
  std::conditional_t<Ring::has_far_keys, FarKeys<Entry>, NoFarKeys> far_;
  Node start_{};
  Node goal_{};
  Cost origin_ = 0;
  std::uint64_t expanded_ = 0;
  std::uint64_t dropped_ = 0;
  /// The index of the bucket that is being emptied.
  Cost lowest_ = 0;
  std::array<Stack, stack_count> stacks_{};
  std::array<std::vector<Entry>, stack_count> slots_{};
};

}  // namespace navbench::detail
