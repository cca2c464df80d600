// The evidence against which partial paths, and searches for several goals, are judged.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "navbench/experiment/judge.hpp"

namespace navbench::detail {

/// Empty if the point is outside the map.
std::optional<Cell> cell_holding(const Problem& problem, Position point);

/// Names a cell that can be reached from `start`, and is nearer to one of the goals on the map than
/// `end` is to any. Empty if there is none. It asks only the validator.
std::string nearness_fault(const Problem& problem, const Reachability& reaches, Cell start,
                           std::span<const Cell> goals, Cell end);

/// Searches for each goal that might be the cheapest, on its own, and gives the best legal path.
/// With `in_steps`, that is the one with the fewest steps.
std::optional<Witness> best_single_goal(const Problem& problem, const Reachability& reaches,
                                        Cell start, std::span<const Cell> goals, bool in_steps);

}  // namespace navbench::detail
