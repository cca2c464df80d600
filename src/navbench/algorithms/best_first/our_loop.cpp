// Puts our loop on the space that the world and the options call for.
#include "navbench/algorithms/best_first/cell_searcher.hpp"
#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/domain/cells/grid_space.hpp"
#include "navbench/domain/cells/voxel_space.hpp"

namespace navbench::detail {

Algorithm with_our_loop(Strategy strategy, Algorithm algorithm) {
  algorithm.on_graphs = true;
  if (strategy == Strategy::astar || strategy == Strategy::greedy)
    algorithm.caveat = lacks_heuristic;
  algorithm.honours = honours_of(strategy);
  algorithm.claims = [strategy](const Rules& rules, const Options& options) {
    Claims claims = SearchPlan(strategy, rules, options).claims();
    claims.resumable = true;
    return claims;
  };
  algorithm.refuses = [strategy](const Problem& problem, const Options& options) {
    if (problem.map->graph()) return refusal_on_graph(problem, options);
    const SearchPlan plan(strategy, problem.rules, options);
    if (Refusal refusal = plan.refusal_of_costs(problem.rules)) return refusal;
    return plan.on_boost_graph ? expert_limit.check(problem.map) : std::nullopt;
  };
  algorithm.prepare = [strategy](const Problem& problem, const Options& options,
                                 const ProgressCallback&) {
    const Rules& rules = problem.rules;
    const SearchPlan plan(strategy, rules, options);
    if (problem.map->graph()) {
      return plan.on_boost_graph ? plan_our_loop_on_boost_arcs(problem, plan)
                                 : plan_our_loop_on_graph(problem, plan);
    }
    const World& world = problem.world();
    if (rules.has_costs()) return plan_our_loop_with_costs(problem, plan);
    if (plan.on_boost_graph) return plan_our_loop_on_boost_graph(problem, plan);
    return world.dimensions() == 2 ? plan_our_loop<GridSpace>(plan, world, rules, plan.pruning())
                                   : plan_our_loop<VoxelSpace>(plan, world, rules, plan.pruning());
  };
  return algorithm;
}

}  // namespace navbench::detail
