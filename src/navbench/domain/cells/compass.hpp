// The default moves on a grid by name, and the route that they take across open ground.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "navbench/domain/cells/moves.hpp"

namespace navbench::detail {

/// The eight moves, numbered as `Moves` numbers them.
struct Compass {
  static constexpr unsigned straight_moves = 4;
  static constexpr unsigned moves = 8;
  static constexpr std::array<Cell, moves> step{
      {{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}}};

  static constexpr unsigned vertical(bool down) { return down ? 1 : 0; }
  static constexpr unsigned horizontal(bool right) { return right ? 3 : 2; }
  static constexpr unsigned diagonal(bool right, bool down) {
    return straight_moves + (right ? 2 : 0) + (down ? 1 : 0);
  }
  static constexpr unsigned opposite(unsigned straight_move) { return straight_move ^ 1U; }
  /// The same as `step`, without a load.
  static constexpr Cell diagonal_step(unsigned move) {
    return {static_cast<int>(move & 2) - 1, static_cast<int>(move & 1) * 2 - 1};
  }
  /// The two straight moves that make up a diagonal one.
  static constexpr std::array<unsigned, 2> sides(unsigned move) {
    return {horizontal(false) + (move >> 1 & 1), vertical(false) + (move & 1)};
  }
  static constexpr Cell after(Cell from, unsigned move, int steps) {
    return {from.x + steps * step[move].x, from.y + steps * step[move].y};
  }
};

/// The shortest way across `offset` that takes its diagonal moves first.
struct Route {
  static constexpr std::int64_t straight_cost = StepCosts::in(2).straight();
  static constexpr std::int64_t diagonal_cost = StepCosts::in(2).dearest();

  explicit Route(Cell offset)
      : diagonal_move(Compass::diagonal(offset.x > 0, offset.y > 0)),
        straight_move(std::abs(offset.x) > std::abs(offset.y) ? Compass::horizontal(offset.x > 0)
                                                              : Compass::vertical(offset.y > 0)),
        diagonal_steps(std::min(std::abs(offset.x), std::abs(offset.y))),
        straight_steps(std::abs(offset.x) + std::abs(offset.y) - 2 * diagonal_steps) {}

  std::int64_t cost() const {
    return diagonal_steps * diagonal_cost + straight_steps * straight_cost;
  }

  unsigned diagonal_move;
  unsigned straight_move;
  int diagonal_steps;
  int straight_steps;
};

}  // namespace navbench::detail
