// What obstacles mean for each cell of a grid, in one look-up by the cell's number. See stride.hpp.
//
// Where small obstacles crowd the map, each cell has a mark of its own, which counts those that
// reach it. Otherwise cells share marks, which say only that one may be near. Either way the size
// follows the number of obstacles, and not the map.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "navbench/core/costs.hpp"

namespace navbench::detail {

class ObstacleMarks {
 public:
  /// An obstacle, and the cells within one of its reach.
  struct Placed {
    Obstacle obstacle;
    Box box;
  };
  /// The mark of a cell whose neighbours may have other counts has this bit too.
  static constexpr std::uint8_t at_a_rim = 64;

  ObstacleMarks() = default;
  ObstacleMarks(std::span<const Placed> obstacles, Extent map);

  bool has_counts() const { return shift_ == 0; }
  /// It is 0 only if no obstacle reaches the cell or a neighbour.
  std::uint8_t mark(std::uint32_t number) const { return marks_[number >> shift_ & mask_]; }
  /// This needs `has_counts`.
  int count(std::uint32_t number) const { return marks_[number] & (at_a_rim - 1); }

 private:
  /// Returns false if a count would not fit.
  bool count_in(const Placed& placed, std::uint32_t stride);
  void share_in(Box box, std::uint32_t stride);

  std::vector<std::uint8_t> marks_;
  int shift_ = 0;
  std::uint32_t mask_ = UINT32_MAX;
};

}  // namespace navbench::detail
