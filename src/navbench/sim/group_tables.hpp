// The tables `[agents.NAME]` of a simulation's file.
#pragma once

#include "navbench/sim/scenario.hpp"
#include "navbench/support/toml_file.hpp"

namespace navbench::detail::sim {

/// The scenario has its world, its ticks and its rules. Throws InputError, with the line.
std::vector<Group> read_groups(const Setting& agents, const Scenario& scenario);

}  // namespace navbench::detail::sim
