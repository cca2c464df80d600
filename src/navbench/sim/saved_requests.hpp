// A simulation's requests as a scenario file, so that algorithms can be timed on that load alone.
#pragma once

#include "navbench/sim/report.hpp"

namespace navbench::detail::sim {

/// Whether the file is one for `replay`, and not one for `compare`.
inline bool changes_its_map(const Scenario& scenario) {
  return scenario.towers.count > 0 || scenario.obstacles.count > 0;
}

/// Throws InputError if no one set of rules would repeat the requests.
void check_saveable(const Scenario& scenario);

/// Saves those that went to the algorithm from a free cell, and returns their number. Each has the
/// length of the shortest path that its agent could take, whatever that costs. Throws InputError,
/// also if there are none.
std::size_t save_requests(const Play& play, const std::filesystem::path& file);

}  // namespace navbench::detail::sim
