// What pictures need to know of `navmesh`.
#pragma once

#include "navbench/algorithms/navmesh/navigation_mesh.hpp"
#include "navbench/planner/engine.hpp"

namespace navbench::detail {

/// Those of the engine's navmesh. Empty for any other algorithm.
std::vector<Polygon> polygons_of(const Engine& engine);

}  // namespace navbench::detail
