// Asking the same queries of one level at several cell sizes, and answering in its coordinates.
#pragma once

#include "navbench/experiment/queries/workload.hpp"
#include "navbench/results.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {

/// Random queries in `problem` whose endpoints have room for the agent, there and at the same place
/// in each of `others`. The main region is the largest island, but in the air of a mesh it is the
/// part that the level encloses. Throws InputError if there is no such place.
Scenario level_queries(const Problem& problem, std::span<const Problem> others, bool in_main_region,
                       std::size_t count, std::uint64_t seed);

/// Throws InputError if these cells, for one place at two cell sizes, stand for different floors.
void check_same_floor(Cell first, const Level& finest, Cell other, const Level& coarser);

/// The same queries in `map`, which is the workload's level at another cell size.
Workload moved_to(Workload workload, const Map& map);

void put_paths_in_level(Run& run, const Level& level);

}  // namespace navbench::detail
