#include "navbench/domain/cells/grid_space.hpp"

#include <algorithm>

#include "navbench/core/stride.hpp"

namespace navbench::detail {

GridTables::GridTables(const World& world, const Rules& rules, Pruning pruning)
    : stride_(padded_stride(world.extent().width)) {
  const Moves moves(2, rules);
  no_move_ = moves.count();
  for (unsigned move = 0; move < moves.count(); ++move) {
    offsets_[move] = moves.offset(move).y * static_cast<int>(stride_) + moves.offset(move).x;
    costs_[move] = static_cast<std::int32_t>(moves.cost(move));
  }
  successors_ = successor_table(moves, pruning);
  const Grid& grid = *world.grid();
  free_neighbours_.resize(std::size_t{stride_} * grid.height());
  fill_neighbours(grid, rules.terrain, {{}, {grid.width() - 1, grid.height() - 1}});
}

void GridTables::update(const World& world, const Rules& rules, Changes changes) {
  for_each_change(changes, world.extent(), 1,
                  [&](Box box) { fill_neighbours(*world.grid(), rules.terrain, box); });
}

SuccessorTable successor_table(const Moves& moves, Pruning pruning) {
  SuccessorTable successors{};
  std::array<Neighbourhood, 256> blocked{};
  for (unsigned byte = 0; byte < blocked.size(); ++byte) {
    for (unsigned bit = 0; bit < neighbours_by_bit.size(); ++bit) {
      if ((byte >> bit & 1U) == 0) blocked[byte] |= neighbour_bit(neighbours_by_bit[bit]);
    }
  }
  for (unsigned last = 0; last <= moves.count(); ++last) {
    for (unsigned move = 0; move < moves.count(); ++move) {
      const Neighbourhood needed = moves.needs(move);
      const auto detour = moves.detour(last, move, pruning);
      for (unsigned byte = 0; byte < blocked.size(); ++byte) {
        const bool skipped = detour && (*detour & blocked[byte]) == 0;
        if ((needed & blocked[byte]) == 0 && !skipped) successors[last][byte] |= 1U << move;
      }
    }
  }
  return successors;
}

void GridTables::fill_neighbours(const Grid& grid, const Terrain& terrain, Box box) {
  const std::size_t width = box.high.x - box.low.x + 1;
  // The rows above, at and below y, with one more cell at each end. Outside the map is blocked.
  std::array<std::vector<std::uint8_t>, 3> rows;
  rows.fill(std::vector<std::uint8_t>(width + 2));
  const int first = std::max(box.low.x - 1, 0);
  for (int y = box.low.y - 2; y <= box.high.y; ++y) {
    std::ranges::rotate(rows, rows.begin() + 1);
    std::ranges::fill(rows[2], 0);
    if (y + 1 >= 0 && y + 1 < grid.height()) {
      std::ranges::transform(grid.row(y + 1).substr(first, box.high.x + 2 - first),
                             rows[2].begin() + (first + 1 - box.low.x),
                             [&](char letter) { return terrain.is_free(letter); });
    }
    if (y < box.low.y) continue;
    std::uint8_t* bytes = free_neighbours_.data() + std::size_t{stride_} * y + box.low.x;
    std::fill_n(bytes, width, 0);
    for (unsigned bit = 0; bit < neighbours_by_bit.size(); ++bit) {
      const std::uint8_t* free =
          rows[1 + neighbours_by_bit[bit].y].data() + 1 + neighbours_by_bit[bit].x;
      for (std::size_t x = 0; x < width; ++x) bytes[x] |= free[x] << bit;
    }
  }
}

}  // namespace navbench::detail
