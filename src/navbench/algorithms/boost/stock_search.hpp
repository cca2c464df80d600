// Boost's A*, Dijkstra and BFS in everyday use: an adjacency_list with doubles, the stock entry
// points, and an exception to stop at the goal.
#pragma once

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <vector>

#include "navbench/algorithms/boost/search_monitor.hpp"
#include "navbench/algorithms/boost/stored_graph.hpp"

namespace navbench::detail {

class StockGraph {
 public:
  using Graph =
      boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                            boost::property<boost::edge_weight_t, double>>;
  using Vertex = Graph::vertex_descriptor;

  StockGraph(const World& world, const Rules& rules) : StockGraph(StoredGraph(world, rules)) {}

  const Graph& graph() const { return graph_; }
  Vertex vertex(Cell cell) const { return vertices_[cell]; }
  Cell cell(Vertex vertex) const { return cells_[vertex]; }
  void begin_search(Query /*query*/, const CostModel* /*prices*/) const {}

  /// A vector for each vertex, and for each edge a list node and an entry at both ends.
  std::size_t bytes() const {
    constexpr std::size_t words_a_vertex = 4;
    constexpr std::size_t words_an_edge = 5 + 2 * 2;
    return vertices_.bytes() + cells_.size() * sizeof(Cell) +
           sizeof(void*) *
               (words_a_vertex * num_vertices(graph_) + words_an_edge * num_edges(graph_));
  }

 private:
  explicit StockGraph(const StoredGraph& stored)
      : vertices_(stored.vertices()), cells_(stored.cells()), graph_(cells_.size()) {
    for (const auto edge : boost::make_iterator_range(edges(stored.graph()))) {
      const auto from = source(edge, stored.graph());
      const auto to = target(edge, stored.graph());
      if (from < to)
        add_edge(from, to, distance(centre_of(cell(from)), centre_of(cell(to))), graph_);
    }
  }

  CellNumbers vertices_;
  std::vector<Cell> cells_;
  Graph graph_;
};

/// Has the members of ExpertSearch. `View` has those of a StockGraph.
template <class View>
class StockSearch {
 public:
  using Vertex = typename View::Vertex;

  explicit StockSearch(const View& graph)
      : graph_(&graph), cost_(num_vertices(graph.graph())), parent_(cost_.size()) {}

  const View& view() const { return *graph_; }
  double cost(Vertex vertex) const { return cost_[vertex]; }
  Vertex parent(Vertex vertex) const { return parent_[vertex]; }

  /// It always reopens.
  template <class Heuristic>
  void astar(Vertex start, Heuristic heuristic, bool /*reopens*/, SearchMonitor<Vertex>& monitor) {
    until_stopped(start, monitor, [&] {
      boost::astar_search(graph_->graph(), start, heuristic,
                          boost::predecessor_map(parent_.data())
                              .distance_map(cost_.data())
                              .visitor(Relaxations{{}, &monitor}));
    });
  }

  void dijkstra(Vertex start, SearchMonitor<Vertex>& monitor) {
    until_stopped(start, monitor, [&] {
      boost::dijkstra_shortest_paths(graph_->graph(), start,
                                     boost::predecessor_map(parent_.data())
                                         .distance_map(cost_.data())
                                         .visitor(Relaxations{{}, &monitor}));
    });
  }

  void bfs(Vertex start, SearchMonitor<Vertex>& monitor) {
    until_stopped(start, monitor, [&] {
      boost::breadth_first_search(graph_->graph(), start,
                                  boost::visitor(TreeEdges{{{}, &monitor}, parent_.data()}));
    });
  }

  void reset() {}
  std::size_t bytes() const { return cost_.size() * (sizeof(double) + sizeof(Vertex)); }

 private:
  struct Stop {};

  struct Relaxations : boost::default_astar_visitor {
    SearchMonitor<Vertex>* monitor;

    void examine_vertex(Vertex vertex, const auto& /*graph*/) const {
      if (!monitor->may_expand(vertex)) throw Stop{};
    }
    void edge_relaxed(const auto& edge, const auto& graph) const {
      monitor->generated(target(edge, graph));
    }
  };

  struct TreeEdges : Relaxations {
    Vertex* parent;

    void tree_edge(const auto& edge, const auto& graph) const {
      parent[target(edge, graph)] = source(edge, graph);
      this->edge_relaxed(edge, graph);
    }
    // Boost's A* visitor hides this event, which BFS calls.
    void non_tree_edge(const auto& /*edge*/, const auto& /*graph*/) const {}
  };

  template <class Search>
  void until_stopped(Vertex start, SearchMonitor<Vertex>& monitor, Search search) {
    cost_[start] = 0;
    parent_[start] = start;
    monitor.generated(start);
    try {
      search();
    } catch (const Stop&) {  // NOLINT(bugprone-empty-catch): the monitor holds the outcome
    }
  }

  const View* graph_;
  std::vector<double> cost_;
  std::vector<Vertex> parent_;
};

}  // namespace navbench::detail
