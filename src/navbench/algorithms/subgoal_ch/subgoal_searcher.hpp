// A query on a SubgoalHierarchy: climb from each end, cross the core, and unpack the shortcuts.
#pragma once

#include <memory>

#include "navbench/algorithms/subgoal_ch/subgoal_hierarchy.hpp"
#include "navbench/planner/planner.hpp"

namespace navbench::detail {

std::unique_ptr<Searcher> make_subgoal_searcher(const Subgoals& subgoals,
                                                const SubgoalHierarchy& index);

}  // namespace navbench::detail
