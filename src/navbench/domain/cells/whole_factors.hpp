// Terrain factors as small whole numbers, which keep a grid search's costs narrow.
#pragma once

#include <array>
#include <optional>

#include "navbench/domain/cells/heuristic.hpp"
#include "navbench/domain/cells/moves.hpp"

namespace navbench::detail {

/// A move costs its StepCosts times the sum of the numbers of its two ends.
class WholeFactors {
 public:
  /// Empty unless the world is a grid, factors by letter are the only costs, and one scale makes
  /// those on the map whole, small, and near enough to each other for a ring of buckets.
  static std::optional<WholeFactors> find(const World& world, const Rules& rules);

  int of(char letter) const { return numbers_[static_cast<unsigned char>(letter)]; }
  /// The cost of a straight step at a factor of 1.
  std::int64_t unit() const { return StepCosts::in(2).straight() * 2 * scale_; }
  /// The costs of moves on the cheapest terrain, and on the dearest.
  StepCosts cheapest() const { return at(least_); }
  StepCosts dearest() const { return at(most_); }

 private:
  static StepCosts at(int number);

  std::array<std::uint16_t, 256> numbers_{};
  int scale_ = 1;
  int least_ = 0;
  int most_ = 0;
};

}  // namespace navbench::detail
