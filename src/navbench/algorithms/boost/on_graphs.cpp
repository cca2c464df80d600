// Boost's searches on a weighted graph as an expert would run them, and our loop on the same rows.
#include "navbench/algorithms/best_first/graph_searcher.hpp"
#include "navbench/algorithms/boost/expert_search.hpp"
#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/algorithms/boost/searcher.hpp"
#include "navbench/algorithms/boost/stored_arcs.hpp"

namespace navbench::detail {
namespace {

/// Narrow costs make the heap faster, so Boost gets them wherever no key can overflow.
bool keys_fit_32_bits(const WeightedGraph& graph, const SearchPlan& plan) {
  GraphHeuristic heuristic = plan.heuristic_on(graph);
  heuristic.aim_at(endpoint_of(1));
  double farthest = 0;
  for (VertexId vertex = 1; vertex <= graph.vertices(); ++vertex)
    farthest = std::max(farthest, heuristic(vertex));
  return graph.has_whole_weights() && graph.cost_bound() + 2 * farthest < UINT32_MAX;
}

template <class Weight>
std::unique_ptr<Planner> plan_with(const Map& map, const SearchPlan& plan) {
  using Search = ExpertSearch<StoredArcs<Weight>, Weight, AnyTies<Weight>>;
  return std::make_unique<IndexPlanner<StoredArcs<Weight>>>(
      [plan](const StoredArcs<Weight>& arcs) {
        return std::make_unique<BoostSearcher<Search, GraphHeuristic>>(
            Search(arcs), plan, plan.heuristic_on(arcs.source()), 1);
      },
      map);
}

class BoostArcSpace : public GraphSpace {
 public:
  explicit BoostArcSpace(const StoredArcs<double>& arcs)
      : GraphSpace(arcs.source()), graph_(&arcs.graph()) {}

  template <class Visit>
  void for_each_successor(Node node, Link /*parent*/, Visit visit) const {
    for (auto [edge, end] = out_edges(node, *graph_); edge != end; ++edge)
      visit(target(*edge, *graph_), (*graph_)[*edge], node);
  }
  /// The rows that it would prefetch are not those that are read.
  static void expect(Node /*node*/) {}

 private:
  const StoredArcs<double>::Graph* graph_;
};

}  // namespace

std::unique_ptr<Planner> plan_expert_boost_on_graph(const Problem& problem,
                                                    const SearchPlan& plan) {
  return keys_fit_32_bits(*problem.map->graph(), plan) ? plan_with<std::uint32_t>(problem.map, plan)
                                                       : plan_with<double>(problem.map, plan);
}

std::unique_ptr<Planner> plan_our_loop_on_boost_arcs(const Problem& problem,
                                                     const SearchPlan& plan) {
  return std::make_unique<IndexPlanner<StoredArcs<double>>>(
      [plan](const StoredArcs<double>& arcs) {
        return make_graph_searcher(BoostArcSpace(arcs), arcs.source(), plan);
      },
      problem.map);
}

}  // namespace navbench::detail
