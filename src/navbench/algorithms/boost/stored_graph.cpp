#include "navbench/algorithms/boost/stored_graph.hpp"

#include "navbench/domain/cells/moves.hpp"
#include "navbench/world/bit_rows.hpp"

namespace navbench::detail {

StoredGraph::StoredGraph(const World& world, const Rules& rules,
                         const std::optional<WholeFactors>& factors)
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
  const auto times = [&](Cell a, Cell b) {
    return factors ? factors->of(world.letter(a)) + factors->of(world.letter(b)) : 1;
  };
  for (Vertex from = 0; from < cells_.size(); ++from) {
    cost_bound_ += StepCosts::in(world.dimensions()).dearest() * times(cells_[from], cells_[from]);
    for (auto legal = moves.legal(free, cells_[from]); legal != 0; legal &= legal - 1) {
      const unsigned move = std::countr_zero(legal);
      const Cell to = cells_[from] + moves.offset(move);
      ends.emplace_back(from, vertex(to));
      edges.push_back({static_cast<std::int32_t>(moves.cost(move) * times(cells_[from], to))});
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
