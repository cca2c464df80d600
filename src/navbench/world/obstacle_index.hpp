// Obstacles sorted into bins, so that those far from a step add nothing to the time to price it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "navbench/core/costs.hpp"
#include "navbench/world/obstacle_marks.hpp"

namespace navbench::detail {

/// Its size follows the number of obstacles, and not the map, so it can be made for each query.
class ObstacleIndex {
 public:
  ObstacleIndex(std::vector<Obstacle> obstacles, Extent extent);

  const std::vector<Obstacle>& all() const { return obstacles_; }

  /// For a grid that has obstacles.
  const ObstacleMarks& marks() const { return marks_; }

  /// Quicker than `near`, and with few obstacles rarely true where that has none that matters.
  bool may_be_near(Cell voxel) const {
    return (slabs_[0][slab(voxel.x)] & slabs_[1][slab(voxel.y)] & slabs_[2][slab(voxel.z)]) != 0;
  }

  /// The places in `all` of the obstacles that may reach a part of `cell`, or the centre of a
  /// neighbour.
  std::span<const std::uint32_t> near(Cell cell) const {
    const Cell bin = bin_of(cell);
    if (!bins_.contains(bin)) return {};
    const std::size_t at = place(bin);
    return {members_.data() + first_[at], members_.data() + first_[at + 1]};
  }

 private:
  static constexpr unsigned slab_count = 256;
  static unsigned slab(int coordinate) {
    return static_cast<unsigned>(coordinate) / 4 % slab_count;
  }

  void mark_slabs(std::uint32_t obstacle, Box box);
  Cell bin_of(Cell cell) const {
    const Cell offset = cell - corner_;
    return {offset.x >> shift_, offset.y >> shift_, offset.z >> shift_};
  }
  std::size_t place(Cell bin) const {
    return (static_cast<std::size_t>(bin.z) * bins_.height + bin.y) * bins_.width + bin.x;
  }

  std::vector<Obstacle> obstacles_;
  ObstacleMarks marks_;
  /// By an axis and a slab across it: a bit for each obstacle that is near. Many share a bit.
  std::array<std::array<std::uint32_t, slab_count>, 3> slabs_{};
  Cell corner_;
  /// A bin's side is two to this power.
  int shift_ = 2;
  Extent bins_;
  std::vector<std::size_t> first_;
  std::vector<std::uint32_t> members_;
};

}  // namespace navbench::detail
