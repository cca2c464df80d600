#include "navbench/domain/cells/whole_factors.hpp"

#include "navbench/world/cost_model.hpp"

namespace navbench::detail {

std::optional<WholeFactors> WholeFactors::find(const World& world, const Rules& rules) {
  constexpr int max_number = 1000;
  constexpr int max_ratio = 100;
  if (world.dimensions() != 2 || !rules.terrain.has_factors()) return std::nullopt;
  Rules others = rules;
  others.terrain = Terrain();
  if (others.has_costs()) return std::nullopt;

  const std::string letters = free_letters(world, rules.terrain);
  for (int scale = 1; scale <= max_number && !letters.empty(); ++scale) {
    WholeFactors whole;
    whole.scale_ = scale;
    whole.least_ = max_number;
    const bool fits = std::ranges::all_of(letters, [&](char letter) {
      const double scaled = rules.terrain.factor(letter) * scale;
      if (scaled > max_number || std::abs(scaled - std::round(scaled)) > 1e-12) return false;
      const auto number = static_cast<std::uint16_t>(std::lround(scaled));
      whole.numbers_[static_cast<unsigned char>(letter)] = number;
      whole.least_ = std::min<int>(whole.least_, number);
      whole.most_ = std::max<int>(whole.most_, number);
      return true;
    });
    if (fits && whole.most_ <= max_ratio * whole.least_) return whole;
  }
  return std::nullopt;
}

StepCosts WholeFactors::at(int number) {
  StepCosts costs = StepCosts::in(2);
  for (std::int64_t& cost : costs.by_axes) cost *= std::int64_t{2} * number;
  return costs;
}

}  // namespace navbench::detail
