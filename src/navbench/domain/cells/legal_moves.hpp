// The legal moves from any free cell, for searches that serve grids and voxels with one loop.
#pragma once

#include <optional>

#include "navbench/domain/cells/grid_space.hpp"
#include "navbench/domain/cells/voxel_space.hpp"

namespace navbench::detail {

class LegalMoves {
 public:
  LegalMoves(const World& world, const Rules& rules, Pruning pruning = Pruning::none)
      : moves_(world.dimensions(), rules), extent_(world.extent()) {
    if (world.dimensions() == 2) {
      grid_.emplace(world, rules, pruning);
    } else {
      voxels_.emplace(world, rules, pruning);
    }
  }

  void update(const World& world, const Rules& rules, Changes changes) {
    grid_ ? grid_->update(world, rules, changes) : voxels_->update(world, rules, changes);
  }

  const Moves& moves() const { return moves_; }
  Extent extent() const { return extent_; }

  /// A bit for each move.
  std::uint32_t from(Cell cell) const { return after(cell, moves_.count()); }
  /// Those that pruning leaves, where the cell was reached by the move `last`.
  std::uint32_t after(Cell cell, unsigned last) const {
    return grid_ ? grid_->successors(cell, last) : voxels_->successors(cell, last);
  }

  std::size_t bytes() const { return grid_ ? grid_->bytes() : voxels_->bytes(); }

 private:
  Moves moves_;
  Extent extent_;
  std::optional<GridTables> grid_;
  std::optional<VoxelTables> voxels_;
};

}  // namespace navbench::detail
