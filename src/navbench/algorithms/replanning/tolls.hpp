// What steps cost in a search that runs backwards, and so prices all the steps into one cell.
//
// Costs are integers, and each part of a step is rounded by itself. So no surcharge blurs the steps
// beside it, and a repair can tell by equality which cells relied on another.
#pragma once

#include <array>
#include <numbers>
#include <vector>

#include "navbench/algorithms/replanning/replanning_map.hpp"
#include "navbench/domain/cells/priced_space.hpp"

namespace navbench::detail {

/// A step costs its length. A `slant` is the number of axes that a step moves along, less one.
class LengthTolls {
 public:
  using Cost = std::int64_t;
  /// It holds the cost of any route on a grid that suits FlatGoalCosts.
  using OnFlatGrid = std::uint32_t;
  /// Most steps cost at most this many times the least. The keys of dearer ones wait in a heap.
  static constexpr int usual_spread = 1;

  struct Entrance {
    /// By slant: no step into the cell costs less.
    std::array<Cost, 3> least;
  };

  LengthTolls(const ReplanningMap& map, const Rules& /*rules*/)
      : lengths_(StepCosts::in(map.world.dimensions())) {}

  static void follow(const ReplanningMap& /*map*/) {}
  static void take_obstacles(const CostModel* /*prices*/, std::vector<Box>& /*changes*/) {}

  /// The cost that a trace shows as 1.
  double unit() const { return static_cast<double>(lengths_.straight()); }
  /// By slant: no step on the map costs less.
  std::array<Cost, 3> least() const { return lengths_.by_axes; }

  Entrance into(Cell /*to*/) const { return {least()}; }
  static Cost step(Cell /*from*/, const Entrance& to, unsigned slant) { return to.least[slant]; }

 private:
  StepCosts lengths_;
};

/// The same under terrain factors, a cost array, entry costs and obstacles. Cells must be free.
class RuleTolls {
 public:
  using Cost = WideCost;
  using OnFlatGrid = Cost;
  static constexpr int usual_spread = 8;

  struct Entrance {
    std::array<Cost, 3> least;
    char letter;
  };

  RuleTolls(const ReplanningMap& map, const Rules& rules);

  void follow(const ReplanningMap& map) { grid_ = map.world.grid(); }
  /// Prices the obstacles of `prices` from now on. Adds boxes round those that came or went.
  void take_obstacles(const CostModel* prices, std::vector<Box>& changes);

  static double unit() { return wide_unit; }
  std::array<Cost, 3> least() const {
    return {2 * least_half_[0], 2 * least_half_[1], 2 * least_half_[2]};
  }

  Entrance into(Cell to) const {
    Cost penalties = 0;
    for (const std::uint32_t place : obstacles_.near(to)) {
      if (obstacles_.all()[place].reaches(to)) penalties += penalty_;
    }
    const char letter = letter_of(to);
    const double factor = factor_of(to, letter);
    const auto least = [&](unsigned slant) {
      return penalties + half_step(factor, slant) + least_half_[slant];
    };
    return {{least(0), least(1), grid_ != nullptr ? 0 : least(2)}, letter};
  }

  Cost step(Cell from, const Entrance& to, unsigned slant) const {
    const char letter = letter_of(from);
    return to.least[slant] - least_half_[slant] + half_step(factor_of(from, letter), slant) +
           (letter == to.letter ? 0 : entry_costs_[static_cast<unsigned char>(to.letter)]);
  }

 private:
  /// The part of a step that lies in one of its two cells.
  static Cost half_step(double factor, unsigned slant) {
    static constexpr std::array lengths{0.5, std::numbers::sqrt2 / 2, std::numbers::sqrt3 / 2};
    return to_wide(factor * lengths[slant]);
  }
  char letter_of(Cell cell) const {
    return grid_ != nullptr ? grid_->letter(cell) : Terrain::open_letter;
  }
  double factor_of(Cell cell, char letter) const {
    return factors_[static_cast<unsigned char>(letter)] * array_.at(cell);
  }

  /// Null among voxels.
  const Grid* grid_;
  Extent extent_;
  std::array<Cost, 3> least_half_;
  std::array<double, 256> factors_{};
  std::array<Cost, 256> entry_costs_{};
  CostArray array_;
  ObstacleIndex obstacles_;
  Cost penalty_;
};

}  // namespace navbench::detail
