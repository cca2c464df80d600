// The second tier of an open list whose steps differ widely, as under a penalty. The first is a
// ring of buckets for the keys near the least, and the others wait here, sorted.
//
// Keys far ahead are rounded down, by up to an eighth of their distance, so that they wait in a few
// full buckets. Such a node may be expanded early, and then again, but never late. Its successors
// get their true keys, so the waste does not spread.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <span>
#include <stdexcept>
#include <vector>

#include "navbench/core/compiler.hpp"
#include "navbench/search/packed_nodes.hpp"

namespace navbench::detail {

/// No key and no step may be larger, so that their sum still fits a PackedRecord.
inline constexpr std::int64_t max_narrow_cost = PackedRecord::max_cost / 16 * 7;

/// Thrown by a search that would pass `max_narrow_cost`.
struct CostsOutOfRange : std::range_error {
  CostsOutOfRange() : std::range_error("this route's costs pass the range of the fast kernel") {}
};

/// The shape of the ring. A key's bucket has the index `key >> shift`, and is at `index & mask`.
struct TieredRing {
  /// `width` is a bucket's, and a power of two. The ring holds a rise in keys of `span`, if that
  /// takes few enough buckets.
  TieredRing(std::int64_t width, std::int64_t span)
      : shift(std::countr_zero(static_cast<std::uint64_t>(width))),
        mask(static_cast<std::int64_t>(
                 std::bit_ceil(std::min<std::size_t>(span / width + 2, most_buckets))) -
             1) {}

  static constexpr std::size_t most_buckets = 512;
  static constexpr bool has_far_keys = true;
  int shift;
  std::int64_t mask;
  /// Whether far keys are rounded.
  bool rounds = true;
};

template <class Entry>
class FarKeys {
 public:
  explicit FarKeys(TieredRing ring) : ring_(ring) {}

  /// The key must be beyond the ring, whose first bucket has the index `lowest`. One that equals
  /// its cost `g` is never rounded, as it may be a goal's. Throws CostsOutOfRange.
  void park(Entry entry, std::int64_t key, std::int64_t g, std::int64_t lowest) {
    if (key > max_narrow_cost) throw CostsOutOfRange();
    std::int64_t index = key >> ring_.shift;
    if (ring_.rounds && key != g) {
      const auto grain = std::bit_floor(static_cast<std::uint64_t>(index - lowest) / 8 | 1);
      index = std::max(index & -static_cast<std::int64_t>(grain), lowest + ring_.mask + 1);
    }
    if (index != recent_index_) [[unlikely]]
      turn_to(index);
    recent_->push_back(entry);
  }

  bool empty() const { return buckets_.empty(); }
  /// The least index that has entries, or a greater one than any key's.
  std::int64_t first() const { return empty() ? PackedRecord::max_cost : buckets_.begin()->first; }

  /// Calls `take(index, entries)` for each bucket that the ring now reaches, and forgets it.
  template <class Take>
  void release(std::int64_t lowest, Take take) {
    for (; first() <= lowest + ring_.mask; retire_first())
      take(first(), std::span<const Entry>(buckets_.begin()->second));
  }

  void clear() {
    while (!empty()) retire_first();
  }

  std::size_t size() const {
    std::size_t entries = 0;
    for (const auto& [index, waiting] : buckets_) entries += waiting.size();
    return entries;
  }
  std::size_t bytes() const {
    std::size_t entries = 0;
    for (const auto& [index, waiting] : buckets_) entries += waiting.capacity();
    for (const auto& spare : spares_) entries += spare.mapped().capacity();
    return entries * sizeof(Entry);
  }

 private:
  using Map = std::map<std::int64_t, std::vector<Entry>>;

  /// Buckets are used again, with their memory.
  NAVBENCH_NOINLINE void turn_to(std::int64_t index) {
    auto place = buckets_.find(index);
    if (place == buckets_.end() && spares_.empty()) {
      place = buckets_.try_emplace(index).first;
    } else if (place == buckets_.end()) {
      spares_.back().key() = index;
      place = buckets_.insert(std::move(spares_.back())).position;
      spares_.pop_back();
    }
    recent_index_ = index;
    recent_ = &place->second;
  }
  void retire_first() {
    spares_.emplace_back(buckets_.extract(buckets_.begin())).mapped().clear();
    recent_index_ = -1;
  }

  TieredRing ring_;
  Map buckets_;
  std::vector<typename Map::node_type> spares_;
  /// The bucket that took the last entry, and most likely takes the next.
  std::int64_t recent_index_ = -1;
  std::vector<Entry>* recent_ = nullptr;
};

}  // namespace navbench::detail
