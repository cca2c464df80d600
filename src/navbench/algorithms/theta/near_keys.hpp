// An open list for real keys that stay near the least: a ring of narrow buckets.
//
// A bucket is a queue. Lazy Theta*'s paths are longer if it is a stack, for a node is then more
// often expanded before the neighbour that would have been its better parent.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "navbench/core/compiler.hpp"

namespace navbench::detail {

template <class Entry>
class NearKeys {
 public:
  /// No key may be this far above the one last taken. One that is below it counts as equal to it.
  static constexpr int span = 8;

  void reset(double first_key) {
    slots_.resize(buckets);
    for (Link bucket = 0; bucket < buckets; ++bucket) heads_[bucket] = tails_[bucket] = bucket;
    spare_ = none;
    lowest_ = number_of(first_key);
  }

  void push(Entry entry, double key) {
    if (spare_ == none) [[unlikely]]
      add_slot();
    const Link fresh = std::exchange(spare_, slots_[spare_].next);
    Link& tail = tails_[std::max(number_of(key), lowest_) % buckets];
    slots_[std::exchange(tail, fresh)] = {entry, fresh};
  }

  /// Null if it is empty. The entry lasts until the list changes.
  const Entry* top() {
    for (std::size_t tries = 0; heads_[lowest_ % buckets] == tails_[lowest_ % buckets]; ++lowest_) {
      if (++tries == buckets) return nullptr;
    }
    return &slots_[heads_[lowest_ % buckets]].entry;
  }
  void pop() {
    Link& head = heads_[lowest_ % buckets];
    const Link taken = head;
    head = std::exchange(slots_[taken].next, spare_);
    spare_ = taken;
  }

  std::size_t bytes() const { return sizeof *this + slots_.capacity() * sizeof(Slot); }

 private:
  using Link = std::uint32_t;
  static constexpr Link none = UINT32_MAX;
  static constexpr int buckets_a_unit = 32;
  static constexpr Link buckets = span * buckets_a_unit;

  struct Slot {
    Entry entry;
    Link next;
  };

  static std::size_t number_of(double key) {
    return static_cast<std::int64_t>(key * buckets_a_unit);
  }

  NAVBENCH_NOINLINE void add_slot() {
    spare_ = slots_.size();
    slots_.push_back({{}, none});
  }

  /// Each bucket is a list that ends in an unused slot. The spare slots are a list too, so that a
  /// push takes the one that was freed last, which is still in the cache.
  std::vector<Slot> slots_;
  std::array<Link, buckets> heads_{};
  std::array<Link, buckets> tails_{};
  Link spare_ = none;
  /// The bucket that is being emptied, counted from the key 0.
  std::size_t lowest_ = 0;
};

}  // namespace navbench::detail
