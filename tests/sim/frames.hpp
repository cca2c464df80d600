// Judges a game of exact followers from its frames. It shares no code with the simulation, and
// reads none of its counters.
#pragma once

#include <string>

#include "navbench/sim/record.hpp"
#include "navbench/sim/scenario.hpp"

namespace navbench::detail::sim {

/// The first time that an agent is in a wall, nearer to one than its body allows, or gets somewhere
/// sooner than it could. Empty if there is none.
std::string wall_fault(const Scenario& scenario, const Record& record);

/// The first time that two agents share a cell, swap cells or overlap. Empty if there is none.
std::string crowding_fault(const Scenario& scenario, const Record& record);

}  // namespace navbench::detail::sim
