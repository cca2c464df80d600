// A generated map, and queries with known answers for a map that has none.
#pragma once

#include <cstddef>
#include <cstdint>

#include "navbench/core/progress.hpp"
#include "navbench/domain/domain.hpp"
#include "navbench/world/generate.hpp"

namespace navbench::detail {

constexpr std::size_t default_generated_queries = 200;

/// By a generator of any kind. Throws InputError.
Map generate_map(const Generator& generator, const Recipe& recipe);

/// Pairs of different cells on the largest island, shortest first, each with its optimal length
/// under the default rules. Throws InputError if no two cells are connected. A graph gets random
/// pairs, as its scenarios hold no lengths.
Scenario generate_scenario(const Map& map, std::size_t count, std::uint64_t seed,
                           const ProgressCallback& progress = ignore_progress);

}  // namespace navbench::detail
