// Asking the same queries of one level at several cell sizes, and answering in its coordinates.
#pragma once

#include "navbench/experiment/workload.hpp"
#include "navbench/results.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {

/// Random queries in `problem` whose endpoints have room for the agent, there and at the same place
/// in each of `others`. Throws InputError if there is no such place.
Scenario level_queries(const Problem& problem, std::span<const Problem> others,
                       bool on_largest_island, std::size_t count, std::uint64_t seed);

/// The same queries in `world`, which is the workload's level at another cell size.
Workload moved_to(Workload workload, const World& world);

void put_paths_in_level(Run& run, const Level& level);

}  // namespace navbench::detail
