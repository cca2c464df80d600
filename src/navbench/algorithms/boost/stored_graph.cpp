#include "navbench/algorithms/boost/stored_graph.hpp"

#include "navbench/domain/cells/grid_ground.hpp"
#include "navbench/world/bit_rows.hpp"

namespace navbench::detail {

StoredGraph::StoredGraph(const World& world, const Rules& rules,
                         const std::optional<NarrowCosts>& costs)
    : vertices_(world.extent()) {
  const BitRows free(world, rules.terrain);
  for (auto cell = free.first_free_from({}); cell;
       cell = free.first_free_from(*cell + Cell{1, 0, 0})) {
    vertices_[*cell] = static_cast<Vertex>(cells_.size());
    cells_.push_back(*cell);
  }

  const Moves moves(world.dimensions(), rules);
  std::vector<std::pair<Vertex, Vertex>> ends;
  std::vector<Edge> edges;
  std::optional<GridGroundTables> priced;
  if (costs) priced.emplace(world, rules, *costs, Pruning::none);
  const auto cost_of = [&](Cell cell, unsigned move) {
    if (!priced) return moves.cost(move);
    const GridGround ground(*priced);
    return ground.step_and_entry(ground.node(cell), move);
  };
  cost_bound_ = std::ssize(cells_) *
                (costs ? costs->dearest_step() : StepCosts::in(world.dimensions()).dearest());
  for (Vertex from = 0; from < cells_.size(); ++from) {
    for (auto legal = moves.legal(free, cells_[from]); legal != 0; legal &= legal - 1) {
      const unsigned move = std::countr_zero(legal);
      const Cell to = cells_[from] + moves.offset(move);
      ends.emplace_back(from, vertex(to));
      edges.push_back({static_cast<std::int32_t>(cost_of(cells_[from], move))});
    }
  }
  graph_ = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(),
                 static_cast<Vertex>(cells_.size()), static_cast<std::uint32_t>(ends.size()));
}

std::size_t StoredGraph::bytes() const {
  return vertices_.bytes() + cells_.size() * (sizeof(Cell) + sizeof(std::uint32_t)) +
         num_edges(graph_) * (sizeof(Vertex) + sizeof(Edge));
}

}  // namespace navbench::detail
