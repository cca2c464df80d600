// Puts our loop on the space that the world and the options call for.
#include "navbench/algorithms/best_first/cell_searcher.hpp"
#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/domain/cells/grid_space.hpp"
#include "navbench/domain/cells/voxel_space.hpp"

namespace navbench::detail {

Algorithm with_our_loop(Strategy strategy, Algorithm algorithm) {
  algorithm = with_plan(strategy, std::move(algorithm));
  algorithm.honours.emplace_back("partial");
  algorithm.takes_several_goals = true;
  algorithm.claims = [planned = algorithm.claims](const Rules& rules, const Options& options) {
    Claims claims = planned(rules, options);
    claims.resumable = true;
    return claims;
  };
  algorithm.refuses = [strategy](const Problem& problem, const Options& options) {
    const SearchPlan plan(strategy, problem, options);
    return plan.refusal || !plan.on_boost_graph ? plan.refusal : expert_limit.check(problem.map);
  };
  algorithm.prepare = [strategy](const Problem& problem, const Options& options,
                                 const ProgressCallback&) {
    const Rules& rules = problem.rules;
    const SearchPlan plan(strategy, problem, options);
    if (problem.map->graph()) {
      return plan.on_boost_graph ? plan_our_loop_on_boost_arcs(problem, plan)
                                 : plan_our_loop_on_graph(problem, plan);
    }
    if (rules.has_costs()) return plan_our_loop_with_costs(problem, plan);
    if (plan.on_boost_graph) return plan_our_loop_on_boost_graph(problem, plan);
    if (problem.map->floors()) return plan_our_loop_on_floors(problem, plan);
    const World& world = problem.world();
    return world.dimensions() == 2 ? plan_our_loop<GridSpace>(plan, world, rules, plan.pruning)
                                   : plan_our_loop<VoxelSpace>(plan, world, rules, plan.pruning);
  };
  return algorithm;
}

}  // namespace navbench::detail
