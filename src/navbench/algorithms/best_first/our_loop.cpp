// Puts our loop on the space that the world and the options call for.
#include "navbench/algorithms/best_first/cell_searcher.hpp"
#include "navbench/algorithms/best_first/search_plan.hpp"
#include "navbench/algorithms/extras.hpp"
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
  algorithm.refuses = [strategy](const Problem& problem, const Options& options) -> Refusal {
    const SearchPlan plan(strategy, problem, options);
    if (plan.refusal || !plan.on_boost_graph) return plan.refusal;
    if (const Extras* extras = navbench_extras()) return extras->refuse_boost_graph(problem.map);
    return "uses graph=boost, which " + std::string(not_in_the_core);
  };
  algorithm.prepare = [strategy](const Problem& problem, const Options& options,
                                 const ProgressCallback&) {
    const Rules& rules = problem.rules;
    const SearchPlan plan(strategy, problem, options);
    if (plan.on_boost_graph) return navbench_extras()->plan_on_boost_graph(problem, plan);
    if (problem.map->graph()) return plan_our_loop_on_graph(problem, plan);
    if (rules.has_costs()) return plan_our_loop_with_costs(problem, plan);
    if (problem.map->floors()) return plan_our_loop_on_floors(problem, plan);
    const World& world = problem.world();
    return world.dimensions() == 2 ? plan_our_loop<GridSpace>(plan, world, rules, plan.pruning)
                                   : plan_our_loop<VoxelSpace>(plan, world, rules, plan.pruning);
  };
  return algorithm;
}

}  // namespace navbench::detail
