// The open list for integer keys whose steps differ widely: a ring of buckets, and FarKeys.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include "navbench/search/far_keys.hpp"
#include "navbench/search/hooks.hpp"

namespace navbench::detail {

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
  explicit TieredBuckets(TieredRing shape) : shape_(shape), ring_(shape.mask + 1), far_(shape) {}

  TieredRing shape() const { return shape_; }

  void reset(std::int64_t first_key) {
    for (Bucket& bucket : ring_) bucket.top = bucket.bottom();
    far_.clear();
    lowest_ = first_key >> shape_.shift;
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
      const std::int64_t index = key >> list_.shape_.shift;
      if (index <= list_.lowest_) {
        if (top_ == lowest_->limit) [[unlikely]] {
          lowest_->top = top_;
          top_ = lowest_->make_room(1);
        }
        *top_++ = entry;
      } else if (index - list_.lowest_ <= list_.shape_.mask) [[likely]] {
        Bucket& bucket = list_.bucket(index);
        if (bucket.top == bucket.limit) [[unlikely]]
          bucket.make_room(1);
        *bucket.top++ = entry;
      } else {
        list_.park(entry, key, g);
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
  std::int64_t floor() const { return lowest_ << shape_.shift; }

  std::size_t bytes() const {
    std::size_t entries = 0;
    for (const Bucket& bucket : ring_) entries += bucket.slots.capacity();
    return ring_.size() * sizeof(Bucket) + entries * sizeof(Entry) + far_.bytes();
  }

 private:
  Bucket& bucket(std::int64_t index) { return ring_[index & shape_.mask]; }

  [[gnu::noinline]] void park(Entry entry, std::int64_t key, std::int64_t g) {
    far_.park(entry, key, g, lowest_);
  }

  /// Moves on from an empty bucket, and returns the new lowest one.
  Bucket& advance() {
    const std::int64_t last = lowest_ + shape_.mask;
    std::int64_t index = lowest_ + 1;
    while (index <= last && bucket(index).top == bucket(index).bottom()) ++index;
    if (index <= last) {
      lowest_ = index;
    } else if (!far_.empty()) {
      lowest_ = far_.first();
    }
    if (far_.first() <= lowest_ + shape_.mask) release();
    return bucket(lowest_);
  }

  [[gnu::noinline]] void release() {
    far_.release(lowest_, [this](std::int64_t index, std::span<const Entry> waiting) {
      Bucket& near = bucket(index);
      near.top = std::ranges::copy(waiting, near.make_room(waiting.size())).out;
    });
  }

  TieredRing shape_;
  std::vector<Bucket> ring_;
  std::int64_t lowest_ = 0;
  FarKeys<Entry> far_;
};

}  // namespace navbench::detail
