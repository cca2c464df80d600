#include "navbench/algorithms/octree/octree_trip.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace navbench::detail {
namespace {

std::optional<Anchor> anchor_of(const AgentSight& sight, const Octree& tree, Cell cell) {
  if (const auto leaf = tree.find(cell)) return Anchor{*leaf, cell};
  const int side = tree.min_leaf();
  const Cell corner{cell.x / side * side, cell.y / side * side, cell.z / side * side};
  std::optional<Anchor> anchor;
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < 3 * 3 * 3; ++i) {
    const Cell offset{(i % 3 - 1) * side, (i / 3 % 3 - 1) * side, (i / 9 - 1) * side};
    const auto leaf = tree.find(corner + offset);
    if (!leaf) continue;
    const Cell nearest = nearest_in(tree.leaves()[*leaf].box(), cell);
    const double length = distance(centre_of(cell), centre_of(nearest));
    if (length < least && sight.is_clear(cell, nearest)) {
      least = length;
      anchor = Anchor{*leaf, nearest};
    }
  }
  return anchor;
}

}  // namespace

std::array<FinePoint, 2> body_crossing(Box from, Box to, FinePoint point) {
  const Box door = meeting_of(from, to);
  const FinePoint low = fine_centre_of(door.low);
  const FinePoint high = fine_centre_of(door.high);
  std::array<FinePoint, 2> ends;
  for (int axis = 0; axis < 3; ++axis) {
    if (low[axis] <= high[axis]) {
      ends[0][axis] = ends[1][axis] = std::clamp(point[axis], low[axis], high[axis]);
    } else {
      const bool rises = low[axis] == fine_centre_of(to.low)[axis];
      ends[0][axis] = rises ? high[axis] : low[axis];
      ends[1][axis] = rises ? low[axis] : high[axis];
    }
  }
  return ends;
}

std::optional<Trip> anchor_trip(const AgentSight& sight, const Octree& tree, Query query) {
  const auto start = anchor_of(sight, tree, query.start);
  const auto goal = anchor_of(sight, tree, query.goal);
  if (!start || !goal) return std::nullopt;
  return Trip{query, *start, *goal};
}

Result unanchored_result(Query query) {
  if (query.start != query.goal) return {.status = Status::no_path, .expanded = 0, .generated = 0};
  return {.status = Status::found,
          .cost = 0,
          .expanded = 0,
          .generated = 0,
          .path = {PathKind::free_segments, {centre_of(query.start)}}};
}

std::vector<FinePoint> way_of(const AgentSight& sight, const Trip& trip,
                              std::span<const FinePoint> via, bool shortcut) {
  if (trip.query.start == trip.query.goal) return {fine_centre_of(trip.query.start)};
  std::vector<FinePoint> points;
  points.reserve(via.size() + 4);
  points.insert(points.end(), {fine_centre_of(trip.query.start), fine_centre_of(trip.start.cell)});
  points.insert(points.end(), via.begin(), via.end());
  points.insert(points.end(), {fine_centre_of(trip.goal.cell), fine_centre_of(trip.query.goal)});
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (shortcut) {
    take_shortcuts([&](FinePoint from, FinePoint to) { return sight.is_clear(from, to); }, points);
  }
  return points;
}

void add_path(Result& result, std::span<const FinePoint> way) {
  result.path = {PathKind::free_segments, std::vector<Position>(way.size())};
  std::ranges::transform(way, result.path.points.begin(), position_of);
  result.cost = result.path.length();
}

}  // namespace navbench::detail
