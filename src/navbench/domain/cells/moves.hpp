// The moves between cells: which are legal, what they cost, and which a search may skip.
// The grid and voxel spaces turn these rules into look-up tables.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "navbench/core/compiler.hpp"
#include "navbench/core/geometry.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/world/bit_rows.hpp"

namespace navbench::detail {

/// A set of the 27 cells around and including one cell.
using Neighbourhood = std::uint32_t;

constexpr Neighbourhood neighbour_bit(Cell offset) {
  return 1U << ((offset.z + 1) * 9 + (offset.y + 1) * 3 + offset.x + 1);
}

/// Integer costs, so that rounding never reopens a node or breaks a tie.
struct StepCosts {
  /// For a move along one, two and three axes.
  std::array<std::int64_t, 3> by_axes;

  constexpr std::int64_t straight() const { return by_axes[0]; }
  constexpr std::int64_t dearest() const { return by_axes[2]; }

  /// The width of a bucket of keys. Without a heuristic, no node can improve another that is less
  /// than a step away in cost.
  constexpr std::int64_t dijkstra_bucket() const {
    return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(straight())));
  }
  /// Narrower buckets mean more empty ones to pass, and wider ones more nodes expanded twice.
  constexpr std::int64_t astar_bucket() const {
    return dijkstra_bucket() / (by_axes[1] == by_axes[2] ? 4 : 16);
  }

  /// On a grid these give √2 to within 7e-8. Voxel paths trade √2 against √3, which lets much
  /// shorter ones nearly tie, so there both roots are within 7e-10.
  static constexpr StepCosts in(int dimensions) {
    return dimensions == 2 ? StepCosts{{2378, 3363, 3363}} : StepCosts{{326491, 461728, 565499}};
  }
};

enum class Pruning : std::uint8_t {
  none,
  /// Skips the neighbours that the parent reaches in one move. Safe in any order of expansion.
  parent,
  /// Also skips those that the parent reaches as cheaply in two moves, the more diagonal first
  /// (Sturtevant and Rabin, 2016). Of the optimal ways into a cell, the one with the straightest
  /// last move is never skipped, but the search must reopen a cell when it finds a cheaper route.
  canonical,
};

/// The first move of the canonical route across `offset`: the most diagonal one, or without
/// diagonals the one along the earliest axis.
Cell canonical_first_move(Cell offset, bool diagonals);

/// Takes each move of a set. Mostly a route just goes straight on, and as a branch that need not
/// wait for the set to be looked up.
template <class Take>
NAVBENCH_ALWAYS_INLINE inline void for_each_move(std::uint32_t moves, unsigned last, Take take) {
  if (moves == 1U << last) [[likely]]
    return take(last);
  for (; moves != 0; moves &= moves - 1) take(std::countr_zero(moves));
}

/// Moves are numbered with the straight ones first, so a stack takes the diagonal ones first.
class Moves {
 public:
  /// The rules must be resolved.
  Moves(int dimensions, const Rules& rules);

  /// Also serves as the number of "no move", by which the start is reached.
  unsigned count() const { return static_cast<unsigned>(offsets_.size()); }
  Cell offset(unsigned move) const { return offsets_[move]; }
  std::int64_t cost(unsigned move) const;

  /// The cells that must be free for the move to be legal.
  Neighbourhood needs(unsigned move) const { return needs_[move]; }

  /// A bit for each move that is legal from a free cell, worked out without tables.
  std::uint32_t legal(const BitRows& free, Cell cell) const;

  /// Having arrived by `last`, a search may skip `next` when all these cells are free. Empty if it
  /// never may.
  std::optional<Neighbourhood> detour(unsigned last, unsigned next, Pruning pruning) const;

 private:
  Neighbourhood cells_for(Cell from, Cell to) const;

  std::vector<Cell> offsets_;
  std::vector<Neighbourhood> needs_;
  StepCosts costs_;
  bool diagonals_;
  bool cut_corners_;
};

}  // namespace navbench::detail
