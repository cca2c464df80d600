// What the flow field takes from D* Lite.
#pragma once

#include "navbench/domain/cells/heuristic.hpp"
#include "navbench/planner/algorithm.hpp"

namespace navbench::detail {

/// The rules of a search from the goal that is kept. A turn cost would need a cost for each
/// heading, and a user's function may change its answers without saying where.
inline Honours replanning_honours() {
  return {"costs", "cost_array", "entry_cost", "avoid", "radius", "footprint"};
}

/// `metric` is linear, and never overestimates.
std::unique_ptr<Planner> plan_dstar_lite(const Problem& problem, HeuristicKind metric);

}  // namespace navbench::detail
