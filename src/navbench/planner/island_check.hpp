// The island pre-check: a Planner around any other, which answers an unreachable query without a
// search.
#pragma once

#include <memory>

#include "navbench/planner/planner.hpp"

namespace navbench::detail {

std::unique_ptr<Planner> with_island_check(std::unique_ptr<Planner> inner, IslandCheck check);

}  // namespace navbench::detail
