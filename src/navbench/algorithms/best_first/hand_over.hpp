// The way out of a fast kernel, for a search whose costs pass its range.
#pragma once

#include "navbench/algorithms/best_first/search_plan.hpp"

namespace navbench::detail {

using PlanGeneral = std::unique_ptr<Planner> (*)(const Problem&, const SearchPlan&);

/// A search in which `fast` throws CostsOutOfRange starts again in the general kernel, which is
/// prepared only then. Its result says so in `message`.
std::unique_ptr<Planner> with_hand_over(std::unique_ptr<Planner> fast, Problem problem,
                                        const SearchPlan& plan, PlanGeneral plan_general);

/// The same for a search that has no general kernel of its own, and turns to that of our A*.
std::unique_ptr<Planner> with_hand_over_to_astar(std::unique_ptr<Planner> fast,
                                                 const Problem& problem);

}  // namespace navbench::detail
