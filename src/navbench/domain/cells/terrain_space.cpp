#include "navbench/domain/cells/terrain_space.hpp"
#include "navbench/core/boxes.hpp"

namespace navbench::detail {
namespace {

/// The neighbour that each bit of `alike` stands for.
constexpr std::array<Cell, 8> neighbours{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

Neighbourhood unlike_cells(unsigned alike) {
  Neighbourhood cells = 0;
  for (unsigned bit = 0; bit < neighbours.size(); ++bit) {
    if ((alike >> bit & 1U) == 0) cells |= neighbour_bit(neighbours[bit]);
  }
  return cells;
}

}  // namespace

TerrainTables::TerrainTables(const World& world, const Rules& rules, const WholeFactors& factors,
                             Pruning pruning)
    : plain_(world, rules, Pruning::none),
      factors_(factors),
      dearest_step_(factors.dearest().dearest()) {
  const GridSpace grid(plain_);
  const Moves moves(2, rules);
  for (unsigned move = 0; move < moves.count(); ++move) {
    offsets_[move] = grid.node(moves.offset(move));
    costs_[move] = static_cast<std::int32_t>(moves.cost(move));
    for (unsigned last = 0; last <= moves.count(); ++last) {
      auto detour = moves.detour(last, move, pruning);
      if (detour) *detour |= neighbour_bit(Cell{} - moves.offset(last));
      for (unsigned alike = 0; alike < wanted_[last].size(); ++alike) {
        if (!detour || (*detour & unlike_cells(alike)) != 0) wanted_[last][alike] |= 1U << move;
      }
    }
  }

  ground_.resize(grid.node_count());
  fill_ground(*world.grid(), box_of(world.extent()));
}

bool TerrainTables::can_update(const World& world, const Rules& rules, Changes changes) const {
  bool all_known = true;
  for_each_change(changes, world.extent(), 0, [&](Box box) {
    for_each_cell(box, [&](Cell cell) {
      all_known &= !world.is_free(cell, rules.terrain) || factors_.of(world.letter(cell)) != 0;
    });
  });
  return all_known;
}

void TerrainTables::update(const World& world, const Rules& rules, Changes changes) {
  plain_.update(world, rules, changes);
  for_each_change(changes, world.extent(), 1, [&](Box box) { fill_ground(*world.grid(), box); });
}

void TerrainTables::fill_ground(const Grid& letters, Box box) {
  const GridSpace grid(plain_);
  // A blocked cell's number is 0.
  const auto number = [&](Cell cell) {
    return letters.extent().contains(cell) ? factors_.of(letters.letter(cell)) : 0;
  };
  for_each_cell(box, [&](Cell cell) {
    const GridSpace::Node node = grid.node(cell);
    Ground& ground = ground_[node] = {};
    ground.factor = number(cell);
    ground.moves = grid.moves_after(node, grid.start_link(node));
    for (unsigned bit = 0; bit < neighbours.size(); ++bit) {
      if (number(cell + neighbours[bit]) == ground.factor) ground.alike |= 1U << bit;
    }
  });
}

}  // namespace navbench::detail
