// A dynamic scenario from a seed: doors that open and shut on a map, and obstacles that drift.
#pragma once

#include <cstdint>
#include <optional>

#include "navbench/core/progress.hpp"
#include "navbench/experiment/replay.hpp"

namespace navbench::detail {

struct ReplayRecipe {
  static constexpr int max_count = 100'000;
  static constexpr int max_door_reach = 32;

  /// At each step one door in four opens or shuts, and each mover goes one cell. By default
  /// there are 8 of each.
  std::optional<int> doors{};
  std::optional<int> movers{};
  /// Their side, where the map has room. By default 3 cells or 8 voxels.
  std::optional<int> mover_size{};
  /// By default 50 on a grid and 10 in voxels.
  std::optional<int> steps{};
  /// Unrelated ones at each step. By default 4 on a grid and 2 in voxels, or none if there are
  /// agents.
  std::optional<int> queries{};
  /// Each keeps its goal, and at each step asks the way and walks a little of it.
  std::optional<int> agents{};
  std::optional<std::uint64_t> seed{};
  /// How far a door reaches from its middle, where the walls allow. By default it is one cell.
  std::optional<int> door_reach{};
};

/// The queries join cells where the rules' agent can be, and may be unreachable. Their references
/// come from a search that is prepared afresh for each version, so they owe nothing to any update.
/// Throws InputError.
Replay generate_replay(const std::string& name, const World& world, const Rules& rules,
                       const ReplayRecipe& recipe, const Limits& limits = {},
                       const ProgressCallback& on_progress = ignore_progress);

/// For an agent with no body.
inline Replay generate_replay(const std::string& name, const World& world, const Terrain& terrain,
                              const ReplayRecipe& recipe, const Limits& limits) {
  return generate_replay(name, world, Rules{.terrain = terrain}, recipe, limits);
}

/// Up to `count` boxes of free cells, each across a narrow passage. Throws InputError.
std::vector<Box> place_doors(const World& world, const Rules& rules, int count, int reach,
                             std::uint64_t seed);

/// Blocks `box`, or gives it the cells that it has in `map`, where they are all free.
Change shut_or_open(const World& map, Box box, bool shut);

}  // namespace navbench::detail
