// A problem's costs as 64-bit whole numbers, which the fast kernels and Boost's twins share.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "navbench/domain/cells/moves.hpp"
#include "navbench/world/cost_model.hpp"

namespace navbench::detail {

/// A straight step on the cheapest ground costs a multiple of that of plain voxels, so roots stay
/// as good as they are there. The multiple is as large as leaves room for a long path of the most
/// expensive steps, and any other amount is rounded to under 2e-7 of that step.
class NarrowCosts {
 public:
  /// Empty if there is a cost function, whose values are unknown, or if the amounts differ too much
  /// for 64 bits.
  static std::optional<NarrowCosts> find(const World& world, const Rules& rules);

  /// What a cost of 1 comes to.
  double unit() const { return unit_; }
  std::int64_t of(double amount) const { return std::llround(amount * unit_); }
  /// What multiplies the sum of the factors at a move's two ends.
  double weight(Cell offset) const {
    return weights_[std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z) - 1];
  }
  static std::int64_t step(double weight, double factor, double other_factor) {
    return static_cast<std::int64_t>((factor + other_factor) * weight);
  }
  std::int64_t turn(Cell heading, Cell next) const {
    return of(turn_cost_ * degrees_between(centre_of(heading), centre_of(next)) / 90);
  }

  bool has_turns() const { return turn_cost_ > 0; }

  /// The moves on the cheapest ground.
  StepCosts cheapest() const { return on(factors_.least); }
  /// No step costs more, with any turn and entry cost, but without obstacles.
  std::int64_t dearest_step() const { return on(factors_.most).dearest() + of(surcharge_); }
  FactorRange factors() const { return factors_; }
  /// Whether the changes have brought in no factor outside `factors`.
  bool holds_after(const World& world, const Rules& rules, Changes changes) const;

 private:
  NarrowCosts(const World& world, const Rules& rules);

  void scale_to(double straight_step);
  StepCosts on(double factor) const;

  int dimensions_;
  FactorRange factors_;
  double turn_cost_;
  /// The most that turning and entering add to a step.
  double surcharge_;
  double unit_ = 0;
  std::array<double, 3> weights_{};
};

}  // namespace navbench::detail
