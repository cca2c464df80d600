// What steps, segments and paths cost under the rules. The validator has a reckoning of its own.
#pragma once

#include <array>
#include <span>
#include <string>

#include "navbench/core/query.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/world/changes.hpp"
#include "navbench/world/obstacle_index.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// The penalty is kept apart, so that it does not round away the rest.
struct Price {
  double plain = 0;
  /// The steps that end within an obstacle's reach, or the length that lies there, summed over the
  /// obstacles.
  double exposure = 0;

  void operator+=(Price other) {
    plain += other.plain;
    exposure += other.exposure;
  }
};

/// The letters of the free cells, each once.
std::string free_letters(const World& world, const Terrain& terrain);

struct FactorRange {
  double least;
  double most;

  bool holds(FactorRange other) const { return least <= other.least && other.most <= most; }
};

/// Of the free cells in a box of the map, with letters and the cost array multiplied. If there are
/// none, any range holds it.
FactorRange factor_range(const World& world, const Rules& rules, Box box);
/// Of the whole map.
FactorRange factor_range(const World& world, const Rules& rules);

/// No free cell has a smaller factor, so a distance times this is an admissible estimate.
inline double least_factor(const World& world, const Rules& rules) {
  return factor_range(world, rules).least;
}

/// Whether a change has brought in a free cell whose factor is below `least`.
bool has_factor_below(double least, const World& world, const Rules& rules, Changes changes);

/// Every cell that it is asked about must be on the map. It throws what a user's function throws.
class CostModel {
 public:
  static constexpr int max_steps = 26;

  CostModel(World world, const Rules& rules);

  const std::vector<Obstacle>& obstacles() const { return obstacles_.all(); }
  const ObstacleIndex& obstacle_index() const { return obstacles_; }
  double avoid_cost() const { return avoid_cost_; }
  double total(Price price) const { return price.plain + price.exposure * avoid_cost_; }

  /// True only if every step among the cell and its neighbours costs its length times one factor.
  bool is_even_around(Cell cell) const;
  static bool is_never_even(const Rules& rules) {
    return rules.cost_array.is_set() || rules.extra_cost.is_set() || rules.turn_cost > 0;
  }

  /// Writes the price of the step to each of `to`, which are neighbours of `from`, less any turn.
  void of_steps(Cell from, std::span<const Cell> to, Price* prices) const;
  /// Of grid moves along one straight or diagonal line.
  Price of_stretch(Cell from, Cell to) const;
  Price of_segment(Position from, Position to) const;

  /// Sets `cost` and `through_obstacle` from the path of a result that was found.
  void settle(Result& result) const;

 private:
  struct Ground {
    double factor = 1;
    double entry_cost = 0;
    bool is_free = false;
  };

  const Ground& ground(char letter) const { return grounds_[static_cast<unsigned char>(letter)]; }

  World world_;
  std::array<Ground, 256> grounds_;
  CostArray array_;
  ExtraCost extra_;
  ObstacleIndex obstacles_;
  double avoid_cost_;
  double turn_cost_;
  bool is_uneven_;
  bool letters_differ_;
};

}  // namespace navbench::detail
