// A weighted graph as a Space, with the heuristic and the orders that go with it.
#pragma once

#include <cmath>
#include <functional>
#include <span>

#include "navbench/core/prefetch.hpp"
#include "navbench/core/query.hpp"
#include "navbench/search/calendar_queue.hpp"
#include "navbench/search/concepts.hpp"
#include "navbench/search/wide_nodes.hpp"
#include "navbench/world/graph.hpp"

namespace navbench::detail {

/// Gives `result` the path through these vertices, listed from the goal back to the start, and its
/// cost by the cheapest arcs between them.
void set_path_of_arcs(Result& result, const WeightedGraph& graph, std::span<const Cell> from_goal);

/// Buckets that suit the graph's weights, for keys that are `stretch` times its costs.
CalendarShape calendar_for(const WeightedGraph& graph, double stretch = 1);

class GraphSpace {
 public:
  using Node = VertexId;
  /// The parent itself.
  using Link = VertexId;
  using Cost = double;
  using Nodes = WideNodes<Cost, Link, std::identity>;
  static constexpr Hooks hooks{.expect = true, .set_path = true};

  explicit GraphSpace(const WeightedGraph& graph) : graph_(&graph) {}

  template <class Visit>
  void for_each_successor(Node node, Link /*parent*/, Visit visit) const {
    for (const auto step : graph_->steps_from(node)) visit(step.to(), step.weight(), node);
  }

  /// A vertex's arcs are far from its parent's, and will be wanted when it is expanded.
  void expect(Node node) const { prefetch(graph_->steps_from(node).data(), 0); }

  static Link start_link(Node start) { return start; }
  static Node parent(Node /*node*/, Link link) { return link; }
  static Node node(Cell endpoint) { return endpoint.x; }
  static Cell cell(Node node) { return endpoint_of(node); }

  void set_path(Result& result, std::span<const Cell> from_goal) const {
    set_path_of_arcs(result, *graph_, from_goal);
  }
  Nodes make_nodes() const { return {graph_->vertices() + std::size_t{1}, {}}; }

 private:
  const WeightedGraph* graph_;
};

/// The straight distance, scaled so that it is admissible. Our searches and Boost's use the same
/// one.
class GraphHeuristic {
 public:
  GraphHeuristic(const WeightedGraph& graph, double weight)
      : graph_(&graph), scale_(weight * graph.weight_per_distance()) {}

  bool is_zero() const { return scale_ == 0; }

  void aim_at(Cell goal) {
    if (!is_zero()) goal_ = graph_->position(goal.x);
  }
  double operator()(Cell vertex) const { return (*this)(static_cast<VertexId>(vertex.x)); }
  double operator()(VertexId vertex) const {
    if (is_zero()) return 0;
    const Position apart = graph_->position(vertex) - goal_;
    return scale_ * std::sqrt(dot(apart, apart));
  }

 private:
  const WeightedGraph* graph_;
  double scale_;
  Position goal_;
};

struct GraphOrder {
  static constexpr Hooks hooks{.aim_at = true};
  GraphHeuristic heuristic;
  bool is_greedy = false;
  bool may_reopen = true;

  void aim_at(Query query) { heuristic.aim_at(query.goal); }
  double key(VertexId vertex, double g) const { return (is_greedy ? 0 : g) + heuristic(vertex); }
  bool reopens() const { return may_reopen; }
};

}  // namespace navbench::detail
