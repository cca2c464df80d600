// A ring of buckets for keys that lie far apart, as those of jump points do. A bucket is a linked
// stack, and a bit for each lets the list pass 64 empty ones at a time.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "navbench/core/compiler.hpp"
#include "navbench/search/hooks.hpp"

namespace navbench::detail {

/// A bucket covers `width` keys, a power of two.
template <class Entry, std::uint64_t width>
class SparseBuckets {
 public:
  /// The top is within one bucket's width of the least key, and need not be the least.
  static constexpr Hooks hooks{.defer_top_behind = true};

  /// For keys that are never below the one last popped, nor more than `span` above it.
  explicit SparseBuckets(std::uint64_t span)
      : mask_(std::bit_ceil(span / width + 2 * word_bits) - 1),
        tops_(mask_ + 1),
        in_use_(tops_.size() / word_bits),
        slots_(first_slot) {}

  SparseBuckets& cursor() { return *this; }

  void reset(std::int64_t first_key) {
    for (std::size_t word = 0; word < in_use_.size(); ++word) {
      for (Word bits = std::exchange(in_use_[word], 0); bits != 0; bits &= bits - 1) {
        tops_[word * word_bits + std::countr_zero(bits)] = no_slot;
      }
    }
    used_ = first_slot;
    lowest_ = first_key >> shift & mask_;
  }

  void push(Entry entry, std::int64_t key, std::int64_t /*g*/) {
    if (used_ == capacity_) [[unlikely]] {
      grow();
    }
    const std::size_t bucket = key >> shift & mask_;
    slots_[used_] = {entry, tops_[bucket]};
    tops_[bucket] = static_cast<SlotId>(used_++);
    in_use_[bucket / word_bits] |= Word{1} << bucket % word_bits;
  }

  bool empty() {
    if (tops_[lowest_] != no_slot) return false;
    // The ring has a word to spare, so this word has no bits from the next lap.
    std::size_t word = lowest_ / word_bits;
    in_use_[word] &= ~(Word{1} << lowest_ % word_bits);
    while (in_use_[word] == 0) {
      word = (word + 1) & (mask_ / word_bits);
      if (word == lowest_ / word_bits) return true;
    }
    lowest_ = word * word_bits + std::countr_zero(in_use_[word]);
    return false;
  }

  /// These need `empty()` to have been false since the last pop.
  Entry top() const { return slots_[tops_[lowest_]].entry; }
  void pop() { tops_[lowest_] = slots_[tops_[lowest_]].below; }

  /// Drops all else from the top's bucket but the entries that `goes_first` picks, and puts the
  /// top behind them. Returns whether there were any.
  template <class Predicate>
  bool defer_top_behind(Predicate goes_first) {
    const SlotId deferred = tops_[lowest_];
    SlotId next = slots_[deferred].below;
    slots_[deferred].below = no_slot;
    while (next != no_slot) {
      const SlotId slot = next;
      next = slots_[slot].below;
      if (goes_first(slots_[slot].entry)) {
        slots_[slot].below = tops_[lowest_];
        tops_[lowest_] = slot;
      }
    }
    return tops_[lowest_] != deferred;
  }

  std::size_t bytes() const {
    return tops_.size() * sizeof(SlotId) + in_use_.size() * sizeof(Word) +
           slots_.size() * sizeof(Slot);
  }

 private:
  using Word = std::uint64_t;
  using SlotId = std::uint32_t;
  static constexpr int shift = std::countr_zero(width);
  static constexpr std::size_t word_bits = 64;
  static constexpr SlotId no_slot = 0;
  static constexpr SlotId first_slot = 1;

  struct Slot {
    Entry entry;
    SlotId below;
  };

  NAVBENCH_NOINLINE void grow() { slots_.resize(capacity_ *= 2); }

  std::size_t mask_;
  std::vector<SlotId> tops_;
  /// Set for every bucket that holds an entry, and perhaps for the lowest.
  std::vector<Word> in_use_;
  /// One for each push of this search.
  std::vector<Slot> slots_;
  std::size_t used_ = first_slot;
  std::size_t capacity_ = first_slot;
  std::size_t lowest_ = 0;
};

}  // namespace navbench::detail
