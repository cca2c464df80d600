// What pictures and the judge need to know of `navmesh`.
#pragma once

#include "navbench/algorithms/navmesh/navigation_mesh.hpp"
#include "navbench/planner/engine.hpp"

namespace navbench::detail {

/// Whether it goes over the level's triangles, so that the grid's cells do not bind its paths.
bool is_built_from_mesh(const Choice& choice);

/// Those of the engine's navmesh. Empty for any other algorithm.
std::vector<Polygon> polygons_of(const Engine& engine);

}  // namespace navbench::detail
