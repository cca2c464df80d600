#include "navbench/algorithms/boost/stored_graph.hpp"

#include "navbench/domain/cells/grid_ground.hpp"
#include "navbench/domain/cells/grid_path.hpp"
#include "navbench/domain/floors/floor_space.hpp"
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
  Ends ends;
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
  store(ends, edges);
}

StoredGraph::StoredGraph(const Map& map, const Rules& rules) : floors_(map), vertices_({}) {
  const FloorGraph& floors = *map->floors();
  const Moves moves(2, rules);
  Ends ends;
  std::vector<Edge> edges;
  cells_.reserve(floors.size());
  for (Vertex from = 0; from < floors.size(); ++from) {
    cells_.push_back(floors.places()[from].cell);
    for (unsigned move = 0; move < moves.count(); ++move) {
      const Vertex to = floors.after(from, moves.offset(move));
      if (to == FloorGraph::none) continue;
      ends.emplace_back(from, to);
      edges.push_back({static_cast<std::int32_t>(moves.cost(move))});
    }
  }
  cost_bound_ = std::ssize(cells_) * StepCosts::in(2).dearest();
  store(ends, edges);
}

void StoredGraph::set_path(Result& result, std::span<const Cell> from_goal) const {
  if (floors_) return set_path_on_floors(result, from_goal);
  // The graph itself lists no hook, so this is the usual path of grid moves.
  detail::set_path(result, *this, from_goal);
}

void StoredGraph::store(const Ends& ends, const std::vector<Edge>& edges) {
  graph_ = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(),
                 static_cast<Vertex>(cells_.size()), static_cast<std::uint32_t>(ends.size()));
}

std::size_t StoredGraph::bytes() const {
  return vertices_.bytes() + cells_.size() * (sizeof(Cell) + sizeof(std::uint32_t)) +
         num_edges(graph_) * (sizeof(Vertex) + sizeof(Edge));
}

}  // namespace navbench::detail
