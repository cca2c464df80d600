// A grid or a voxel map as an undirected Boost graph. It stores two bits a cell and no edges, so it
// suits a map of any size.
#pragma once

#include <boost/graph/adjacency_iterator.hpp>
#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/iterator_facade.hpp>
#include <boost/property_map/property_map.hpp>
#include <cstdint>
#include <iterator>
#include <memory>
#include <utility>

#include "navbench/core/error.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/world/world.hpp"

namespace navbench {

/// Models VertexAndEdgeListGraph, BidirectionalGraph and AdjacencyGraph, with the properties
/// `vertex_index` and `edge_weight`. The vertices are the free cells, numbered from 0 with x
/// running fastest, and the edges are the legal moves. Copies share everything, and threads may
/// too.
class MapGraph {
 public:
  using Vertex = std::size_t;
  struct Edge {
    Vertex from = 0;
    Vertex to = 0;
    double length = 0;

    friend bool operator==(const Edge& a, const Edge& b) {
      return (a.from == b.from && a.to == b.to) || (a.from == b.to && a.to == b.from);
    }
  };

  /// Throws InputError if the rules do not suit the world.
  explicit MapGraph(const World& world, const Rules& rules = {});

  /// Throws InputError unless the cell is free.
  Vertex vertex(Cell cell) const;
  Cell cell(Vertex vertex) const;

 private:
  struct Cells;

  /// The moves from one vertex that an iterator has yet to pass.
  struct Fan {
    const Cells* cells = nullptr;
    Vertex from = 0;
    Cell cell{};
    std::uint32_t moves = 0;

    Edge front() const;
    void pop_front() { moves &= moves - 1; }
    /// Goes on to the first move, here or at a later vertex, that leads to a higher vertex.
    void skip_to_rising_edge();
  };

  enum class Walk : std::uint8_t { outward, inward, whole_graph };

  template <Walk walk>
  class EdgeIterator
      : public boost::iterator_facade<EdgeIterator<walk>, Edge, std::forward_iterator_tag, Edge> {
   public:
    EdgeIterator() = default;
    explicit EdgeIterator(Fan fan) : fan_(fan) {
      if (walk == Walk::whole_graph) fan_.skip_to_rising_edge();
    }

   private:
    friend boost::iterator_core_access;

    Edge dereference() const {
      const Edge edge = fan_.front();
      return walk == Walk::inward ? Edge{edge.to, edge.from, edge.length} : edge;
    }
    void increment() {
      fan_.pop_front();
      if (walk == Walk::whole_graph) fan_.skip_to_rising_edge();
    }
    bool equal(const EdgeIterator& other) const {
      return fan_.moves == other.fan_.moves && (fan_.moves == 0 || fan_.from == other.fan_.from);
    }

    Fan fan_;
  };

  template <class Iterator>
  using Range = std::pair<Iterator, Iterator>;

 public:
  struct traversal_category : boost::bidirectional_graph_tag,
                              boost::adjacency_graph_tag,
                              boost::vertex_list_graph_tag,
                              boost::edge_list_graph_tag {};
  using directed_category = boost::undirected_tag;
  using edge_parallel_category = boost::disallow_parallel_edge_tag;
  using vertex_descriptor = Vertex;
  using edge_descriptor = Edge;
  using vertices_size_type = std::size_t;
  using edges_size_type = std::size_t;
  using degree_size_type = std::size_t;
  using vertex_iterator = boost::counting_iterator<Vertex>;
  using out_edge_iterator = EdgeIterator<Walk::outward>;
  using in_edge_iterator = EdgeIterator<Walk::inward>;
  using edge_iterator = EdgeIterator<Walk::whole_graph>;
  using adjacency_iterator =
      boost::adjacency_iterator<MapGraph, Vertex, out_edge_iterator, std::ptrdiff_t>;
  static Vertex null_vertex() { return SIZE_MAX; }

  using IndexMap = boost::typed_identity_property_map<Vertex>;
  struct WeightMap {
    using key_type = Edge;
    using value_type = double;
    using reference = double;
    using category = boost::readable_property_map_tag;

    double operator[](const Edge& edge) const { return edge.length; }
  };

  std::size_t vertex_count() const;
  Range<out_edge_iterator> edges_from(Vertex vertex) const;
  Range<in_edge_iterator> edges_into(Vertex vertex) const;
  Range<edge_iterator> all_edges() const;

 private:
  std::shared_ptr<const Cells> cells_;
};

inline std::size_t num_vertices(const MapGraph& graph) { return graph.vertex_count(); }
inline auto vertices(const MapGraph& graph) {
  return std::pair{MapGraph::vertex_iterator(0), MapGraph::vertex_iterator(graph.vertex_count())};
}

inline MapGraph::Vertex source(const MapGraph::Edge& edge, const MapGraph& /*graph*/) {
  return edge.from;
}
inline MapGraph::Vertex target(const MapGraph::Edge& edge, const MapGraph& /*graph*/) {
  return edge.to;
}
inline auto out_edges(MapGraph::Vertex vertex, const MapGraph& graph) {
  return graph.edges_from(vertex);
}
inline auto in_edges(MapGraph::Vertex vertex, const MapGraph& graph) {
  return graph.edges_into(vertex);
}
inline auto adjacent_vertices(MapGraph::Vertex vertex, const MapGraph& graph) {
  const auto [first, last] = graph.edges_from(vertex);
  return std::pair{MapGraph::adjacency_iterator(first, &graph),
                   MapGraph::adjacency_iterator(last, &graph)};
}

inline std::size_t degree(MapGraph::Vertex vertex, const MapGraph& graph) {
  const auto [first, last] = graph.edges_from(vertex);
  return std::distance(first, last);
}
inline std::size_t out_degree(MapGraph::Vertex vertex, const MapGraph& graph) {
  return degree(vertex, graph);
}
inline std::size_t in_degree(MapGraph::Vertex vertex, const MapGraph& graph) {
  return degree(vertex, graph);
}

inline auto edges(const MapGraph& graph) { return graph.all_edges(); }
/// Takes time in proportion to the answer.
inline std::size_t num_edges(const MapGraph& graph) {
  const auto [first, last] = graph.all_edges();
  return std::distance(first, last);
}

inline double get(MapGraph::WeightMap /*map*/, const MapGraph::Edge& edge) { return edge.length; }
inline MapGraph::IndexMap get(boost::vertex_index_t /*tag*/, const MapGraph& /*graph*/) {
  return {};
}
inline MapGraph::WeightMap get(boost::edge_weight_t /*tag*/, const MapGraph& /*graph*/) {
  return {};
}
inline MapGraph::Vertex get(boost::vertex_index_t /*tag*/, const MapGraph& /*graph*/,
                            MapGraph::Vertex vertex) {
  return vertex;
}
inline double get(boost::edge_weight_t /*tag*/, const MapGraph& /*graph*/,
                  const MapGraph::Edge& edge) {
  return edge.length;
}

}  // namespace navbench

namespace boost {

// Boost's algorithms find these by their arguments. Users often write `boost::` before them.
using navbench::adjacent_vertices;
using navbench::degree;
using navbench::edges;
using navbench::get;
using navbench::in_degree;
using navbench::in_edges;
using navbench::num_edges;
using navbench::num_vertices;
using navbench::out_degree;
using navbench::out_edges;
using navbench::source;
using navbench::target;
using navbench::vertices;

template <>
struct property_map<navbench::MapGraph, vertex_index_t> {
  using type = navbench::MapGraph::IndexMap;
  using const_type = type;
};
template <>
struct property_map<navbench::MapGraph, edge_weight_t> {
  using type = navbench::MapGraph::WeightMap;
  using const_type = type;
};
/// An adaptor of a const graph asks for these.
template <class Tag>
struct property_map<const navbench::MapGraph, Tag> : property_map<navbench::MapGraph, Tag> {};

}  // namespace boost
