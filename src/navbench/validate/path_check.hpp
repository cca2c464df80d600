// Whether a path is legal, and what it costs. This shares no code with the searches: it asks a
// world only whether a cell is free, what its letter is, and how near a wall comes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "navbench/core/query.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

struct PathCheck {
  /// The first rule that the path breaks, as a phrase that follows "the path". Empty if none.
  std::string fault{};
  double cost = 0;
  /// The number of grid moves. Free segments have none.
  std::optional<std::uint64_t> steps{};
  /// The steps that end within an obstacle's reach, or the length there, summed over obstacles.
  double exposure = 0;

  bool is_legal() const { return fault.empty(); }
};

/// What is wrong with a path's ends, or with a point on its own. Empty if nothing is.
std::string point_fault(const World& world, Query query, const Path& path);

/// Checks that `path` leads from the query's start to its goal under `rules`.
PathCheck check_path(const World& world, const Rules& rules, Query query, const Path& path);

}  // namespace navbench::detail
