// Bounds on a set of cells, along the axes and along the diagonals. The regions that one jump leads
// to have borders of both kinds, so these fit them far better than rectangles do.
#pragma once

#include <bit>
#include <cstdint>

#include "navbench/core/compiler.hpp"

namespace navbench::detail {

class Octagon {
 public:
  /// Of a map, so that the sum of two coordinates fits.
  static constexpr int max_side = 1 << 14;

  /// Holds no cell.
  Octagon() = default;
  /// Holds one.
  Octagon(int x, int y) {
    const Reach across{1, -1, 0, 0, 1, -1, 1, -1};
    const Reach down{0, 0, 1, -1, 1, -1, -1, 1};
    reach_ = across * static_cast<std::int16_t>(x) + down * static_cast<std::int16_t>(y);
  }

  bool is_empty() const { return reach_[0] == INT16_MIN; }

  void add(const Octagon& other) {
    reach_ = NAVBENCH_SELECT(reach_ > other.reach_, reach_, other.reach_);
  }

  bool holds(const Octagon& other) const {
    const auto beyond = std::bit_cast<Long2>(other.reach_ > reach_);
    return (beyond[0] | beyond[1]) == 0;
  }

 private:
  using Reach = Short8;

  /// How far the cells go in each of the eight directions.
  Reach reach_ = Reach{} + INT16_MIN;
};

}  // namespace navbench::detail
