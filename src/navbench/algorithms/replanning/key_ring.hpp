// The open list of a search that is repaired: a ring of buckets (Dial, 1969), and a heap for the
// keys outside it. Those above come from penalties, and those below from repairs.
//
// A bucket is first in, first out. D* Lite expands every tie anyway, and depth first it would
// expand a cell again for each route that is a hair cheaper.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "navbench/core/compiler.hpp"
#include "navbench/domain/cells/voxel_space.hpp"

namespace navbench::detail {

/// A `Rank` is a key divided by the width of a bucket. Cells leave in the order of their ranks.
template <class Rank>
class KeyRing {
 public:
  /// `buckets` is a power of two.
  explicit KeyRing(std::size_t buckets) : ring_(buckets), mask_(buckets - 1) {}

  void reset(Rank first) {
    empty_ring([](Packed /*cell*/, Rank /*rank*/) {});
    outside_.clear();
    lowest_ = first;
  }

  void push(Cell cell, Rank rank) { add(PackedVoxel::pack(cell), rank); }

  /// Whether any cell has a rank up to `last`. If so, `front` is one of the least rank.
  bool seek(Rank last) {
    is_behind_ = !outside_.empty() && outside_.front().rank < lowest_;
    // Turning the ring back moves all that it holds, which only a long repair repays.
    if (is_behind_ && taken_behind_ >= in_ring_) turn_back();
    if (is_behind_) return rank() <= last;
    for (;;) {
      for (; !outside_.empty() && outside_.front().rank == lowest_; pop_outside())
        add(outside_.front().cell, lowest_);
      if (has_tie()) return lowest_ <= last;
      in_ring_ -= std::exchange(head_, 0);
      bucket(lowest_).clear();
      if (lowest_ >= last || size() == 0) return false;
      lowest_ = in_ring_ > 0 ? lowest_ + 1 : std::min(last, outside_.front().rank);
    }
  }

  /// These need `seek` or `has_tie` to have been true.
  Rank rank() const { return is_behind_ ? outside_.front().rank : lowest_; }
  Cell front() {
    return PackedVoxel::unpack(is_behind_ ? outside_.front().cell : bucket(lowest_)[head_]);
  }
  void pop() {
    if (is_behind_) [[unlikely]] {
      ++taken_behind_;
      return pop_outside();
    }
    ++head_;
  }
  /// True only if `front` has the rank of the cell that was popped. It is quicker than `seek`.
  bool has_tie() { return !is_behind_ && head_ < bucket(lowest_).size(); }

  /// Moves every cell to `cells`.
  void drain_into(std::vector<Cell>& cells) {
    empty_ring([&](Packed cell, Rank /*rank*/) { cells.push_back(PackedVoxel::unpack(cell)); });
    for (const Entry& entry : outside_) cells.push_back(PackedVoxel::unpack(entry.cell));
    outside_.clear();
  }

  std::size_t size() const { return in_ring_ - head_ + outside_.size(); }
  std::size_t bytes() const {
    std::size_t sum = std::span(ring_).size_bytes() + outside_.capacity() * sizeof(Entry);
    for (const auto& cells : ring_) sum += cells.capacity() * sizeof(cells[0]);
    return sum;
  }

 private:
  /// A cell as a PackedVoxel.
  using Packed = std::int64_t;
  using Bucket = std::vector<Packed>;

  struct Entry {
    Rank rank;
    Packed cell;

    /// Whether this leaves the heap after `other`.
    bool operator<(const Entry& other) const { return rank > other.rank; }
  };

  Bucket& bucket(Rank rank) { return ring_[static_cast<std::size_t>(rank) & mask_]; }

  void add(Packed cell, Rank rank) {
    if (rank < lowest_ || rank - lowest_ > static_cast<Rank>(mask_)) [[unlikely]]
      return push_outside(cell, rank);
    bucket(rank).push_back(cell);
    ++in_ring_;
  }

  NAVBENCH_NOINLINE void push_outside(Packed cell, Rank rank) {
    outside_.push_back({rank, cell});
    std::push_heap(outside_.begin(), outside_.end());
  }
  NAVBENCH_NOINLINE void pop_outside() {
    std::pop_heap(outside_.begin(), outside_.end());
    outside_.pop_back();
  }

  template <class Take>
  void empty_ring(Take take) {
    for (Rank rank = lowest_; in_ring_ > 0; ++rank) {
      Bucket& cells = bucket(rank);
      for (std::size_t i = std::exchange(head_, 0); i < cells.size(); ++i) take(cells[i], rank);
      in_ring_ -= cells.size();
      cells.clear();
    }
    taken_behind_ = 0;
  }

  NAVBENCH_NOINLINE void turn_back() {
    empty_ring([this](Packed cell, Rank rank) { push_outside(cell, rank); });
    lowest_ = outside_.front().rank;
    is_behind_ = false;
  }

  /// It holds the ranks from `lowest_` to `lowest_ + mask_`.
  std::vector<Bucket> ring_;
  std::size_t mask_;
  Rank lowest_ = 0;
  /// The cells that have left the lowest bucket. They count in `in_ring_` until it is empty.
  std::size_t head_ = 0;
  std::size_t in_ring_ = 0;
  std::vector<Entry> outside_;
  /// Whether the front is in the heap, below the ring.
  bool is_behind_ = false;
  std::size_t taken_behind_ = 0;
};

}  // namespace navbench::detail
