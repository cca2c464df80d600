// Smoothing a path: dropping points, taking shortcuts, and fitting curves that stay clear.
#pragma once

#include "navbench/core/query.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/world/cost_model.hpp"
#include "navbench/world/sight.hpp"

namespace navbench::detail {

/// The same line, with only its ends and its turns.
Path without_collinear(const Path& path);

/// `path` must be legal. Whatever takes the place of a part of it is clear. A shortcut is no dearer
/// than that part, and a curve no dearer for each unit of length. `prices` is null without costs.
Path smoothed(const Path& path, Smoothing smoothing, const Sight& sight, const CostModel* prices);

}  // namespace navbench::detail
