#include "navbench/algorithms/octree/octree_trip.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace navbench::detail {
namespace {

Cell nearest_in(Box box, Cell cell) {
  return {std::clamp(cell.x, box.low.x, box.high.x), std::clamp(cell.y, box.low.y, box.high.y),
          std::clamp(cell.z, box.low.z, box.high.z)};
}

std::optional<Anchor> anchor_of(const Voxels& voxels, const Octree& tree, Cell cell) {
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
    if (length < least && is_clear(voxels, fine_centre_of(cell), fine_centre_of(nearest))) {
      least = length;
      anchor = Anchor{*leaf, nearest};
    }
  }
  return anchor;
}

Path single_point(Cell cell) { return {PathKind::free_segments, {centre_of(cell)}}; }

Path path_of(const Voxels& voxels, const Trip& trip, std::span<const FinePoint> via,
             bool shortcut) {
  if (trip.query.start == trip.query.goal) return single_point(trip.query.start);
  std::vector<FinePoint> points;
  points.reserve(via.size() + 4);
  points.insert(points.end(), {fine_centre_of(trip.query.start), fine_centre_of(trip.start.cell)});
  points.insert(points.end(), via.begin(), via.end());
  points.insert(points.end(), {fine_centre_of(trip.goal.cell), fine_centre_of(trip.query.goal)});
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (shortcut) take_shortcuts(voxels, points);

  Path path{PathKind::free_segments, std::vector<Position>(points.size())};
  std::ranges::transform(points, path.points.begin(), position_of);
  return path;
}

}  // namespace

std::optional<Trip> anchor_trip(const Voxels& voxels, const Octree& tree, Query query) {
  const auto start = anchor_of(voxels, tree, query.start);
  const auto goal = anchor_of(voxels, tree, query.goal);
  if (!start || !goal) return std::nullopt;
  return Trip{query, *start, *goal};
}

Result unanchored_result(Query query) {
  if (query.start != query.goal) return {.status = Status::no_path, .expanded = 0, .generated = 0};
  return {.status = Status::found,
          .cost = 0,
          .expanded = 0,
          .generated = 0,
          .path = single_point(query.start)};
}

void add_path(Result& result, const Voxels& voxels, const Trip& trip,
              std::span<const FinePoint> via, bool shortcut) {
  result.path = path_of(voxels, trip, via, shortcut);
  result.cost = result.path.length();
}

}  // namespace navbench::detail
