// The right answers under costs: a plain Dijkstra over cells and headings, with prices of its own.
#pragma once

#include "support/oracle.hpp"

namespace navbench::test {

long double step_cost(const World& world, const Rules& rules, Cell heading, Cell from, Cell to);

/// The least cost of each cell that can be reached. `positions` is free where the agent can be.
std::map<Cell, double> least_costs(const World& world, const World& positions, const Rules& rules,
                                   Cell start);

inline std::map<Cell, double> least_costs(const World& world, const Rules& rules, Cell start) {
  return least_costs(world, world, rules, start);
}

}  // namespace navbench::test
