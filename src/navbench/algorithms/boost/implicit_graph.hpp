// What Boost asks of the types of a graph that works out its edges on demand.
#pragma once

#include <boost/graph/graph_traits.hpp>
#include <cstddef>
#include <cstdint>

namespace navbench::detail {

/// The base of an IncidenceGraph whose out-edges lie in an array of its own.
template <class Cost>
struct ImplicitGraph {
  using Vertex = std::uint32_t;
  struct Edge {
    Vertex from;
    Vertex to;
    Cost cost;

    friend bool operator==(const Edge&, const Edge&) = default;
  };

  using vertex_descriptor = Vertex;
  using edge_descriptor = Edge;
  using out_edge_iterator = const Edge*;
  using degree_size_type = std::size_t;
  using directed_category = boost::directed_tag;
  using edge_parallel_category = boost::disallow_parallel_edge_tag;
  using traversal_category = boost::incidence_graph_tag;
};

}  // namespace navbench::detail
