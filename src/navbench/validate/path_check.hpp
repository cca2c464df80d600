// Whether a path is legal, and what it costs. This shares no code with the searches: it asks a
// world only whether a cell is free, what its letter is, and how near a wall comes.
#pragma once

#include <string>

#include "navbench/validate/validator.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// What is wrong with a path's ends, or with a point on its own. Empty if nothing is.
std::string point_fault(const World& world, Ends ends, const Path& path);

/// Checks that `path` leads from the query's start to its goal under `rules`.
PathCheck check_path(const World& world, const Rules& rules, Query query, const Path& path);

}  // namespace navbench::detail
