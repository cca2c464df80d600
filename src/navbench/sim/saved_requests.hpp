// A simulation's requests as a scenario file, so that algorithms can be timed on that load alone.
#pragma once

#include "navbench/sim/report.hpp"

namespace navbench::detail::sim {

/// Whether the file is one for `replay`, and not one for `compare`.
inline bool changes_its_map(const Scenario& scenario) {
  return scenario.towers.count > 0 || scenario.obstacles.count > 0;
}

/// Saves those that went to the algorithm from a free cell, each with its optimal length under the
/// default rules, and returns their number. Throws InputError, also if there are none.
std::size_t save_requests(const Play& play, const std::filesystem::path& file);

}  // namespace navbench::detail::sim
