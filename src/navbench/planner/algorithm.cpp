#include "navbench/planner/algorithm.hpp"

#include <algorithm>

#include "navbench/core/rule_table.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

/// The first rule in force that is not honoured, or null.
const Option<Rules>* unhonoured(const Honours& honours, Rules rules) {
  // Every algorithm heeds which letters are blocked.
  if (!rules.terrain.has_factors()) rules.terrain = {};
  for (const Option<Rules>& rule : rule_table()) {
    if (rule.has(needs_honouring) && rule.access.is_set(rules) &&
        std::ranges::count(honours, rule.name) == 0)
      return &rule;
  }
  return nullptr;
}

}  // namespace

bool Algorithm::needs_a_file() const {
  return std::ranges::count(options, OptionKind::file, &OptionSpec::kind) > 0;
}

bool Algorithm::runs_on(WorldKind kind) const {
  if (kind == WorldKind::graph) return on_graphs;
  if (kind == WorldKind::polygons) return on_polygons;
  if (kind == WorldKind::floors) return on_floors;
  return kind == WorldKind::grid ? on_grids : on_voxels;
}

Claims Choice::claims_on(const Problem& problem) const {
  Claims made = claims(problem.rules);
  if (made.metric == Metric::grid_moves) made.metric = problem.map->metric();
  if (made.caveat.empty() && algorithm.caveat) made.caveat = algorithm.caveat(problem, options);
  return made;
}

Settings Choice::settings(const Problem& problem) const {
  const Settings settled = algorithm.settle ? algorithm.settle(problem, options) : Settings();
  Settings all;
  for (const OptionSpec& spec : algorithm.options) {
    const auto chosen = settled.find(spec.name);
    all[spec.name] = chosen == settled.end() ? options.word(spec.name) : chosen->second;
  }
  return all;
}

Refusal Choice::refusal(const Problem& problem) const {
  if (!algorithm.runs_on(problem.map->kind())) {
    if (problem.map->graph())
      return "needs cells, and the map is a graph: use one that takes graphs, such as astar";
    if (problem.map->polygons())
      return "needs cells, and the map is a polygon mesh: use polyanya or visibility-ch";
    if (problem.map->floors())
      return "does not run on all floors: use astar, bidirectional or navmesh:source=mesh, or "
             "--floors one";
    if (!algorithm.on_grids) return "needs a voxel map: use one that takes grids, such as astar";
    return is_air_of_mesh(problem.world())
               ? "needs a 2D map, which --walk makes of a mesh"
               : "needs a 2D map: use one that takes voxels, such as astar or octree";
  }
  if (const auto* rule = unhonoured(algorithm.honours, problem.rules)) {
    return "does not support " + rule->title();
  }
  return algorithm.refuses ? algorithm.refuses(problem, options) : std::nullopt;
}

}  // namespace navbench::detail
