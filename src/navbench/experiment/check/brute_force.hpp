// The shortest any-angle path by brute force, as an oracle on small maps. It is Dijkstra's search
// over all the corners of the walls, and asks the validator which see each other, so it shares no
// code with the searches.
#pragma once

#include <cstddef>

#include "navbench/planner/algorithm.hpp"

namespace navbench::detail {

/// The points of a grid or a polygon mesh at which its paths may turn. A search takes time in
/// proportion to the square of their number.
std::size_t count_turning_points(const Problem& problem);

/// It is in no registry. It never turns where walls touch, so on a polygon mesh the free space
/// there must span less than a half turn, as in one that was made from a grid.
const Choice& brute_force();

}  // namespace navbench::detail
