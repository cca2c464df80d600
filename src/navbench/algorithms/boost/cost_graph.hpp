// The graph that an expert would give Boost under the costs that a stored graph cannot hold:
// obstacles that move, a turn cost, and any costs among voxels. It is implicit, with our tables and
// our narrow costs, and numbers cells on first touch to keep the property maps flat.
#pragma once

#include <boost/property_map/function_property_map.hpp>
#include <memory>

#include "navbench/algorithms/boost/heap_keys.hpp"
#include "navbench/algorithms/boost/implicit_graph.hpp"
#include "navbench/domain/cells/cost_space.hpp"

namespace navbench::detail {

/// A Boost IncidenceGraph for one thread. A range of out-edges lasts until the next is asked for.
/// With turns, a cell has a vertex for each heading, side by side. The start and the goal have one.
template <class Ground, bool has_turns>
class CostGraph : public ImplicitGraph<std::int64_t> {
 public:
  static constexpr Vertex headings = !has_turns ? 1 : Ground::dimensions == 2 ? 8 : 26;

  /// The tables must not prune.
  explicit CostGraph(const Ground& ground)
      : space_(ground), numbers_(space_.template make_store<Vertex>()) {}

  void begin_search(Query query, const CostModel* prices) {
    space_.begin_search(query, prices);
    numbers_.reset();
    nodes_.clear();
    goal_ = space_.node(query.goal);
    vertex(query.start);
  }

  Vertex vertex(Cell cell) const { return first_vertex(space_.node(cell)); }
  Cell cell(Vertex vertex) const { return space_.cell(nodes_[vertex / headings]); }
  std::size_t vertex_bound() const { return (nodes_.size() + CostModel::max_steps) * headings; }
  std::size_t bytes() const { return numbers_.bytes() + nodes_.capacity() * sizeof(Node); }
  const NarrowCosts& costs() const { return space_.moves().costs; }

  friend std::pair<const Edge*, const Edge*> out_edges(Vertex from, const CostGraph& graph) {
    const Node node = graph.nodes_[from / headings];
    const unsigned no_move = graph.space_.start_link(node);
    const unsigned heading = from == 0 ? no_move : from % headings;
    Edge* end = graph.edges_.data();
    graph.space_.for_each_successor(
        node, no_move, [&](Node next, std::int64_t step, unsigned move) {
          if constexpr (has_turns) {
            *end++ = {from, graph.first_vertex(next) + (next == graph.goal_ ? 0 : move),
                      step + graph.space_.turn_cost(heading, move)};
          } else {
            *end++ = {from, graph.first_vertex(next), step};
          }
        });
    return {graph.edges_.data(), end};
  }
  friend std::size_t out_degree(Vertex from, const CostGraph& graph) {
    const auto [begin, end] = out_edges(from, graph);
    return end - begin;
  }
  friend Vertex source(const Edge& edge, const CostGraph& /*graph*/) { return edge.from; }
  friend Vertex target(const Edge& edge, const CostGraph& /*graph*/) { return edge.to; }

 private:
  using Node = typename Ground::Node;

  Vertex first_vertex(Node node) const {
    Vertex& number = numbers_[node];
    if (number == 0) {
      nodes_.push_back(node);
      number = static_cast<Vertex>(nodes_.size());
    }
    return (number - 1) * headings;
  }

  CostSpace<Ground> space_;
  Node goal_{};
  // Boost passes graphs as const, and reading this one numbers its vertices.
  /// Each cell's place in `nodes_`, plus one.
  mutable typename Ground::template Store<Vertex> numbers_;
  mutable std::vector<Node> nodes_;
  mutable std::array<Edge, CostModel::max_steps> edges_{};
};

/// One searcher's CostGraph, with the members that ExpertSearch asks of a view.
template <class Graph>
class CostGraphView {
 public:
  using Vertex = typename Graph::Vertex;

  struct CostOfEdge {
    std::int64_t operator()(const typename Graph::Edge& edge) const { return edge.cost; }
  };

  /// No estimate is above `most_h`.
  CostGraphView(Graph graph, Extent extent, std::int64_t most_h)
      : state_(std::make_shared<State>(State{std::move(graph)})),
        extent_(extent),
        most_h_(most_h) {}

  const Graph& graph() const { return state_->graph; }
  static auto weights() {
    return boost::make_function_property_map<typename Graph::Edge>(CostOfEdge{});
  }
  Vertex vertex(Cell cell) const { return graph().vertex(cell); }
  Cell cell(Vertex vertex) const { return graph().cell(vertex); }
  std::size_t vertex_bound() const { return graph().vertex_bound(); }
  std::size_t scratch_bytes() const { return graph().bytes(); }

  void begin_search(Query query, const CostModel* prices) const {
    state_->graph.begin_search(query, prices);
    state_->most_g = most_cost(*prices);
  }
  /// The fewer bits this search's costs can take, the more are left for the tie-break.
  DeepestFirst<std::int64_t> keys() const { return {2 * state_->most_g, most_h_}; }
  /// Of a vertex that is about to be expanded.
  void check_cost(std::int64_t g) const {
    if (g > state_->most_g) throw CostsOutOfRange();
  }

 private:
  struct State {
    Graph graph;
    std::int64_t most_g = 0;
  };

  /// Of a route that enters every cell once, and so meets every penalty.
  std::int64_t most_cost(const CostModel& prices) const {
    const auto cells = static_cast<double>(extent_.cells());
    double exposure = 0;
    for (const Obstacle& obstacle : prices.obstacles()) {
      const double side = 2 * obstacle.reach() + 1;
      exposure += std::min(cells, side * side * (extent_.depth > 1 ? side : 1));
    }
    const NarrowCosts& costs = graph().costs();
    const double most = (cells + 1) * static_cast<double>(costs.dearest_step()) +
                        exposure * prices.avoid_cost() * costs.unit();
    return static_cast<std::int64_t>(std::min(most, static_cast<double>(max_narrow_cost)));
  }

  std::shared_ptr<State> state_;
  Extent extent_;
  std::int64_t most_h_;
};

}  // namespace navbench::detail
