// The open list for integer keys whose steps differ widely: a ring of buckets, and FarKeys.
//
// A bucket is a stack of chunks from one pool, so the list takes memory only for what waits at
// once.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "navbench/core/compiler.hpp"
#include "navbench/search/far_keys.hpp"
#include "navbench/search/hooks.hpp"

namespace navbench::detail {

template <class Entry>
class TieredBuckets {
  struct Chunk {
    std::array<Entry, 128> slots;
    Chunk* below;
  };
  /// It always has a chunk. Those below the top one are full.
  struct Bucket {
    Entry* top = nullptr;
    Entry* limit = nullptr;
    Chunk* chunk = nullptr;

    Entry* bottom() const { return chunk->slots.data(); }
    bool empty() const { return top == bottom() && chunk->below == nullptr; }
  };

 public:
  explicit TieredBuckets(TieredRing shape) : shape_(shape), ring_(shape.mask + 1), far_(shape) {
    for (Bucket& bucket : ring_) add_chunk(bucket);
  }

  TieredRing shape() const { return shape_; }

  void reset(std::int64_t first_key) {
    for (Bucket& bucket : ring_) clear(bucket);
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
        if (top_ == lowest_->limit) [[unlikely]]
          top_ = list_.add_chunk(*lowest_);
        *top_++ = entry;
      } else if (index - list_.lowest_ <= list_.shape_.mask) [[likely]] {
        list_.add(list_.bucket(index), entry);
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
      std::vector<Entry> kept{top()};
      pop();
      for (; top_ != lowest_->bottom() || lowest_->chunk->below != nullptr; pop()) {
        if (top_ == lowest_->bottom()) top_ = list_.drop_chunk(*lowest_);
        if (goes_first(top())) kept.push_back(top());
      }
      std::reverse(kept.begin() + 1, kept.end());
      lowest_->top = top_;
      for (const Entry& entry : kept) list_.add(*lowest_, entry);
      top_ = lowest_->top;
      return kept.size() > 1;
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
    return ring_.size() * sizeof(Bucket) + chunks_.size() * sizeof(Chunk) + far_.bytes();
  }

 private:
  Bucket& bucket(std::int64_t index) { return ring_[index & shape_.mask]; }

  NAVBENCH_NOINLINE void park(Entry entry, std::int64_t key, std::int64_t g) {
    far_.park(entry, key, g, lowest_);
  }

  void add(Bucket& bucket, Entry entry) {
    if (bucket.top == bucket.limit) [[unlikely]]
      add_chunk(bucket);
    *bucket.top++ = entry;
  }

  /// These return the bucket's new top.
  NAVBENCH_NOINLINE Entry* add_chunk(Bucket& bucket) {
    Chunk* chunk = spares_ != nullptr ? std::exchange(spares_, spares_->below)
                                      : chunks_.emplace_back(std::make_unique<Chunk>()).get();
    chunk->below = std::exchange(bucket.chunk, chunk);
    bucket.limit = std::to_address(chunk->slots.end());
    return bucket.top = bucket.bottom();
  }
  Entry* drop_chunk(Bucket& bucket) {
    Chunk* dropped = std::exchange(bucket.chunk, bucket.chunk->below);
    dropped->below = std::exchange(spares_, dropped);
    return bucket.top = bucket.limit = std::to_address(bucket.chunk->slots.end());
  }

  void clear(Bucket& bucket) {
    while (bucket.chunk->below != nullptr) drop_chunk(bucket);
    bucket.top = bucket.bottom();
  }

  /// Moves on from an empty chunk, and returns the lowest bucket.
  Bucket& advance() {
    if (bucket(lowest_).empty()) {
      const std::int64_t last = lowest_ + shape_.mask;
      std::int64_t index = lowest_ + 1;
      while (index <= last && bucket(index).empty()) ++index;
      if (index <= last) {
        lowest_ = index;
      } else if (!far_.empty()) {
        lowest_ = far_.first();
      }
      if (far_.first() <= lowest_ + shape_.mask) release();
    }
    Bucket& lowest = bucket(lowest_);
    if (lowest.top == lowest.bottom() && !lowest.empty()) drop_chunk(lowest);
    return lowest;
  }

  NAVBENCH_NOINLINE void release() {
    far_.release(lowest_, [this](std::int64_t index, std::span<const Entry> waiting) {
      for (const Entry& entry : waiting) add(bucket(index), entry);
    });
  }

  TieredRing shape_;
  std::vector<Bucket> ring_;
  std::vector<std::unique_ptr<Chunk>> chunks_;
  Chunk* spares_ = nullptr;
  std::int64_t lowest_ = 0;
  FarKeys<Entry> far_;
};

}  // namespace navbench::detail
