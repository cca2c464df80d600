// The open list for integer keys whose steps differ widely, as under a penalty: a ring of buckets
// for the keys near the least, and a sorted second tier in which the others wait.
//
// Keys far ahead are rounded down, by up to an eighth of their distance, so that they wait in a few
// full buckets. Such a node may be expanded early, and then again, but never late. Its successors
// get their true keys, so the waste does not spread.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <vector>

#include "navbench/search/hooks.hpp"
#include "navbench/search/packed_nodes.hpp"

namespace navbench::detail {

/// No key and no step may be larger, so that their sum still fits a PackedRecord.
inline constexpr std::int64_t max_narrow_cost = PackedRecord::max_cost / 16 * 7;

/// Thrown by a search that would pass `max_narrow_cost`.
struct CostsOutOfRange : std::range_error {
  CostsOutOfRange()
      : std::range_error(
            "this route's costs pass the range of the fast kernel: use astar, which then turns to "
            "the general one, or a smaller --avoid-cost") {}
};

struct TierShape {
  /// Of a bucket: a power of two.
  std::int64_t width;
  /// The rise in keys that the ring should hold, if that takes few enough buckets.
  std::int64_t span;
  /// Whether far keys are rounded. A key that equals its cost never is, as it may be a goal's.
  bool rounds = true;
};

template <class Entry>
class TieredBuckets {
  struct Bucket {
    Entry* top = nullptr;
    Entry* limit = nullptr;
    std::vector<Entry> slots{};

    Entry* bottom() { return slots.data(); }
    [[gnu::noinline]] Entry* make_room(std::size_t more) {
      const std::size_t count = top - bottom();
      if (count + more > slots.size()) slots.resize(count + more + count / 2 + 8);
      limit = bottom() + slots.size();
      return top = bottom() + count;
    }
  };

 public:
  explicit TieredBuckets(TierShape shape)
      : shift_(std::countr_zero(static_cast<std::uint64_t>(shape.width))),
        rounds_(shape.rounds),
        ring_(std::bit_ceil(std::min<std::size_t>(shape.span / shape.width + 2, most_buckets))),
        mask_(std::ssize(ring_) - 1) {}

  void reset(std::int64_t first_key) {
    for (Bucket& bucket : ring_) bucket.top = bucket.bottom();
    while (!far_.empty()) retire_first();
    lowest_ = first_key >> shift_;
  }

  /// The list while it is in use, with the top of the lowest bucket held in a register.
  class Cursor {
   public:
    static constexpr Hooks hooks{.defer_top_behind = true};

    explicit Cursor(TieredBuckets& list)
        : list_(list), lowest_(&list.bucket(list.lowest_)), top_(lowest_->top) {}
    ~Cursor() { lowest_->top = top_; }
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;

    /// A key below the lowest bucket joins that one. Throws CostsOutOfRange.
    void push(Entry entry, std::int64_t key, std::int64_t g) {
      const std::int64_t index = key >> list_.shift_;
      if (index <= list_.lowest_) {
        if (top_ == lowest_->limit) [[unlikely]] {
          lowest_->top = top_;
          top_ = lowest_->make_room(1);
        }
        *top_++ = entry;
      } else if (index - list_.lowest_ <= list_.mask_) [[likely]] {
        Bucket& bucket = list_.bucket(index);
        if (bucket.top == bucket.limit) [[unlikely]]
          bucket.make_room(1);
        *bucket.top++ = entry;
      } else {
        list_.park(entry, index, key != g);
      }
    }

    bool empty() {
      if (top_ != lowest_->bottom()) [[likely]]
        return false;
      lowest_->top = top_;
      lowest_ = &list_.advance();
      top_ = lowest_->top;
      return top_ == lowest_->bottom();
    }

    /// These need `empty()` to have been false since the last push.
    Entry top() const { return top_[-1]; }
    void pop() { --top_; }

    /// Drops all else from the top's bucket but the entries that `goes_first` picks, and puts the
    /// top behind them. Returns whether there were any.
    template <class Predicate>
    bool defer_top_behind(Predicate goes_first) {
      Entry* bottom = lowest_->bottom();
      std::rotate(bottom, top_ - 1, top_);
      top_ = std::remove_if(bottom + 1, top_, std::not_fn(goes_first));
      return top_ > bottom + 1;
    }

   private:
    TieredBuckets& list_;
    Bucket* lowest_;
    Entry* top_;
  };

  Cursor cursor() { return Cursor(*this); }

  /// No key in the list is below this, unless it was pushed so.
  std::int64_t floor() const { return lowest_ << shift_; }

  std::size_t bytes() const {
    std::size_t entries = 0;
    for (const Bucket& bucket : ring_) entries += bucket.slots.capacity();
    for (const auto& [index, waiting] : far_) entries += waiting.capacity();
    for (const auto& spare : spares_) entries += spare.mapped().capacity();
    return ring_.size() * sizeof(Bucket) + entries * sizeof(Entry);
  }

 private:
  using Far = std::map<std::int64_t, std::vector<Entry>>;
  static constexpr std::size_t most_buckets = 512;

  Bucket& bucket(std::int64_t index) { return ring_[index & mask_]; }

  /// Every index in `far_` is beyond the ring.
  [[gnu::noinline]] void park(Entry entry, std::int64_t index, bool may_round) {
    if (index > max_narrow_cost >> shift_) throw CostsOutOfRange();
    if (rounds_ && may_round) {
      const auto grain = std::bit_floor(static_cast<std::uint64_t>(index - lowest_) / 8 | 1);
      index = std::max(index & -static_cast<std::int64_t>(grain), lowest_ + mask_ + 1);
    }
    auto place = far_.lower_bound(index);
    if (place == far_.end() || place->first != index) place = add_far(place, index);
    place->second.push_back(entry);
  }

  /// Far buckets are used again, with their memory.
  typename Far::iterator add_far(typename Far::iterator hint, std::int64_t index) {
    if (spares_.empty()) return far_.try_emplace(hint, index);
    auto spare = std::move(spares_.back());
    spares_.pop_back();
    spare.key() = index;
    return far_.insert(hint, std::move(spare));
  }
  void retire_first() { spares_.emplace_back(far_.extract(far_.begin())).mapped().clear(); }

  /// Moves on from an empty bucket, and returns the new lowest one.
  Bucket& advance() {
    const std::int64_t last = lowest_ + mask_;
    std::int64_t index = lowest_ + 1;
    while (index <= last && bucket(index).top == bucket(index).bottom()) ++index;
    if (index <= last) {
      lowest_ = index;
    } else if (!far_.empty()) {
      lowest_ = far_.begin()->first;
    }
    while (!far_.empty() && far_.begin()->first <= lowest_ + mask_) release_first();
    return bucket(lowest_);
  }

  [[gnu::noinline]] void release_first() {
    const auto& [index, waiting] = *far_.begin();
    Bucket& near = bucket(index);
    near.top = std::ranges::copy(waiting, near.make_room(waiting.size())).out;
    retire_first();
  }

  int shift_;
  bool rounds_;
  std::vector<Bucket> ring_;
  std::int64_t mask_;
  std::int64_t lowest_ = 0;
  Far far_;
  std::vector<typename Far::node_type> spares_;
};

}  // namespace navbench::detail
