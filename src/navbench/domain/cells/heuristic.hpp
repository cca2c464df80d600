// Estimates of the cost between two cells. Our searches and Boost's use the same ones.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "navbench/core/compiler.hpp"
#include "navbench/core/geometry.hpp"
#include "navbench/core/rules.hpp"

namespace navbench::detail {

enum class HeuristicKind : std::uint8_t { octile, euclidean, manhattan, chebyshev, zero };

/// The one that is exact in open space. The rules are resolved, so only those of a graph have no
/// moves.
inline HeuristicKind default_heuristic(const Rules& rules) {
  if (rules.moves == 0) return HeuristicKind::euclidean;
  return rules.has_diagonals() ? HeuristicKind::octile : HeuristicKind::manhattan;
}

template <class Cost>
class BasicHeuristic {
 public:
  /// `step` holds the cost of a move along one, two and three axes. Integers round down, so the
  /// estimate is at most `weight` times the metric.
  BasicHeuristic(HeuristicKind metric, double weight, const std::array<Cost, 3>& step) {
    const auto weighted = [weight](Cost cost) {
      return static_cast<Cost>(weight * static_cast<double>(cost));
    };
    if (metric == HeuristicKind::zero) return;
    longest_ = weighted(step[0]);
    if (metric == HeuristicKind::manhattan) middle_ = shortest_ = longest_;
    if (metric == HeuristicKind::octile) {
      middle_ = weighted(step[1] - step[0]);
      shortest_ = weighted(step[2] - step[1]);
    }
    if (metric == HeuristicKind::euclidean) {
      // A hair under, because an integer diagonal may be a hair cheaper than its true length.
      euclidean_ = weight * static_cast<double>(step[0]) * (1 - 1e-9);
    }
  }

  /// Every metric but the Euclidean is a weighted sum of the longest, middle and shortest of the
  /// distances along the axes.
  template <int dimensions>
  Cost linear(Cell offset) const {
    const int x = std::abs(offset.x);
    const int y = std::abs(offset.y);
    const int high = std::max(x, y);
    const int low = x + y - high;
    if constexpr (dimensions == 2) return longest_ * high + middle_ * low;
    const int z = std::abs(offset.z);
    const int most = std::max(high, z);
    const int least = std::min(low, z);
    return longest_ * most + middle_ * (x + y + z - most - least) + shortest_ * least;
  }

  template <int dimensions>
  NAVBENCH_ALWAYS_INLINE Cost estimate(Cell offset) const {
    if (euclidean_ == 0) return linear<dimensions>(offset);
    const Position d = centre_of({offset.x, offset.y, dimensions == 3 ? offset.z : 0});
    return static_cast<Cost>(euclidean_ * std::sqrt(d.x * d.x + d.y * d.y + d.z * d.z));
  }

 private:
  Cost longest_ = 0;
  Cost middle_ = 0;
  Cost shortest_ = 0;
  double euclidean_ = 0;
};

using Heuristic = BasicHeuristic<std::int64_t>;

}  // namespace navbench::detail
