// The graph that an expert would give Boost for a grid, or for all floors: the free cells in
// compressed sparse rows, with integer weights. Blocked moves are left out, since an infinite
// weight still fires visitors.
#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cstdint>
#include <vector>

#include "navbench/core/query.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/domain/cells/narrow_costs.hpp"
#include "navbench/domain/domain.hpp"
#include "navbench/search/hooks.hpp"
#include "navbench/world/floor_graph.hpp"

namespace navbench::detail {

/// A number for every cell of a map.
class CellNumbers {
 public:
  explicit CellNumbers(Extent extent) : extent_(extent), numbers_(extent.cells()) {}

  std::uint32_t& operator[](Cell cell) { return numbers_[place(cell)]; }
  std::uint32_t operator[](Cell cell) const { return numbers_[place(cell)]; }
  Extent extent() const { return extent_; }
  std::size_t bytes() const { return numbers_.size() * sizeof(std::uint32_t); }

 private:
  std::size_t place(Cell cell) const {
    return (static_cast<std::size_t>(cell.z) * extent_.height + cell.y) * extent_.width + cell.x;
  }

  Extent extent_;
  std::vector<std::uint32_t> numbers_;
};

class StoredGraph {
 public:
  using Vertex = std::uint32_t;
  struct Edge {
    std::int32_t cost;
  };
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge,
                                                   boost::no_property, Vertex, std::uint32_t>;

  /// Without `costs`, an edge costs its length.
  StoredGraph(const World& world, const Rules& rules, const std::optional<NarrowCosts>& costs = {});
  /// Of a map with all floors, whose nodes become its vertices.
  StoredGraph(const Map& map, const Rules& rules);

  /// Whether the world is a grid on which each step has one cost, and that fits an Edge.
  static bool can_hold(const World& world, const Rules& rules, const NarrowCosts& costs) {
    return world.dimensions() == 2 && rules.obstacles.empty() && !costs.has_turns() &&
           costs.dearest_step() <= INT32_MAX;
  }

  const Graph& graph() const { return graph_; }
  /// The cell must be free.
  Vertex vertex(Cell cell) const {
    return floors_ ? (*floors_)->floors()->node_at(cell) : vertices_[cell];
  }
  void set_path(Result& result, std::span<const Cell> from_goal) const;
  Cell cell(Vertex vertex) const { return cells_[vertex]; }
  /// Empty on all floors.
  const CellNumbers& vertices() const { return vertices_; }
  const std::vector<Cell>& cells() const { return cells_; }
  /// No route costs more.
  std::int64_t cost_bound() const { return cost_bound_; }
  std::size_t bytes() const;

 private:
  using Ends = std::vector<std::pair<Vertex, Vertex>>;

  void store(const Ends& ends, const std::vector<Edge>& edges);

  std::optional<Map> floors_;
  CellNumbers vertices_;
  std::vector<Cell> cells_;
  Graph graph_;
  std::int64_t cost_bound_ = 0;
};

/// One searcher's handle on a StoredGraph. VoxelGraphView has the same members.
class StoredGraphView {
 public:
  using Shared = StoredGraph;
  using Graph = StoredGraph::Graph;
  using Vertex = StoredGraph::Vertex;
  static constexpr int dimensions = 2;
  static constexpr Hooks hooks{.set_path = true};

  explicit StoredGraphView(const StoredGraph& stored) : stored_(&stored) {}

  const Graph& graph() const { return stored_->graph(); }
  auto weights() const { return get(&StoredGraph::Edge::cost, graph()); }
  Vertex vertex(Cell cell) const { return stored_->vertex(cell); }
  Cell cell(Vertex vertex) const { return stored_->cell(vertex); }
  void set_path(Result& result, std::span<const Cell> from_goal) const {
    stored_->set_path(result, from_goal);
  }
  /// No vertex that one more expansion meets is numbered this high.
  std::size_t vertex_bound() const { return num_vertices(graph()); }
  void begin_search(Query /*query*/, const CostModel* /*prices*/) const {}
  static std::size_t scratch_bytes() { return 0; }

 private:
  const StoredGraph* stored_;
};

}  // namespace navbench::detail
