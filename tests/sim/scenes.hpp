// Small scenarios for tests.
#pragma once

#include "navbench/sim/scenario_file.hpp"
#include "navbench/sim/simulation.hpp"
#include "support/worlds.hpp"

namespace navbench::detail::sim {

using test::empty_grid;
using test::grid_of;

inline Scenario scene(const World& world, std::vector<Group> groups) {
  return {.world = world, .algo = Registry().choose("astar"), .groups = std::move(groups)};
}

inline Group runner(Cell from, Cell to) { return {.role = Role::runner, .route = {from, to}}; }

inline void play(Simulation& simulation, int ticks) {
  for (int i = 0; i < ticks; ++i) simulation.step();
}

inline std::ptrdiff_t asked(const Record& record, Cause cause) {
  return std::ranges::count(record.requests, cause, &Request::cause);
}

}  // namespace navbench::detail::sim
