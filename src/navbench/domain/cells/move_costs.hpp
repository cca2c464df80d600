// What each move and each turn costs, in a problem's narrow costs.
#pragma once

#include <algorithm>

#include "navbench/domain/cells/narrow_costs.hpp"

namespace navbench::detail {

struct MoveCosts {
  static constexpr unsigned max_moves = CostModel::max_steps;
  template <class T>
  using ByMove = std::array<T, max_moves>;

  MoveCosts(const Moves& moves, const NarrowCosts& narrow, Pruning pruning);

  /// What a route saves in turning if it takes `first` and `second` in place of `last` and `next`,
  /// and must begin and end facing as those do. It is never above 0.
  std::int64_t turns_saved(unsigned last, unsigned next, unsigned first, unsigned second) const {
    return turns[last][next] - turns[last][first] - turns[first][second] - turns[second][next];
  }

  /// The move with this offset, or `count` if there is none.
  unsigned number_of(Cell offset) const {
    return std::find(offsets.begin(), offsets.begin() + count, offset) - offsets.begin();
  }

  NarrowCosts costs;
  unsigned count;
  ByMove<Cell> offsets{};
  /// See NarrowCosts.
  ByMove<double> weights{};
  /// On the cheapest ground.
  ByMove<std::int64_t> steps{};
  /// By the last move and the next. The start is reached by move `count`, and turns for free.
  std::array<std::array<std::int64_t, 32>, max_moves + 1> turns{};
  /// By the last move: those that the plain spaces may skip, but that the turn cost may favour.
  std::array<std::uint32_t, max_moves + 1> kept_for_turns{};
  /// By the last move and a neighbour: the moves that may have been skipped for a detour through
  /// that neighbour. It is for a grid with diagonal moves.
  std::array<std::array<std::uint8_t, 8>, 9> skipped_through{};
};

}  // namespace navbench::detail
