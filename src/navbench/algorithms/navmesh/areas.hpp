// Costs as Detour takes them: each cell is in one of a few areas, and each area has a factor.
#pragma once

#include <optional>
#include <vector>

#include "navbench/planner/planner.hpp"
#include "navbench/world/obstacle_index.hpp"

namespace navbench::detail {

/// There is one area for each terrain factor, and another where an obstacle reaches that terrain.
class Areas {
 public:
  /// Detour has 64 areas, and Recast keeps 0 for what is blocked.
  static constexpr std::size_t max_factors = 31;

  /// The different factors of the map's cells, in order. It stops at one more than `max_factors`.
  static std::vector<double> factors_of(const Problem& problem);

  /// Refers to `problem`, which has no more than `max_factors`.
  explicit Areas(const Problem& problem);

  /// From 1. A cell that is not free counts as the cheapest terrain.
  unsigned char of(Cell cell) const;

  /// By area. None is below 1, which Detour's heuristic assumes.
  std::vector<float> costs() const;

 private:
  const Problem* problem_;
  std::vector<double> factors_;
  ObstacleIndex obstacles_;
};

}  // namespace navbench::detail
