// A level's floors in groups that can be walked between, and which of those are places to play in.
#pragma once

#include <array>

#include "navbench/world/floors.hpp"

namespace navbench::detail {

/// In cells, the lower first.
using Heights = std::array<double, 2>;

inline bool is_within(Floor floor, Heights heights) {
  return floor.high >= heights[0] && floor.low <= heights[1];
}

/// It must not outlive its floors or the level that they are of.
class Grounds {
 public:
  Grounds(const Floors& floors, const Level& level, Heights heights = {-INFINITY, INFINITY});

  /// How many floors its ground has. It is 0 outside the heights, on a roof, and inside a solid
  /// that would otherwise be the largest ground.
  std::uint32_t weight_of(const Floor& floor) const { return sizes_[ground_of(floor)]; }

 private:
  /// A ground goes by the index of one of its floors.
  using Ground = std::uint32_t;

  Ground ground_of(const Floor& floor) const { return grounds_[&floor - floors_->all.data()]; }
  void join_floors(Heights heights);
  bool drop_roofs();
  void drop_inside_of_solid();
  bool is_solid(std::span<const Position> in_cells);

  const Floors* floors_;
  const Level* level_;
  /// By floor.
  std::vector<Ground> grounds_;
  /// By ground.
  std::vector<std::uint32_t> sizes_;
  /// Each test for a solid reads the whole mesh.
  int tests_left_ = 64;
};

}  // namespace navbench::detail
