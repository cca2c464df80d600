// How much room an agent has on a level's floors. A wall, a drop and the end of a floor are all an
// edge: a side of a cell with no link.
#pragma once

#include <array>
#include <vector>

#include "navbench/world/floor_graph.hpp"

namespace navbench::detail {

/// It must not outlive the graph.
class FloorRoom {
 public:
  explicit FloorRoom(const FloorGraph& graph);

  /// Whether every edge is at least `radius` from the node's centre, seen from above.
  bool fits(FloorGraph::Node node, double radius) const;
  /// The least distance from a legal path to an edge of the floors that it is on.
  double least_along(const Path& path) const;

 private:
  /// Visits the cell beyond each edge that may be within `reach`, as an offset from the node's.
  template <class Visit>
  void for_each_edge(FloorGraph::Node node, double reach, Visit visit) const;

  const FloorGraph* graph_;
  /// By node and side: how many steps lead straight on.
  std::vector<std::array<int, 4>> steps_;
};

}  // namespace navbench::detail
