// Where to draw a graph's vertices.
#pragma once

#include <vector>

#include "navbench/render/drawing.hpp"
#include "navbench/world/graph.hpp"

namespace navbench::detail {

/// A place for each vertex, after an unused first one, with y upwards. They are the graph's x and y
/// if it has coordinates. Otherwise vertices that are few arcs apart lie near each other, and the
/// components stand side by side, largest first.
std::vector<Spot> lay_out_graph(const WeightedGraph& graph);

}  // namespace navbench::detail
