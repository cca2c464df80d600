// Which points lie near a place, in time that does not grow with the map or the crowd elsewhere.
// It is a hashed grid of buckets (Teschner and others, 2003), filled afresh each tick.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "navbench/sim/vectors.hpp"

namespace navbench::detail::sim {

class Neighbours {
 public:
  /// No question may reach farther than `reach`.
  Neighbours(double reach, int dimensions)
      : side_(std::max(2 * reach, 1.0)), is_flat_(dimensions == 2) {}

  /// Forgets all, and makes room for about `count`.
  void reset(std::size_t count) {
    entries_.clear();
    heads_.assign(std::bit_ceil(2 * count + 1), none);
  }

  void add(std::size_t id, Position at) {
    const Cell bucket = bucket_of(at);
    std::size_t& head = heads_[slot(bucket)];
    entries_.push_back({at, bucket, id, head});
    head = entries_.size() - 1;
  }

  /// Calls `visit(id, distance)` for each point within `radius`.
  template <class Visit>
  void near(Position at, double radius, Visit visit) const {
    const Position reach{radius, radius, is_flat_ ? 0 : radius};
    for_each_cell({bucket_of(at - reach), bucket_of(at + reach)}, [&](Cell bucket) {
      for (std::size_t i = heads_[slot(bucket)]; i != none; i = entries_[i].next) {
        if (entries_[i].bucket != bucket) continue;
        if (const double away = length(entries_[i].at - at); away <= radius) {
          visit(entries_[i].id, away);
        }
      }
    });
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;

  struct Entry {
    Position at;
    Cell bucket;
    std::size_t id;
    std::size_t next;
  };

  Cell bucket_of(Position at) const {
    const auto along = [this](double value) { return static_cast<int>(std::floor(value / side_)); };
    return {along(at.x), along(at.y), along(at.z)};
  }
  std::size_t slot(Cell bucket) const {
    const auto mixed = [](int value, std::uint32_t prime) {
      return static_cast<std::uint32_t>(value) * prime;
    };
    return (mixed(bucket.x, 73856093) ^ mixed(bucket.y, 19349663) ^ mixed(bucket.z, 83492791)) &
           (heads_.size() - 1);
  }

  double side_;
  bool is_flat_;
  std::vector<Entry> entries_;
  std::vector<std::size_t> heads_{none};
};

}  // namespace navbench::detail::sim
