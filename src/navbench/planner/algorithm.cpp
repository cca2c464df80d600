#include "navbench/planner/algorithm.hpp"

#include <algorithm>
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

/// The first rule in force that is not honoured, or null.
const char* unhonoured(const Honours& honours, const Rules& rules) {
  if (!honours.factors && rules.terrain.has_factors()) return "terrain factors in --costs";
  if (!honours.factors && rules.cost_array.is_set()) return "a cost array";
  if (!honours.entry_costs && !rules.entry_costs.empty()) return "--entry-cost";
  if (!honours.obstacles && !rules.obstacles.empty()) return "--avoid";
  if (!honours.extra_cost && rules.extra_cost.is_set()) return "a cost function";
  if (!honours.turn_cost && rules.turn_cost > 0) return "--turn-cost";
  if (!honours.radius && rules.radius > 0) return "--radius";
  return nullptr;
}

}  // namespace

bool Algorithm::needs_a_file() const {
  return std::ranges::count(options, OptionKind::file, &OptionSpec::kind) > 0;
}

bool Algorithm::runs_on(WorldKind kind) const {
  return kind == WorldKind::grid ? on_grids : on_voxels;
}

Claims Choice::claims_on(const Problem& problem) const {
  Claims made = claims(problem.rules);
  if (made.metric == Metric::grid_moves) made.metric = problem.map->metric();
  return made;
}

Refusal Choice::refusal(const Problem& problem) const {
  if (!algorithm.runs_on(problem.map->kind())) {
    if (!algorithm.on_grids) return "needs a voxel map";
    return is_air_of_mesh(problem.world()) ? "needs a 2D map, which --walk makes of a mesh"
                                           : "needs a 2D map";
  }
  if (const char* rule = unhonoured(algorithm.honours, problem.rules)) {
    return std::string("cannot honour ") + rule;
  }
  return algorithm.refuses ? algorithm.refuses(problem, options) : std::nullopt;
}

}  // namespace navbench::detail
