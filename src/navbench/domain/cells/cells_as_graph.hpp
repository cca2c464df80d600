// A grid or voxels as a weighted graph, for programs that take only graphs.
#pragma once

#include "navbench/core/rules.hpp"
#include "navbench/world/graph.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

struct CellsAsGraph {
  WeightedGraph graph;
  /// A weight is a move's cost times this, rounded to a whole number. It is 1 if all are whole.
  double scale;
};

/// A vertex for each cell where the agent fits, in the order of rows, with the cell as its
/// coordinates. An arc for each legal move. The rules are resolved, and have no turn cost. Throws
/// InputError.
CellsAsGraph cells_as_graph(const World& world, const Rules& rules);

}  // namespace navbench::detail
