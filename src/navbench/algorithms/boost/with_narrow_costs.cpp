// Boost's searches on an implicit graph with the costs of our fast kernels.
#include "navbench/algorithms/boost/cost_graph.hpp"
#include "navbench/algorithms/boost/expert_search.hpp"
#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/algorithms/boost/searcher.hpp"
#include "navbench/domain/cells/grid_ground.hpp"
#include "navbench/domain/cells/voxel_ground.hpp"
#include "navbench/planner/index_planner.hpp"

namespace navbench::detail {
namespace {

template <class Ground, bool has_turns>
std::unique_ptr<Searcher> make_searcher(const Ground& ground, const SearchPlan& plan, Extent map) {
  using Graph = CostGraph<Ground, has_turns>;
  using Search = ExpertSearch<CostGraphView<Graph>, std::int64_t>;
  const NarrowCosts& costs = ground.moves().costs;
  const Heuristic heuristic(plan.metric, plan.weight, costs.cheapest().by_axes);
  const CostGraphView<Graph> view(Graph(ground), map,
                                  heuristic.estimate<3>({map.width, map.height, map.depth}));
  return std::make_unique<BoostSearcher<Search, CellEstimate<Heuristic, Ground::dimensions>>>(
      Search(view, view.keys()), plan, heuristic, costs.unit());
}

template <class Ground>
std::unique_ptr<Planner> plan_on(const Problem& problem, const SearchPlan& plan,
                                 const NarrowCosts& costs) {
  using Tables = typename Ground::Shared;
  return std::make_unique<IndexPlanner<Tables>>(
      [plan, has_turns = costs.has_turns(), map = problem.world().extent()](const Tables& tables) {
        return has_turns ? make_searcher<Ground, true>(Ground(tables), plan, map)
                         : make_searcher<Ground, false>(Ground(tables), plan, map);
      },
      problem.world(), problem.rules, costs, Pruning::none);
}

}  // namespace

std::unique_ptr<Planner> plan_narrow_boost(const Problem& problem, const SearchPlan& plan,
                                           const NarrowCosts& costs) {
  return problem.world().dimensions() == 2 ? plan_on<GridGround>(problem, plan, costs)
                                           : plan_on<VoxelGround>(problem, plan, costs);
}

}  // namespace navbench::detail
