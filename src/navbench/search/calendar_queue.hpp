// An exact open list for real keys (Brown, "Calendar Queues", 1988).
//
// Keys wait unsorted in a ring of narrow buckets, and only those of the current bucket are kept in
// order, in a heap. Where Brown lets keys wrap round the ring, those beyond it wait in a second
// heap. So any keys at all, even falling ones, leave in order and in at most logarithmic time.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace navbench::detail {

struct CalendarShape {
  /// Of a bucket. It is quickest where most hold one key or none.
  double width;
  /// A power of two, from 64.
  std::size_t buckets;
};

template <class Entry>
class CalendarQueue {
 public:
  explicit CalendarQueue(CalendarShape shape)
      : per_key_(1 / std::max(shape.width, 1e-150)),
        heads_(shape.buckets, none),
        is_used_(shape.buckets / word_bits) {}

  CalendarQueue& cursor() { return *this; }

  void reset(double first_key) {
    for (std::size_t word = 0; in_ring_ > 0 && word < is_used_.size(); ++word) {
      for (Word& bits = is_used_[word]; bits != 0; bits &= bits - 1)
        heads_[word * word_bits + std::countr_zero(bits)] = none;
    }
    links_.clear();
    near_.clear();
    far_.clear();
    spare_ = none;
    in_ring_ = 0;
    today_ = day_of(first_key);
  }

  void push(Entry entry, double key, double /*g*/) {
    const std::int64_t day = day_of(key);
    if (day <= today_) return add(near_, {key, entry});
    if (day - today_ >= std::ssize(heads_)) [[unlikely]]
      return add(far_, {key, entry});
    if (spare_ == none) [[unlikely]] {
      spare_ = links_.size();
      links_.emplace_back();
    }
    const std::size_t bucket = bucket_of(day);
    const std::uint32_t link = spare_;
    spare_ = links_[link].next;
    links_[link] = {{key, entry}, heads_[bucket]};
    heads_[bucket] = link;
    is_used_[bucket / word_bits] |= Word{1} << bucket % word_bits;
    ++in_ring_;
  }

  bool empty() const { return near_.empty() && in_ring_ == 0 && far_.empty(); }
  Entry top() {
    if (near_.empty()) turn_to_next_day();
    return near_.front().entry;
  }
  /// Removes the entry that `top` gave.
  void pop() { take(near_); }
  /// The key of that entry.
  double floor() const { return near_.front().key; }

  std::size_t bytes() const {
    return (near_.capacity() + far_.capacity()) * sizeof(Slot) + links_.capacity() * sizeof(Link) +
           heads_.size() * sizeof(heads_[0]) + is_used_.size() * sizeof(Word);
  }

 private:
  using Word = std::uint64_t;
  static constexpr std::size_t word_bits = 64;
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Slot {
    double key;
    Entry entry;

    /// Whether this leaves the list after `other`.
    bool operator<(const Slot& other) const { return key > other.key; }
  };
  struct Link {
    Slot slot{};
    std::uint32_t next = none;
  };

  static void add(std::vector<Slot>& heap, Slot slot) {
    heap.push_back(slot);
    std::push_heap(heap.begin(), heap.end());
  }
  static void take(std::vector<Slot>& heap) {
    std::pop_heap(heap.begin(), heap.end());
    heap.pop_back();
  }

  std::int64_t day_of(double key) const {
    return static_cast<std::int64_t>(std::min(key * per_key_, 0x1p62));
  }
  std::size_t bucket_of(std::int64_t day) const {
    return static_cast<std::size_t>(day) & (heads_.size() - 1);
  }

  /// The ring must not be empty.
  std::int64_t next_day_in_ring() const {
    for (std::int64_t day = today_;;) {
      const std::size_t bucket = bucket_of(day);
      const Word ahead = is_used_[bucket / word_bits] >> bucket % word_bits;
      if (ahead != 0) return day + std::countr_zero(ahead);
      day += word_bits - bucket % word_bits;
    }
  }

  void turn_to_next_day() {
    today_ = in_ring_ > 0 ? next_day_in_ring() : INT64_MAX;
    if (!far_.empty()) [[unlikely]] {
      today_ = std::min(today_, day_of(far_.front().key));
      for (; !far_.empty() && day_of(far_.front().key) == today_; take(far_))
        add(near_, far_.front());
    }
    const std::size_t bucket = bucket_of(today_);
    for (std::uint32_t link = std::exchange(heads_[bucket], none); link != none; --in_ring_) {
      add(near_, links_[link].slot);
      const std::uint32_t next = std::exchange(links_[link].next, spare_);
      spare_ = std::exchange(link, next);
    }
    is_used_[bucket / word_bits] &= ~(Word{1} << bucket % word_bits);
  }

  double per_key_;
  /// The current bucket's number, counted from the key 0. Its keys, and any lower, are in `near_`.
  std::int64_t today_ = 0;
  std::vector<Slot> near_;
  std::vector<Slot> far_;
  /// Each bucket is a list through `links_`, and so are the links that are spare.
  std::vector<std::uint32_t> heads_;
  std::vector<Word> is_used_;
  std::vector<Link> links_;
  std::uint32_t spare_ = none;
  std::size_t in_ring_ = 0;
};

}  // namespace navbench::detail
