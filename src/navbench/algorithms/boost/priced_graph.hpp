// The wide space as an implicit Boost graph, which numbers its vertices on first touch.
#pragma once

#include <boost/property_map/function_property_map.hpp>

#include "navbench/algorithms/boost/implicit_graph.hpp"
#include "navbench/domain/cells/priced_space.hpp"

namespace navbench::detail {

/// A Boost IncidenceGraph for one thread. A range of out-edges lasts until the next is asked for.
class PricedGraph : public ImplicitGraph<WideCost> {
 public:
  /// The tables must not prune.
  explicit PricedGraph(const PricedTables& tables)
      : space_(tables), numbers_(tables.extent(), tables.headings()) {}

  void begin_search(Query query, const CostModel* prices) {
    space_.begin_search(query, prices);
    numbers_.clear();
    nodes_.clear();
  }

  Vertex vertex(HeadedCell node) const {
    Vertex& number = numbers_.at(node.cell, node.heading);
    if (number == 0) {
      nodes_.push_back(node);
      number = static_cast<Vertex>(nodes_.size());
    }
    return number - 1;
  }
  Cell cell(Vertex vertex) const { return nodes_[vertex].cell; }
  std::size_t touched() const { return nodes_.size(); }
  std::size_t bytes() const { return numbers_.bytes() + nodes_.capacity() * sizeof(HeadedCell); }

  friend std::pair<const Edge*, const Edge*> out_edges(Vertex from, const PricedGraph& graph) {
    Edge* end = graph.edges_.data();
    graph.space_.for_each_successor(graph.nodes_[from], {},
                                    [&](HeadedCell next, WideCost cost, unsigned /*link*/) {
                                      *end++ = {from, graph.vertex(next), cost};
                                    });
    return {graph.edges_.data(), end};
  }
  friend std::size_t out_degree(Vertex from, const PricedGraph& graph) {
    const auto [begin, end] = out_edges(from, graph);
    return end - begin;
  }
  friend Vertex source(const Edge& edge, const PricedGraph& /*graph*/) { return edge.from; }
  friend Vertex target(const Edge& edge, const PricedGraph& /*graph*/) { return edge.to; }

 private:
  PricedSpace space_;
  // Boost passes graphs as const, and reading this one numbers its vertices.
  /// Each node's vertex plus one.
  mutable CellPages<Vertex> numbers_;
  mutable std::vector<HeadedCell> nodes_;
  mutable std::array<Edge, CostModel::max_steps> edges_{};
};

/// One searcher's PricedGraph, with the members that ExpertSearch asks of a view.
class PricedGraphView {
 public:
  using Vertex = PricedGraph::Vertex;

  struct CostOfEdge {
    WideCost operator()(const PricedGraph::Edge& edge) const { return edge.cost; }
  };

  explicit PricedGraphView(const PricedTables& tables)
      : graph_(std::make_shared<PricedGraph>(tables)) {}

  const PricedGraph& graph() const { return *graph_; }
  static auto weights() {
    return boost::make_function_property_map<PricedGraph::Edge>(CostOfEdge{});
  }
  Vertex vertex(Cell cell) const { return graph_->vertex({cell}); }
  Cell cell(Vertex vertex) const { return graph_->cell(vertex); }
  std::size_t vertex_bound() const { return graph_->touched() + CostModel::max_steps; }
  void begin_search(Query query, const CostModel* prices) const {
    graph_->begin_search(query, prices);
  }
  std::size_t scratch_bytes() const { return graph_->bytes(); }

 private:
  std::shared_ptr<PricedGraph> graph_;
};

}  // namespace navbench::detail
