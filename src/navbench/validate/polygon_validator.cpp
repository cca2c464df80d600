#include "navbench/validate/polygon_validator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace navbench::detail {
namespace {

using Bounds = PolygonMesh::Bounds;

constexpr Bounds no_bounds{{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

Bounds around(const Bounds& a, const Bounds& b) {
  return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
          {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
}

/// False for what is not a number.
bool is_within(const Bounds& box, Position point, double margin) {
  return point.x >= box.low.x - margin && point.x <= box.high.x + margin &&
         point.y >= box.low.y - margin && point.y <= box.high.y + margin && point.z == 0;
}

std::string name_of(Position point) { return fmt::format("{},{}", point.x, point.y); }

/// For each face, the first face of its island.
std::vector<PolygonMesh::Index> flood_islands(const PolygonMesh& mesh) {
  constexpr auto unseen = PolygonMesh::wall;
  std::vector islands(mesh.faces(), unseen);
  for (PolygonMesh::Index first = 0; first < mesh.faces(); ++first) {
    for (std::vector waiting{first}; !waiting.empty();) {
      const auto face = waiting.back();
      waiting.pop_back();
      if (face == PolygonMesh::wall || islands[face] != unseen) continue;
      islands[face] = first;
      for (auto edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge)
        waiting.push_back(mesh.edges[edge].neighbour);
    }
  }
  return islands;
}

}  // namespace

PolygonValidator::PolygonValidator(const PolygonMesh& mesh)
    : mesh_(&mesh),
      bounds_(mesh.bounds()),
      margin_(mesh.rounding()),
      slack_(std::max(4 * margin_, 1e-9 * distance(bounds_.low, bounds_.high))) {
  tree_.reserve(mesh.faces());
  for (Index face = 0; face < mesh.faces(); ++face) {
    Bounds box = no_bounds;
    for (Index edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge) {
      const Position corner = mesh.vertices[mesh.edges[edge].vertex];
      box = around(box, {corner, corner});
    }
    tree_.push_back({face, box});
  }
  make_tree(tree_);
}

void PolygonValidator::make_tree(std::span<Node> nodes) {
  Bounds all = no_bounds;
  for (const Node& node : nodes) all = around(all, node.box);
  if (nodes.empty()) return;
  const auto axis = all.high.x - all.low.x > all.high.y - all.low.y ? &Position::x : &Position::y;
  const auto middle = nodes.begin() + std::ssize(nodes) / 2;
  std::ranges::nth_element(nodes, middle, {}, [axis](const Node& node) {
    return node.box.low.*axis + node.box.high.*axis;
  });
  make_tree({nodes.begin(), middle});
  make_tree({middle + 1, nodes.end()});
  middle->box = all;
}

void PolygonValidator::collect(std::span<const Node> tree, Position point, Faces& faces) const {
  const std::size_t middle = tree.size() / 2;
  if (tree.empty() || !is_within(tree[middle].box, point, margin_)) return;
  if (holds(tree[middle].face, point, margin_)) faces.push_back(tree[middle].face);
  collect(tree.first(middle), point, faces);
  collect(tree.subspan(middle + 1), point, faces);
}

PolygonValidator::Faces PolygonValidator::faces_at(Position point) const {
  Faces faces;
  collect(tree_, point, faces);
  return faces;
}

PlaneSegment PolygonValidator::segment_of(Index face, Index edge) const {
  return {mesh_->vertices[mesh_->edges[edge].vertex],
          mesh_->vertices[mesh_->edges[mesh_->next_edge(face, edge)].vertex]};
}

/// It counts the edges to the point's right, which asks nothing of the direction of a tiny edge.
bool PolygonValidator::holds(Index face, Position point, double margin) const {
  bool is_inside = false;
  for (Index edge = mesh_->first_edge[face]; edge < mesh_->first_edge[face + 1]; ++edge) {
    const PlaneSegment side = segment_of(face, edge);
    if (side.distance_to(point) <= margin) return true;
    const auto [from, to] = side;
    if ((from.y > point.y) != (to.y > point.y) &&
        point.x < between(from, to, (point.y - from.y) / (to.y - from.y)).x)
      is_inside = !is_inside;
  }
  return is_inside;
}

/// Faces are convex, so a chain of them whose links all touch the segment covers it.
PolygonValidator::Faces PolygonValidator::follow(const PlaneSegment& segment, Faces faces) const {
  std::unordered_set<Index> seen(faces.begin(), faces.end());
  for (std::size_t done = 0; done < faces.size(); ++done) {
    const Index face = faces[done];
    for (Index edge = mesh_->first_edge[face]; edge < mesh_->first_edge[face + 1]; ++edge) {
      const Index next = mesh_->edges[edge].neighbour;
      if (next != PolygonMesh::wall && segment.distance_to(segment_of(face, edge)) <= slack_ &&
          seen.insert(next).second)
        faces.push_back(next);
    }
  }
  std::erase_if(faces, [&](Index face) { return !holds(face, segment.to, slack_); });
  return faces;
}

std::optional<Status> PolygonValidator::status_of_endpoints(const Rules& rules, Query query) const {
  const auto [start, goal] = ends_of(query, rules);
  if (!is_within(bounds_, start, margin_) || !is_within(bounds_, goal, margin_))
    return Status::out_of_bounds;
  if (faces_at(start).empty()) return Status::start_blocked;
  if (faces_at(goal).empty()) return Status::goal_blocked;
  return std::nullopt;
}

PathCheck PolygonValidator::check(const Rules& rules, Query query, const Path& path,
                                  bool /*is_over_mesh*/) const {
  const std::vector<Position>& points = path.points;
  if (points.empty()) return {"is empty"};
  if (path.kind != PathKind::free_segments) return {"is not made of free segments"};
  for (const Position point : points) {
    if (!is_within(bounds_, point, slack_))
      return {fmt::format("goes through {}, which is outside the map", name_of(point))};
  }
  const auto [start, goal] = ends_of(query, rules);
  if (!(distance(points.front(), start) <= margin_))
    return {fmt::format("begins at {}, and not at the start", name_of(points.front()))};
  if (!(distance(points.back(), goal) <= margin_))
    return {fmt::format("ends at {}, and not at the goal", name_of(points.back()))};
  Faces faces = faces_at(start);
  if (faces.empty()) return {fmt::format("begins at {}, which is in no face", name_of(start))};
  double cost = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    faces = follow({points[i - 1], points[i]}, std::move(faces));
    if (faces.empty()) {
      return {fmt::format("goes through a wall between {} and {}", name_of(points[i - 1]),
                          name_of(points[i]))};
    }
    cost += distance(points[i - 1], points[i]);
  }
  return {.cost = cost};
}

Reachability PolygonValidator::reachability(const Rules& /*rules*/) const {
  return [this, islands = flood_islands(*mesh_)](Query query) {
    const auto island_of = [&](Index face) { return islands[face]; };
    const Ends ends = ends_of(query, {});
    const Faces starts = faces_at(ends.start);
    return std::ranges::find_first_of(starts, faces_at(ends.goal), {}, island_of, island_of) !=
           starts.end();
  };
}

}  // namespace navbench::detail
