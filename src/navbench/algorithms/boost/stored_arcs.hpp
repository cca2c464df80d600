// The graph that an expert would give Boost for a weighted graph: compressed sparse rows, with the
// narrowest weights that hold every cost.
#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/iterator/transform_iterator.hpp>

#include "navbench/domain/domain.hpp"
#include "navbench/domain/graph/graph_space.hpp"

namespace navbench::detail {

/// What every Boost graph of a map's graph has: it numbers its vertices as that does.
class ArcsOfMap {
 public:
  static constexpr Hooks hooks{.set_path = true};

  explicit ArcsOfMap(Map map) : map_(std::move(map)) {}

  const WeightedGraph& source() const { return *map_->graph(); }
  static VertexId vertex(Cell endpoint) { return endpoint.x; }
  static Cell cell(std::size_t vertex) { return endpoint_of(vertex); }
  std::size_t vertex_bound() const { return bound_; }
  void set_path(Result& result, std::span<const Cell> from_goal) const {
    set_path_of_arcs(result, source(), from_goal);
  }
  static void begin_search(Query /*query*/, const CostModel* /*prices*/) {}
  static std::size_t scratch_bytes() { return 0; }

 protected:
  std::size_t coordinate_bytes() const {
    return source().coordinates().values.size() * sizeof(double);
  }

 private:
  Map map_;
  std::size_t bound_ = map_->graph()->vertices() + 1;
};

/// Copies share the graph, so it is its own view.
template <class Weight>
class StoredArcs : public ArcsOfMap {
 public:
  using Vertex = VertexId;
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Weight,
                                                   boost::no_property, Vertex, std::uint32_t>;

  explicit StoredArcs(const Map& map) : ArcsOfMap(map) {
    const std::vector<Arc> arcs = source().arcs();
    const auto ends = [](const Arc& arc) { return std::pair(arc.from, arc.to); };
    const auto weight = [](const Arc& arc) { return static_cast<Weight>(arc.weight); };
    graph_ = std::make_shared<Graph>(
        boost::edges_are_sorted, boost::make_transform_iterator(arcs.begin(), +ends),
        boost::make_transform_iterator(arcs.end(), +ends),
        boost::make_transform_iterator(arcs.begin(), +weight), vertex_bound(), arcs.size());
  }

  const Graph& graph() const { return *graph_; }
  auto weights() const { return get(boost::edge_bundle, graph()); }
  std::size_t bytes() const {
    return (vertex_bound() + 1) * sizeof(std::uint32_t) +
           num_edges(graph()) * (sizeof(Vertex) + sizeof(Weight)) + coordinate_bytes();
  }

 private:
  std::shared_ptr<const Graph> graph_;
};

}  // namespace navbench::detail
