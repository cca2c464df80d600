#include "navbench/algorithms/replanning/tolls.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>

namespace navbench::detail {
namespace {

/// Those that are in one list more often than in the other.
std::vector<Obstacle> unmatched(std::vector<Obstacle> before, std::vector<Obstacle> after) {
  const auto is_less = [](const Obstacle& a, const Obstacle& b) {
    return std::tie(a.at.x, a.at.y, a.at.z, a.radius) < std::tie(b.at.x, b.at.y, b.at.z, b.radius);
  };
  std::ranges::sort(before, is_less);
  std::ranges::sort(after, is_less);
  std::vector<Obstacle> rest;
  std::ranges::set_symmetric_difference(before, after, std::back_inserter(rest), is_less);
  return rest;
}

/// It holds every cell of the map that the obstacle reaches.
Box box_round(const Obstacle& obstacle, Extent extent) {
  const auto corner = [&](double offset) {
    const auto along = [offset](double at, int size) {
      return static_cast<int>(std::lround(std::clamp<double>(at + offset, -1, size)));
    };
    return Cell{along(obstacle.at.x, extent.width), along(obstacle.at.y, extent.height),
                along(obstacle.at.z, extent.depth)};
  };
  return {corner(-obstacle.reach()), corner(obstacle.reach())};
}

}  // namespace

RuleTolls::RuleTolls(const ReplanningMap& map, const Rules& rules)
    : grid_(map.world.grid()),
      extent_(map.world.extent()),
      least_half_{half_step(map.least_factor, 0), half_step(map.least_factor, 1),
                  half_step(map.least_factor, 2)},
      array_(rules.cost_array),
      obstacles_({}, extent_),
      penalty_(to_wide(rules.avoid_cost)) {
  for (unsigned code = 0; code < factors_.size(); ++code) {
    factors_[code] = rules.terrain.factor(static_cast<char>(code));
  }
  for (const auto& [letter, cost] : rules.entry_costs) {
    entry_costs_[static_cast<unsigned char>(letter)] = to_wide(cost);
  }
}

void RuleTolls::take_obstacles(const CostModel* prices, std::vector<Box>& changes) {
  if (prices->obstacles() == obstacles_.all()) return;
  for (const Obstacle& obstacle : unmatched(obstacles_.all(), prices->obstacles())) {
    changes.push_back(box_round(obstacle, extent_));
  }
  obstacles_ = prices->obstacle_index();
}

}  // namespace navbench::detail
