#include "navbench/domain/floors/floor_room.hpp"

#include "navbench/world/clearance.hpp"
#include "navbench/world/crossings.hpp"

namespace navbench::detail {
namespace {

using FloorNode = FloorGraph::Node;

Cell times(Cell step, int count) { return {step.x * count, step.y * count}; }

/// From a point to the square of the cell at 0,0.
double apart(Position point) {
  const double x = std::max(std::abs(point.x) - 0.5, 0.0);
  const double y = std::max(std::abs(point.y) - 0.5, 0.0);
  return std::sqrt(x * x + y * y);
}

/// The same from a flat segment that is at most one cell long.
double apart(Position from, Position to) {
  double least = std::min(apart(from), apart(to));
  const Position span = to - from;
  if (span == Position()) return least;
  for (const Position corner : {Position{-0.5, -0.5}, {-0.5, 0.5}, {0.5, -0.5}, {0.5, 0.5}}) {
    const double share = std::clamp(dot(corner - from, span) / dot(span, span), 0.0, 1.0);
    least = std::min(least, apart(between(from, to, share)));
  }
  return least;
}

}  // namespace

FloorRoom::FloorRoom(const FloorGraph& graph) : graph_(&graph), steps_(graph.size()) {
  const auto places = graph.places();
  for (FloorNode last = 0; last < graph.size(); ++last) {
    for (int side = 0; side < 4; ++side) {
      if (places[last].next[side] != FloorGraph::none) continue;
      int count = 0;
      for (FloorNode node = last; node != FloorGraph::none; node = places[node].next[side ^ 1])
        steps_[node][side] = count++;
    }
  }
}

template <class Visit>
void FloorRoom::for_each_edge(FloorNode node, double reach, Visit visit) const {
  for (int side = 0; side < 4; ++side) {
    FloorNode at = node;
    for (int count = 0; at != FloorGraph::none && count - 0.5 < reach; ++count) {
      for (const int across : {side ^ 2, side ^ 3}) {
        visit(times(FloorGraph::sides[side], count) +
              times(FloorGraph::sides[across], steps_[at][across] + 1));
      }
      at = graph_->places()[at].next[side];
    }
  }
}

bool FloorRoom::fits(FloorNode node, double radius) const {
  const double needed = radius - radius_slack;
  bool has_room = std::ranges::min(steps_[node]) + 0.5 >= needed;
  if (has_room)
    for_each_edge(node, needed, [&](Cell edge) { has_room &= apart(centre_of(edge)) >= needed; });
  return has_room;
}

double FloorRoom::least_along(const Path& path) const {
  const Floors& floors = graph_->floors();
  double least = std::ranges::min(steps_[graph_->node_at(cell_at(path.points.front()))]) + 0.5;
  const auto measure = [&](Position from, Position to) {
    Cell cell = cell_at(from);
    const Floor* floor = floors.kept(cell);
    if (floor == nullptr) floor = floors.under(cell, from.z);
    // A navmesh's path may cut across an edge.
    if (floor == nullptr) return 0.0;
    cell.z = floors.z_of(cell, *floor);
    double nearest = least;
    for_each_edge(graph_->node_at(cell), least + 2, [&](Cell edge) {
      const Position centre = centre_of(cell + edge);
      nearest = std::min(nearest, apart({from.x - centre.x, from.y - centre.y},
                                        {to.x - centre.x, to.y - centre.y}));
    });
    return nearest;
  };
  least = measure(path.points.front(), path.points.front());
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const Position from = path.points[i - 1];
    const Position to = path.points[i];
    const double parts = std::ceil(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)));
    for (int part = 0; part < parts && least > 0; ++part)
      least = measure(between(from, to, part / parts), between(from, to, (part + 1) / parts));
  }
  return least;
}

}  // namespace navbench::detail
