#include "navbench/domain/cells/cells_as_graph.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/domain/cells/legal_moves.hpp"
#include "navbench/world/clearance.hpp"
#include "navbench/world/cost_model.hpp"

namespace navbench::detail {

CellsAsGraph cells_as_graph(const World& world, const Rules& rules) {
  const World passable = passable_world(world, rules);
  std::vector<Cell> cells;
  for_each_cell(box_of(world.extent()), [&](Cell cell) {
    if (passable.is_free(cell, rules.terrain)) cells.push_back(cell);
  });
  if (cells.empty()) throw InputError("the map has no free cell to make a vertex of");
  const auto in_rows = [](Cell cell) { return Cell{cell.z, cell.y, cell.x}; };
  const auto vertex_of = [&](Cell cell) -> VertexId {
    return 1 + (std::ranges::lower_bound(cells, in_rows(cell), {}, in_rows) - cells.begin());
  };

  const LegalMoves legal(passable, rules);
  const CostModel costs(world, rules);
  Coordinates places{world.dimensions()};
  std::vector<Arc> arcs;
  for (const Cell cell : cells) {
    for (int axis = 0; axis < places.axes; ++axis) places.values.push_back(cell.*cell_axes[axis]);
    const VertexId from = vertex_of(cell);
    for (auto moves = legal.from(cell); moves != 0; moves &= moves - 1) {
      const Cell next = cell + legal.moves().offset(std::countr_zero(moves));
      arcs.push_back({from, vertex_of(next), costs.total(costs.of_stretch(cell, next))});
    }
  }
  const auto is_whole = [](const Arc& arc) { return arc.weight == std::floor(arc.weight); };
  const double scale = std::ranges::all_of(arcs, is_whole) ? 1 : 1e6;
  for (Arc& arc : arcs) arc.weight = std::round(arc.weight * scale);
  return {{cells.size(), arcs, std::move(places)}, scale};
}

}  // namespace navbench::detail
