// Every cell's distances from a few landmarks.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "navbench/core/progress.hpp"
#include "navbench/domain/cells/grid_space.hpp"

namespace navbench::detail {

/// The landmarks all lie on the largest island, each as far as can be from those before it. On
/// other islands every distance is 0, and bounds nothing.
class LandmarkTable {
 public:
  /// A larger distance is stored as the largest, which keeps the bounds consistent.
  using Distance = std::int32_t;

  LandmarkTable(const World& world, const Rules& rules, const GridSpace& space, std::size_t count,
                const ProgressCallback& on_progress);

  std::int64_t lower_bound(GridSpace::Node a, GridSpace::Node b) const {
    const Distance* from_a = &distances_[a * count_];
    const Distance* from_b = &distances_[b * count_];
    Distance bound = 0;
    for (std::size_t i = 0; i < count_; ++i)
      bound = std::max(bound, std::abs(from_a[i] - from_b[i]));
    return bound;
  }

  std::size_t bytes() const { return distances_.size() * sizeof(Distance); }

 private:
  std::size_t count_;
  std::vector<Distance> distances_;
};

}  // namespace navbench::detail
