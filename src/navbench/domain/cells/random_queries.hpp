// Seeded queries between any two free cells, so some may be unreachable.
#pragma once

#include <cstdint>

#include "navbench/core/rules.hpp"
#include "navbench/core/scenario.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// Every free cell is as likely as any other. Throws InputError if there is none.
Scenario random_queries(const World& world, const Terrain& terrain, std::size_t count,
                        std::uint64_t seed);

/// The same, among the cells where the rules' agent can be.
Scenario random_queries_for(const Rules& rules, const World& world, std::size_t count,
                            std::uint64_t seed);

}  // namespace navbench::detail
