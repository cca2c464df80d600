// The graph that an expert would give Boost for voxels. A stored one would not fit in memory, so
// this is implicit, and hands out dense vertex numbers on first touch to keep property maps flat.
#pragma once

#include <array>
#include <boost/property_map/function_property_map.hpp>
#include <cstdint>
#include <memory>
#include <vector>

#include "navbench/algorithms/boost/implicit_graph.hpp"
#include "navbench/core/query.hpp"
#include "navbench/domain/cells/voxel_space.hpp"

namespace navbench::detail {

class CostModel;

/// A Boost IncidenceGraph for one thread. A range of out-edges lasts until the next is asked for.
class VoxelGraph : public ImplicitGraph<std::int64_t> {
 public:
  static constexpr std::size_t max_degree = 26;

  /// The tables must not prune.
  explicit VoxelGraph(const VoxelTables& tables) : tables_(&tables), numbers_(tables.extent()) {}

  Vertex vertex(std::int64_t packed_voxel) const {
    Vertex& number = numbers_[PackedVoxel::unpack(packed_voxel)];
    if (number == untouched) {
      voxels_.push_back(packed_voxel);
      number = static_cast<Vertex>(voxels_.size());
    }
    return number - 1;
  }
  Cell cell(Vertex vertex) const { return PackedVoxel::unpack(voxels_[vertex]); }
  std::size_t touched() const { return voxels_.size(); }

  void forget() {
    for (const std::int64_t voxel : voxels_) numbers_[PackedVoxel::unpack(voxel)] = untouched;
    voxels_.clear();
    numbers_.detach_all();
  }

  std::size_t bytes() const { return numbers_.bytes() + voxels_.capacity() * sizeof(std::int64_t); }

  friend std::pair<const Edge*, const Edge*> out_edges(Vertex from, const VoxelGraph& graph) {
    Edge* end = graph.edges_.data();
    const VoxelSpace space(*graph.tables_);
    space.for_each_successor(graph.voxels_[from], graph.tables_->no_move(),
                             [&](std::int64_t next, std::int64_t cost, unsigned /*move*/) {
                               *end++ = {from, graph.vertex(next), cost};
                             });
    return {graph.edges_.data(), end};
  }
  friend std::size_t out_degree(Vertex from, const VoxelGraph& graph) {
    return std::popcount(graph.tables_->successors(graph.cell(from), graph.tables_->no_move()));
  }
  friend Vertex source(const Edge& edge, const VoxelGraph& /*graph*/) { return edge.from; }
  friend Vertex target(const Edge& edge, const VoxelGraph& /*graph*/) { return edge.to; }

 private:
  static constexpr Vertex untouched = 0;

  const VoxelTables* tables_;
  // Boost passes graphs as const, and reading this one numbers its vertices.
  /// Each voxel's vertex plus one.
  mutable BrickPages<Vertex> numbers_;
  mutable std::vector<std::int64_t> voxels_;
  mutable std::array<Edge, max_degree> edges_{};
};

/// One searcher's VoxelGraph, which its copies share. StoredGraphView has the same members.
class VoxelGraphView {
 public:
  using Shared = VoxelTables;
  using Graph = VoxelGraph;
  using Vertex = VoxelGraph::Vertex;
  static constexpr int dimensions = 3;

  struct CostOfEdge {
    std::int64_t operator()(const Graph::Edge& edge) const { return edge.cost; }
  };

  explicit VoxelGraphView(const VoxelTables& tables) : graph_(std::make_shared<Graph>(tables)) {}

  const Graph& graph() const { return *graph_; }
  static auto weights() { return boost::make_function_property_map<Graph::Edge>(CostOfEdge{}); }
  Vertex vertex(Cell cell) const { return graph_->vertex(PackedVoxel::pack(cell)); }
  Cell cell(Vertex vertex) const { return graph_->cell(vertex); }
  std::size_t vertex_bound() const { return graph_->touched() + Graph::max_degree; }
  void begin_search(Query /*query*/, const CostModel* /*prices*/) const { graph_->forget(); }
  std::size_t scratch_bytes() const { return graph_->bytes(); }

 private:
  std::shared_ptr<Graph> graph_;
};

}  // namespace navbench::detail
