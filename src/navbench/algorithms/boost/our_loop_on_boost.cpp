// Our loop on the very graph that the Boost twin gets, which separates what the loop gains from
// what the move tables gain.
#include "navbench/algorithms/best_first/cell_searcher.hpp"
#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/algorithms/boost/stored_graph.hpp"
#include "navbench/algorithms/boost/voxel_graph.hpp"
#include "navbench/bgl/boost_space.hpp"
#include "navbench/search/wide_nodes.hpp"

namespace navbench::detail {
namespace {

template <class View>
struct EdgeCost {
  decltype(std::declval<View>().weights()) weights;

  std::int64_t operator()(const typename View::Graph::edge_descriptor& edge) const {
    return get(weights, edge);
  }
};

template <class View>
class BoostCellSpace : public View, public BoostSpace<typename View::Graph, EdgeCost<View>> {
 public:
  using Vertex = typename View::Vertex;
  static constexpr Hooks hooks{
      .begin_search = true, .scratch_bytes = true, .set_path = hooks_of<View>().set_path};

  explicit BoostCellSpace(const typename View::Shared& shared)
      : View(shared),
        BoostSpace<typename View::Graph, EdgeCost<View>>(View::graph(), {View::weights()}) {}

  Vertex node(Cell cell) const { return View::vertex(cell); }
  WideNodes<std::int64_t, Vertex, std::identity> make_nodes() const {
    return {View::vertex_bound(), {}};
  }
};

}  // namespace

std::unique_ptr<Planner> plan_our_loop_on_boost_graph(const Problem& problem,
                                                      const SearchPlan& plan) {
  const Rules& rules = problem.rules;
  if (problem.map->floors())
    return plan_our_loop<BoostCellSpace<StoredGraphView>>(plan, problem.map, rules);
  const World& world = problem.world();
  return world.dimensions() == 2
             ? plan_our_loop<BoostCellSpace<StoredGraphView>>(plan, world, rules)
             : plan_our_loop<BoostCellSpace<VoxelGraphView>>(plan, world, rules, Pruning::none);
}

}  // namespace navbench::detail
