// Terrain as Detour takes it: each cell is in one of a few areas, and each area has a factor.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "navbench/planner/planner.hpp"

namespace navbench::detail {

/// There is one area for each factor that a free cell has.
class Areas {
 public:
  /// Detour has 64 areas, and Recast keeps 0 for what is blocked.
  static constexpr std::size_t max_factors = 63;

  /// It stops counting at one more than `max_factors`.
  explicit Areas(Problem problem);

  const Problem& problem() const { return problem_; }
  /// In order, and never empty.
  const std::vector<double>& factors() const { return factors_; }

  /// From 1. A cell that is not free counts as the cheapest terrain.
  unsigned char of(Cell cell) const;
  /// Over the least factor, since Detour's heuristic assumes that none is below 1.
  double scaled(double cost) const { return cost / factors_.front(); }

  /// Those of `next`, which differs from this problem only in `boxes`. These do not overlap.
  Areas after(Problem next, Changes boxes) const;

 private:
  void count(Box box, int sign);
  void list_factors();

  Problem problem_;
  /// The free cells by their factor, which tells when an edit takes the last of one away.
  std::map<double, std::int64_t> cells_;
  std::vector<double> factors_;
};

}  // namespace navbench::detail
