// Queries with known answers for a map that has none.
#pragma once

#include <cstddef>
#include <cstdint>

#include "navbench/core/scenario.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

constexpr std::size_t default_generated_queries = 200;

/// Pairs of different cells on the largest island, shortest first, each with its optimal length
/// under the default rules. Throws InputError if no two cells are connected.
Scenario generate_scenario(const World& world, std::size_t count, std::uint64_t seed);

}  // namespace navbench::detail
