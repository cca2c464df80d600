// Small graphs on which an algorithm is tried against an oracle, and making one that shows a fault
// as small as it can be.
#pragma once

#include "navbench/experiment/check/trial.hpp"
#include "navbench/world/graph.hpp"

namespace navbench::detail {

/// Graphs grow with `share`, from 0 to 1. Their arcs are one-way, parallel, free, huge or loops,
/// and their weights whole or not.
WeightedGraph random_graph(double share, bool with_coordinates, Random& random);

/// Every pair of vertices if there are at most `count`, and else that many at random.
std::vector<Query> queries_on(const WeightedGraph& graph, std::size_t count, Random& random);

using GraphAttempt = std::function<std::optional<Finding>(const Map&, std::vector<Query>)>;

/// Drops queries, arcs and vertices for as long as `attempt` still finds a fault, and lists what is
/// left.
Finding shrink_graph(Finding found, const GraphAttempt& attempt);

}  // namespace navbench::detail
