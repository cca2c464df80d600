// Polyanya: A* over a root and an interval of an edge that it wholly sees (Cui, Harabor and
// Grastien, "Compromise-free Pathfinding on a Navigation Mesh", 2017).
//
// Three departures. A corner that a path may turn at is a node of its own, so the intervals behind
// it are made only if it comes to the top, and only once. An interval is dropped if a corner beside
// it has a shorter way to all of it. And where the paper drops a face with one way in, this drops
// any part of the mesh with one way in.
#pragma once

#include <memory>

#include "navbench/algorithms/any_angle/search_mesh.hpp"
#include "navbench/planner/planner.hpp"

namespace navbench::detail::any_angle {

std::unique_ptr<Searcher> make_polyanya_searcher(const SearchMesh& mesh);

}  // namespace navbench::detail::any_angle
