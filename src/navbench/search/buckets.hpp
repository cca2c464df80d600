// The fast open list for integer keys: a ring of buckets, each for a range of keys (Dial, 1969).
//
// A bucket is a stack. Among equal keys that picks the newest, deepest node, which is the tie-break
// that A* wants, and its neighbours are still in the cache.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "navbench/core/compiler.hpp"
#include "navbench/search/hooks.hpp"

namespace navbench::detail {

/// For keys that are never below the one last popped, nor more than `span` above it. A bucket
/// covers `width` keys, a power of two.
template <std::int64_t width, std::int64_t span>
struct FixedRing {
  static constexpr bool grows = false;
  static constexpr int shift = std::countr_zero(std::uint64_t{width});
  static constexpr std::int64_t mask = std::bit_ceil(std::uint64_t{span / width + 2}) - 1;
  static constexpr std::size_t most_buckets = mask + 1;
  static constexpr bool has_far_keys = false;
};

/// For any keys: the ring grows to hold their range.
struct GrowingRing {
  explicit GrowingRing(std::int64_t width)
      : shift(std::countr_zero(static_cast<std::uint64_t>(width))) {}

  static constexpr bool grows = true;
  int shift;
  std::int64_t mask = 0;
};

template <class Entry, class Shape>
class Buckets {
  struct Bucket {
    std::vector<Entry> slots{};
    /// Just past the last entry.
    Entry* top = nullptr;

    Entry* bottom() { return slots.data(); }
    Entry* limit() { return slots.data() + slots.size(); }
    NAVBENCH_NOINLINE Entry* grow() {
      const std::size_t count = slots.size();
      slots.resize(count + count / 2 + 8);
      return top = bottom() + count;
    }
  };

 public:
  explicit Buckets(Shape shape = {}) : shape_(shape), ring_(shape.mask + 1) {}

  Shape shape() const { return shape_; }

  void reset(std::int64_t first_key) {
    for (std::int64_t i = lowest_, last = highest(); i <= last; ++i)
      bucket(i).top = bucket(i).bottom();
    lowest_ = highest_ = first_key >> shape_.shift;
  }

  /// The list while it is in use, with the top of the lowest bucket held in a register. In memory,
  /// any push might have moved it, so each pop would wait for the key of the push before, and one
  /// expansion could not overlap the next.
  class Cursor {
   public:
    /// The top is within one bucket's width of the least key, and need not be the least.
    static constexpr Hooks hooks{.defer_top_behind = true};

    explicit Cursor(Buckets& list)
        : list_(list), lowest_(&list.bucket(list.lowest_)), top_(lowest_->top) {}
    ~Cursor() { lowest_->top = top_; }
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;

    void push(Entry entry, std::int64_t key, std::int64_t /*g*/) {
      const std::int64_t index = key >> list_.shape_.shift;
      if constexpr (Shape::grows) {
        if (index < list_.lowest_ || index > list_.highest_) {
          lowest_->top = top_;
          lowest_ = &list_.include(index);
          top_ = lowest_->top;
        }
      }
      Bucket& bucket = list_.bucket(index);
      if (&bucket == lowest_) {
        if (top_ == lowest_->limit()) [[unlikely]]
          top_ = lowest_->grow();
        *top_++ = entry;
      } else {
        if (bucket.top == bucket.limit()) [[unlikely]]
          bucket.grow();
        *bucket.top++ = entry;
      }
    }

    bool empty() {
      if (top_ != lowest_->bottom()) [[likely]]
        return false;
      lowest_->top = top_;
      lowest_ = &list_.skip_empty();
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
      top_ = std::remove_if(bottom + 1, top_, [=](Entry entry) { return !goes_first(entry); });
      return top_ > bottom + 1;
    }

   private:
    Buckets& list_;
    Bucket* lowest_;
    Entry* top_;
  };

  /// No key in the list is below this.
  std::int64_t floor() const { return lowest_ << shape_.shift; }

  Cursor cursor() { return Cursor(*this); }

  std::size_t bytes() const {
    std::size_t sum = ring_.size() * sizeof(Bucket);
    for (const Bucket& one : ring_) sum += one.slots.capacity() * sizeof(Entry);
    return sum;
  }

 private:
  Bucket& bucket(std::int64_t index) { return ring_[index & shape_.mask]; }
  std::int64_t highest() const { return Shape::grows ? highest_ : lowest_ + shape_.mask; }

  /// These two return the new lowest bucket.
  Bucket& skip_empty() {
    const std::int64_t last = highest();
    std::int64_t index = lowest_;
    while (index < last && bucket(index).top == bucket(index).bottom()) ++index;
    lowest_ = index;
    return bucket(index);
  }

  Bucket& include(std::int64_t index) {
    const std::int64_t low = std::min(lowest_, index);
    const std::int64_t high = std::max(highest_, index);
    if (high - low > shape_.mask) widen(high - low + 1);
    lowest_ = low;
    highest_ = high;
    return bucket(low);
  }

  NAVBENCH_NOINLINE void widen(std::int64_t count) {
    std::vector<Bucket> wider(std::bit_ceil(static_cast<std::size_t>(count)));
    const std::int64_t wider_mask = std::ssize(wider) - 1;
    for (std::int64_t i = lowest_; i <= highest_; ++i) wider[i & wider_mask] = std::move(bucket(i));
    ring_.swap(wider);
    shape_.mask = wider_mask;
  }

  Shape shape_;
  std::vector<Bucket> ring_;
  std::int64_t lowest_ = 0;
  std::int64_t highest_ = 0;
};

}  // namespace navbench::detail
