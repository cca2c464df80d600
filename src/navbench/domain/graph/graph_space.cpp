#include "navbench/domain/graph/graph_space.hpp"

#include <algorithm>
#include <bit>

namespace navbench::detail {

void set_path_of_arcs(Result& result, const WeightedGraph& graph, std::span<const Cell> from_goal) {
  result.path.kind = PathKind::arcs;
  result.path.points.resize(from_goal.size());
  std::transform(from_goal.rbegin(), from_goal.rend(), result.path.points.begin(), centre_of);
  double cost = 0;
  for (std::size_t i = from_goal.size() - 1; i > 0; --i) {
    double cheapest = INFINITY;
    for (const auto step : graph.steps_from(from_goal[i].x)) {
      if (endpoint_of(step.to()) == from_goal[i - 1]) cheapest = std::min(cheapest, step.weight());
    }
    cost += cheapest;
  }
  result.cost = cost;
}

CalendarShape calendar_for(const WeightedGraph& graph, double stretch) {
  // The median of a sample, which a few huge arcs do not move.
  constexpr VertexId sample_size = 255;
  std::vector<double> weights;
  for (VertexId vertex = 1; vertex <= graph.vertices();
       vertex += graph.vertices() / sample_size + 1) {
    for (const auto step : graph.steps_from(vertex)) {
      if (step.weight() > 0) weights.push_back(step.weight());
    }
  }
  if (weights.empty()) weights.push_back(1);
  const auto median = weights.begin() + std::ssize(weights) / 2;
  std::ranges::nth_element(weights, median);
  // On a flat map the frontier is a few times the root of the vertices, and spans about one arc.
  constexpr std::size_t arcs_in_ring = 8;
  const std::size_t buckets_an_arc = std::bit_ceil(
      static_cast<std::size_t>(std::clamp(4 * std::sqrt(graph.vertices()), 8.0, 8192.0)));
  return {*median * stretch / static_cast<double>(buckets_an_arc), arcs_in_ring * buckets_an_arc};
}

}  // namespace navbench::detail
