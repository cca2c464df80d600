// Puts our loop on a weighted graph.
#include "navbench/algorithms/best_first/graph_searcher.hpp"

namespace navbench::detail {

std::unique_ptr<Planner> plan_our_loop_on_graph(const Problem& problem, const SearchPlan& plan) {
  return std::make_unique<IndexPlanner<HeldGraph>>(
      [plan](const HeldGraph& graph) {
        return make_graph_searcher(GraphSpace(*graph), *graph, plan);
      },
      HeldGraph{problem.map});
}

}  // namespace navbench::detail
