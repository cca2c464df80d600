// Measures of a path's shape.
#pragma once

#include <span>

#include "navbench/core/query.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// Adds the turns at `points`, of which no two in a row are the same.
Quality with_turns(Quality quality, std::span<const Position> points);

/// `path` must be legal under the rules.
Quality measure_quality(const World& world, const Rules& rules, const Path& path);

}  // namespace navbench::detail
