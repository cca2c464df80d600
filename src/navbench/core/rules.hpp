// Everything besides the map and the endpoints that can change an answer.
#pragma once

#include <cstdint>
#include <optional>

#include "navbench/core/costs.hpp"
#include "navbench/core/query.hpp"
#include "navbench/core/terrain.hpp"

namespace navbench {

/// When one search gives up. By default only lack of memory stops it.
struct Budget {
  std::optional<std::uint64_t> max_expanded{};
  std::optional<double> timeout_ms{};
  /// Of a search's scratch memory, in MB. By default it is half of the machine's memory.
  std::optional<double> max_memory_mb{};

  friend bool operator==(const Budget&, const Budget&) = default;
};

enum class Smoothing : std::uint8_t { none, collinear, shortcut, bezier, catmull_rom };

/// "none", "collinear", "shortcut", "bezier" or "catmull-rom".
std::string_view to_string(Smoothing smoothing);
/// Throws InputError.
Smoothing parse_smoothing(std::string_view name);

/// What a replay does when the world changes.
enum class UpdateMode : std::uint8_t {
  /// Brings the algorithm's structure up to date.
  dynamic,
  /// Nothing. Its name is "static".
  never,
  /// Leaves the structure, and prices the steps that are no longer legal.
  modifiers,
};

/// "dynamic", "static" or "modifiers".
std::string_view to_string(UpdateMode mode);
/// Throws InputError.
UpdateMode parse_update_mode(std::string_view name);

/// Which point of its cell an endpoint on a grid stands for.
enum class Endpoints : std::uint8_t {
  centres,
  /// The top left corner. Where two blocked cells touch there, it belongs to its own cell alone.
  corners,
};

/// "centres" or "corners".
std::string_view to_string(Endpoints endpoints);
/// Throws InputError.
Endpoints parse_endpoints(std::string_view name);

struct Rules {
  /// 4 or 8 on a grid, 6 or 26 in voxels. 0 stands for the larger.
  int moves = 0;
  /// Off: every cell of the box that a move spans must be free. On: only its two ends.
  bool cut_corners = false;
  Terrain terrain{};
  Budget budget{};
  /// A blocked or outside endpoint moves to the nearest free cell within this distance.
  double snap_radius = 0;

  CostArray cost_array{};
  EntryCosts entry_costs{};
  /// A step costs `avoid_cost` more for each of these that reaches the cell where it ends.
  std::vector<Obstacle> obstacles{};
  double avoid_cost = Obstacle::default_cost;
  ExtraCost extra_cost{};
  /// For each 90 degrees of heading change, in proportion.
  double turn_cost = 0;
  /// The agent's body keeps this far from blocked cells and the map's edge.
  double radius = 0;
  /// It changes the path, but not the search or its cost.
  Smoothing smoothing = Smoothing::none;
  /// Only a replay heeds it.
  UpdateMode update = UpdateMode::dynamic;
  /// The cells that a box-shaped agent covers. Its position is the lowest of them.
  Extent footprint{1, 1, 1};
  /// A search that does not reach its goal gives a path to the nearest cell that it did reach.
  bool partial = false;
  Endpoints endpoints = Endpoints::centres;

  /// Of the worlds that resolved rules suit.
  int dimensions() const { return moves == 6 || moves == 26 ? 3 : 2; }
  bool has_diagonals() const { return moves != 4 && moves != 6; }
  bool has_footprint() const { return footprint != Extent{1, 1, 1}; }
  /// Whether the agent is larger than a point.
  bool has_body() const { return radius > 0 || has_footprint(); }
  /// Whether a path may cost anything but its length.
  bool has_costs() const {
    return terrain.has_factors() || cost_array.is_set() || !entry_costs.empty() ||
           !obstacles.empty() || extra_cost.is_set() || turn_cost > 0;
  }

  friend bool operator==(const Rules&, const Rules&) = default;
};

/// `rules` with `moves` filled in. Throws InputError if they do not suit that many dimensions.
Rules resolved(Rules rules, int dimensions);

/// Where a path for this query begins and ends.
Ends ends_of(const Query& query, const Rules& rules);

}  // namespace navbench
