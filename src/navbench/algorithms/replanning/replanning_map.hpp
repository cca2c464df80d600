// What all D* Lite searchers of one problem share. Obstacles are no part of it.
#pragma once

#include "navbench/domain/cells/legal_moves.hpp"
#include "navbench/world/cost_model.hpp"

namespace navbench::detail {

struct ReplanningMap {
  ReplanningMap(const World& first, const Rules& rules)
      : legal(first, rules),
        world(first),
        terrain(rules.terrain),
        least_factor(detail::least_factor(first, rules)) {}

  /// Cheaper terrain would make the heuristic inadmissible.
  bool can_update(const World& next, const Rules& rules, Changes changes) const {
    return !has_factor_below(least_factor, next, rules, changes);
  }
  void update(const World& next, const Rules& rules, Changes changes) {
    legal.update(next, rules, changes);
    world = next;
  }

  /// A bit for each legal move, and none from a blocked cell. Every move can be made both ways.
  std::uint32_t moves_from(Cell cell) const {
    return world.is_free(cell, terrain) ? legal.from(cell) : 0;
  }

  std::size_t bytes() const { return legal.bytes(); }

  LegalMoves legal;
  World world;
  Terrain terrain;
  double least_factor;
};

}  // namespace navbench::detail
