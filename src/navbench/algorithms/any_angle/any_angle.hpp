// What the searches for the shortest path in any direction have in common with their Boost twin.
#pragma once

#include <string>

#include "navbench/planner/algorithm.hpp"

namespace navbench::detail::any_angle {

/// Fills in the worlds, rules and refusals.
Algorithm shortest_path(Algorithm algorithm);

Refusal slow_to_prepare(const Problem& problem);

OptionSpec max_mb_option(std::string help, std::string usual);

}  // namespace navbench::detail::any_angle
