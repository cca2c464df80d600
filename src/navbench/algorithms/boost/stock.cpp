// Boost's searches in everyday use.
#include <numbers>

#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/algorithms/boost/searcher.hpp"
#include "navbench/algorithms/boost/stock_search.hpp"
#include "navbench/algorithms/boost/stored_arcs.hpp"
#include "navbench/planner/index_planner.hpp"

namespace navbench::detail {
namespace {

class StockArcs : public ArcsOfMap {
 public:
  using Graph =
      boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                            boost::property<boost::edge_weight_t, double>>;
  using Vertex = Graph::vertex_descriptor;

  explicit StockArcs(const Map& map) : ArcsOfMap(map), graph_(vertex_bound()) {
    for (const auto [from, to, weight] : source().arcs()) add_edge(from, to, weight, graph_);
  }

  const Graph& graph() const { return graph_; }
  /// A vector for each vertex, and for each arc an entry and a weight on the heap.
  std::size_t bytes() const {
    return sizeof(void*) * (4 * vertex_bound() + 3 * source().arc_count()) + coordinate_bytes();
  }

 private:
  Graph graph_;
};

std::unique_ptr<Planner> plan_on_graph(const Map& map, const SearchPlan& plan) {
  return std::make_unique<IndexPlanner<StockArcs>>(
      [plan](const StockArcs& arcs) {
        return std::make_unique<BoostSearcher<StockSearch<StockArcs>, GraphHeuristic>>(
            StockSearch(arcs), plan, plan.heuristic_on(arcs.source()), 1);
      },
      map);
}

}  // namespace

std::unique_ptr<Planner> plan_stock_boost(const Problem& problem, const SearchPlan& plan) {
  if (problem.map->graph()) return plan_on_graph(problem.map, plan);
  using RealHeuristic = BasicHeuristic<double>;
  const RealHeuristic heuristic(plan.metric, plan.weight,
                                {1, std::numbers::sqrt2, std::numbers::sqrt3});
  return std::make_unique<IndexPlanner<StockGraph>>(
      [heuristic, plan](const StockGraph& graph) {
        // The formula for three dimensions serves grids too, where z is 0.
        return std::make_unique<
            BoostSearcher<StockSearch<StockGraph>, CellEstimate<RealHeuristic, 3>>>(
            StockSearch(graph), plan, heuristic, 1);
      },
      problem.world(), problem.rules);
}

}  // namespace navbench::detail
