// What a graph holds: its size, its kinds of arc, its islands, and what its coordinates are worth.
#pragma once

#include "navbench/report/format.hpp"
#include "navbench/world/graph.hpp"

namespace navbench::detail {

std::string render_graph_info(const WeightedGraph& graph, const std::string& name, Format format);

}  // namespace navbench::detail
