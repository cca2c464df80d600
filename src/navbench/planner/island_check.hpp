// The island pre-check: a Planner around any other, which answers an unreachable query without a
// search.
#pragma once

#include <functional>
#include <memory>

#include "navbench/planner/planner.hpp"

namespace navbench::detail {

struct IslandCheck {
  /// Whether a path may join the endpoints, which are free cells.
  std::function<bool(Query)> connected;
  Preparation preparation;
  /// If set, gives the check for a later version.
  std::function<IslandCheck(const Problem& next, Changes changes)> update{};
};

/// Labels the world's islands, which then follow its edits.
IslandCheck label_islands(const Problem& problem);

std::unique_ptr<Planner> with_island_check(std::unique_ptr<Planner> inner, IslandCheck check);

}  // namespace navbench::detail
