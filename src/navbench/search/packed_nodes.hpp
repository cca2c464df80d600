// Node records of one word, for spaces with integer costs whose links are move numbers.
//
// Records are not cleared between searches, and carry no generation. Each search counts its costs
// from an origin so far below the last one's that every old record looks dearer than any new route.
// One comparison then asks both "is it unseen?" and "is this route cheaper?".
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "navbench/core/prefetch.hpp"

namespace navbench::detail {

class PackedRecord {
 public:
  static constexpr int link_bits = 5;
  static constexpr int cost_shift = link_bits + 1;
  static constexpr std::int64_t max_cost = INT64_MAX >> cost_shift;

  std::int64_t cost() const { return bits_ >> cost_shift; }
  unsigned link() const { return static_cast<unsigned>(bits_ & link_mask); }
  bool is_open_by(unsigned link) const {
    return (bits_ & (open_flag | link_mask)) == (open_flag | link);
  }

  /// Tells a route from any other of nearly its cost, and holds its link.
  std::uint32_t stamp() const { return static_cast<std::uint32_t>(bits_); }
  static unsigned link_in(std::uint32_t stamp) { return stamp & link_mask; }
  /// The closed record of this route and one more step.
  PackedRecord after(std::int64_t step, unsigned link) const {
    PackedRecord next;
    next.bits_ = (bits_ & ~(open_flag | link_mask)) + (step << cost_shift | link);
    return next;
  }
  bool is_cheaper_than(PackedRecord other) const {
    return (bits_ | open_flag | link_mask) < other.bits_;
  }

  void open(std::int64_t cost, unsigned link) { bits_ = cost << cost_shift | open_flag | link; }
  void close() { bits_ &= ~open_flag; }
  void close(std::int64_t cost) { bits_ = cost << cost_shift | (bits_ & link_mask); }

 private:
  static constexpr std::int64_t open_flag = 1 << link_bits;
  static constexpr std::int64_t link_mask = open_flag - 1;

  std::int64_t bits_ = max_cost << cost_shift;
};

/// Hands out the origins.
class FallingOrigin {
 public:
  /// No route may cost more than `cost_bound`.
  explicit FallingOrigin(std::int64_t cost_bound)
      : gap_((cost_bound / alignment + 1) * alignment) {}

  /// Calls `clear_records` on the rare occasion that the range is used up.
  template <class Clear>
  std::int64_t next(Clear clear_records) {
    if (origin_ < gap_) {
      clear_records();
      origin_ = highest;
    }
    return origin_ -= gap_;
  }

 private:
  /// Every origin is on a bucket's boundary, so no search's order depends on those before it.
  static constexpr std::int64_t alignment = std::int64_t{1} << 32;
  static constexpr std::int64_t highest = PackedRecord::max_cost / alignment * alignment;

  std::int64_t gap_;
  std::int64_t origin_ = highest;
};

/// A record for each of the nodes 0 to `count` - 1. `Record` is a PackedRecord, or adds to one.
template <class Record>
class BasicPackedNodes {
 public:
  BasicPackedNodes(std::size_t count, std::int64_t cost_bound)
      : records_(count), origin_(cost_bound) {}

  std::int64_t reset() {
    return origin_.next([this] { std::fill(records_.begin(), records_.end(), Record{}); });
  }
  void grow_to(std::size_t count) { records_.resize(std::max(count, records_.size())); }
  Record& operator[](std::size_t node) { return records_[node]; }
  void prefetch(std::size_t node) const { detail::prefetch(records_.data(), node); }
  std::size_t bytes() const { return records_.size() * sizeof(Record); }

 private:
  std::vector<Record> records_;
  FallingOrigin origin_;
};

using PackedNodes = BasicPackedNodes<PackedRecord>;

}  // namespace navbench::detail
