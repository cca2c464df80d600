// The right answers, from a search too plain to share a fault with the real ones.
#pragma once

#include <cmath>
#include <map>
#include <vector>

#include "navbench/core/random.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/world/world.hpp"

namespace navbench::test {

bool is_legal_move(const World& world, const Rules& rules, Cell from, Cell to);

/// The least cost of each cell that can be reached from `start`, or the fewest steps to it.
std::map<Cell, double> distances_from(const World& world, const Rules& rules, Cell start,
                                      bool in_steps = false);

inline Rules random_rules(int dimensions, Random& random) {
  const int kind = random.between(0, 3);
  const int straight_only = dimensions == 2 ? 4 : 6;
  return resolved({.moves = kind == 0 ? straight_only : 0, .cut_corners = kind == 1}, dimensions);
}

}  // namespace navbench::test
