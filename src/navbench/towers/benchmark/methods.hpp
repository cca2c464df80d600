// The ways of answering "may I build here?", and their comparison.
#pragma once

#include <string>
#include <vector>

#include "navbench/core/progress.hpp"
#include "navbench/towers.hpp"
#include "navbench/towers/benchmark/record.hpp"

namespace navbench::detail {

/// Ours is the first, and Boost's the last.
std::vector<std::string> tower_methods();

/// Throws InputError, with the nearest name for a mistyped method.
Towers make_towers(const World& world, const std::vector<Cell>& waypoints, const Rules& rules,
                   const std::string& method);

struct TowerTrial {
  std::vector<Cell> waypoints;
  Extent size{1, 1};
  std::vector<Cell> places{};
  /// Then find every forbidden position.
  bool all = false;
  /// A cell of each tower that is taken away after the placements, and before `all`.
  std::vector<Cell> removals{};
};

/// Each method answers all of the trial by itself. Throws InputError.
TowerRecord compare_tower_methods(const World& world, const std::string& map_name,
                                  const Rules& rules, const TowerTrial& trial,
                                  const std::vector<std::string>& methods,
                                  const ProgressCallback& progress = ignore_progress);

}  // namespace navbench::detail
