#include "navbench/domain/cells/narrow_costs.hpp"

#include <algorithm>

#include "navbench/search/tiered_buckets.hpp"

namespace navbench::detail {
namespace {

constexpr StepCosts base = StepCosts::in(3);

double dearest_entry(const Rules& rules) {
  double most = 0;
  for (const auto& [letter, cost] : rules.entry_costs) most = std::max(most, cost);
  return most;
}

/// Whether every amount is a whole number of the cheapest straight steps, so that none is rounded.
bool is_whole(const Rules& rules, FactorRange factors) {
  const auto in_steps = [&](double amount) { return std::fmod(amount, factors.least) == 0; };
  return factors.least == factors.most && rules.turn_cost == 0 && rules.entry_costs.empty() &&
         in_steps(rules.avoid_cost);
}

}  // namespace

NarrowCosts::NarrowCosts(const World& world, const Rules& rules)
    : dimensions_(world.dimensions()),
      factors_(factor_range(world, rules)),
      turn_cost_(rules.turn_cost),
      surcharge_(2 * rules.turn_cost + dearest_entry(rules)) {}

std::optional<NarrowCosts> NarrowCosts::find(const World& world, const Rules& rules) {
  constexpr double finest = 256;
  constexpr double coarsest = 16;
  constexpr double steps_wanted = 4096;
  constexpr double steps_needed = 64;
  if (rules.extra_cost.is_set()) return std::nullopt;

  NarrowCosts costs(world, rules);
  const auto [least, most] = costs.factors_;
  const double dearest =
      2 * most + costs.surcharge_ + (rules.obstacles.empty() ? 0 : rules.avoid_cost);
  const double steps_that_fit =
      static_cast<double>(max_narrow_cost) / (dearest / least * base.straight());
  const double multiple =
      is_whole(rules, costs.factors_)
          ? 1
          : std::clamp(std::floor(steps_that_fit / steps_wanted), coarsest, finest);
  if (steps_that_fit / multiple < steps_needed) return std::nullopt;
  costs.scale_to(multiple * base.straight());
  return costs;
}

void NarrowCosts::scale_to(double straight_step) {
  unit_ = straight_step / factors_.least;
  for (std::size_t axes = 0; axes < weights_.size(); ++axes) {
    // A hair over, so that a product that should be whole is not cut down to the number below.
    weights_[axes] =
        unit_ / 2 * static_cast<double>(base.by_axes[axes]) / base.straight() * (1 + 0x1p-48);
  }
}

StepCosts NarrowCosts::on(double factor) const {
  StepCosts costs{};
  for (int axes = 0; axes < 3; ++axes) {
    costs.by_axes[axes] = step(weights_[std::min(axes, dimensions_ - 1)], factor, factor);
  }
  return costs;
}

bool NarrowCosts::holds_after(const World& world, const Rules& rules, Changes changes) const {
  bool holds = true;
  for_each_change(changes, world.extent(), 0,
                  [&](Box box) { holds &= factors_.holds(factor_range(world, rules, box)); });
  return holds;
}

}  // namespace navbench::detail
