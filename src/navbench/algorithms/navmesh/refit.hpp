// Fitting a path that bends at the corners of cells to rules that Detour knows nothing of.
#pragma once

#include "navbench/planner/planner.hpp"
#include "navbench/world/cost_model.hpp"

namespace navbench::detail {

/// A body is known to fit only between the centres of the `passable` cells. So the path is moved to
/// the centres of the cells that it touches, and pulled tight again. `prices` may be null.
Path fitted_to_body(const Path& path, const Problem& passable, const CostModel* prices);

/// A stretch along the boundary of two rows is priced as if in the later one, though it may be
/// skirting dear terrain there. This bends it, by a hair, into the cheaper row that is free.
Path leaning_to_cheaper(const Path& path, const Problem& problem, const CostModel& prices);

}  // namespace navbench::detail
