#include "navbench/validate/graph_validator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace navbench::detail {
namespace {

bool is_vertex(const WeightedGraph& graph, Position point) {
  return point.x >= 1 && point.x <= graph.vertices() && point == Position{std::floor(point.x)};
}

bool floods_to(const WeightedGraph& graph, VertexId start, VertexId goal) {
  std::vector<bool> is_seen(graph.vertices() + 1);
  is_seen[start] = true;
  for (std::vector<VertexId> waiting{start}; !waiting.empty() && !is_seen[goal];) {
    const VertexId vertex = waiting.back();
    waiting.pop_back();
    for (const auto step : graph.steps_from(vertex)) {
      if (!is_seen[step.to()]) waiting.push_back(step.to());
      is_seen[step.to()] = true;
    }
  }
  return is_seen[goal];
}

}  // namespace

std::optional<Status> GraphValidator::status_of_endpoints(const Rules& /*rules*/,
                                                          Query query) const {
  const bool are_vertices =
      is_vertex(*graph_, centre_of(query.start)) && is_vertex(*graph_, centre_of(query.goal));
  return are_vertices ? std::nullopt : std::optional(Status::out_of_bounds);
}

PathCheck GraphValidator::check(const Rules& /*rules*/, Query query, const Path& path,
                                bool /*is_over_mesh*/) const {
  const std::vector<Position>& points = path.points;
  if (points.empty()) return {"is empty"};
  for (const Position point : points) {
    if (!is_vertex(*graph_, point))
      return {fmt::format("goes through {}, which is no vertex", point.x)};
  }
  if (points.front().x != query.start.x)
    return {fmt::format("begins at {}, and not at the start", points.front().x)};
  if (points.back().x != query.goal.x)
    return {fmt::format("ends at {}, and not at the goal", points.back().x)};
  double cost = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    double cheapest = INFINITY;
    for (const auto step : graph_->steps_from(static_cast<VertexId>(points[i - 1].x))) {
      if (step.to() == points[i].x) cheapest = std::min(cheapest, step.weight());
    }
    if (cheapest == INFINITY)
      return {
          fmt::format("goes from {} to {}, where there is no arc", points[i - 1].x, points[i].x)};
    cost += cheapest;
  }
  return {.cost = cost, .steps = points.size() - 1};
}

Reachability GraphValidator::reachability(const Rules& /*rules*/) const {
  // Each algorithm's answer to one query is judged in turn, so the last flood is kept.
  return [graph = graph_, last = Query(), reaches = false](Query query) mutable {
    if (query != last) reaches = floods_to(*graph, query.start.x, query.goal.x);
    last = query;
    return reaches;
  };
}

}  // namespace navbench::detail
