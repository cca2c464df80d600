// Makes a legal way cheaper by moving and dropping its bends, one at a time.
#pragma once

#include <vector>

#include "navbench/algorithms/octree/agent_sight.hpp"
#include "navbench/algorithms/octree/route_prices.hpp"

namespace navbench::detail {

/// The ends stay. The work is bounded for each bend, so the result need not be taut.
void ease_bends(const AgentSight& sight, const RoutePrices& prices, std::vector<FinePoint>& way);

}  // namespace navbench::detail
