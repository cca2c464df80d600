// Measures of a path's shape.
#pragma once

#include "navbench/core/query.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// `path` must be legal under the rules.
Quality measure_quality(const World& world, const Rules& rules, const Path& path);

}  // namespace navbench::detail
