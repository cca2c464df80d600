// The parts of the speed tables and of the sweep that play simulations. They need no data files.
#pragma once

namespace navbench::bench {

/// The time that a tick takes outside searching, with 100 and 1,000 agents at the same density.
bool print_simulation_table(int repeat);

/// Plays 20 seeds of each bundled scenario, twice, and the dogfight also without reservations.
bool check_simulations();

}  // namespace navbench::bench
