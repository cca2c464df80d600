#include "navbench/algorithms/any_angle/search_mesh.hpp"

#include <algorithm>
#include <stdexcept>

#include "navbench/world/grid_mesh.hpp"

namespace navbench::detail::any_angle {
namespace {

PolygonMesh faces_to_search(const Problem& problem, Faces faces) {
  if (problem.map->has_cells()) return mesh_of_grid(problem.world(), problem.rules.terrain);
  PolygonMesh convex = without_dents(*problem.map->polygons());
  return faces == Faces::merged ? merged(convex) : convex;
}

}  // namespace

SearchMesh::SearchMesh(const Problem& problem, Faces faces)
    : rules_{.endpoints = problem.rules.endpoints},
      is_grid_(problem.map->has_cells()),
      polygons_(std::make_shared<const PolygonMesh>(faces_to_search(problem, faces))),
      locator_(*polygons_),
      doubt_(is_grid_ ? 0 : doubt_of(*polygons_)),
      edges_(polygons_->edges.size()) {
  const std::vector<Index> twins = twins_of(*polygons_);
  for (Index face = 0; face < polygons_->faces(); ++face) {
    for (Index index = first_edge(face); index < first_edge(face + 1); ++index) {
      Edge& edge = edges_[index];
      edge.from = start_of(*polygons_, index);
      edge.twin = twins[index];
      edge.next = polygons_->next_edge(face, index);
      edge.ranks = edge.twin == none ? 0 : UINT32_MAX;
      edges_[edge.next].previous = index;
    }
  }
  find_corners();
  rank_faces();
}

void SearchMesh::find_corners() {
  const auto rotated = [this](Index edge) { return edges_[edges_[edge].previous].twin; };
  for (Index first = 0; first < edge_count(); ++first) {
    if (edges_[first].twin != none) continue;
    const Line wall = line(edges_[first].from, edges_[edges_[first].next].from);
    bool is_reflex = false;
    Index last = none;
    for (Index edge = first; edge != none; edge = rotated(edge)) {
      // Past 180 degrees a face ends to the right of the wall, or else it began in line with it.
      is_reflex = is_reflex || wall.side(edges_[edges_[edge].previous].from) < 0 ||
                  (edge != first && wall.side(edges_[edges_[edge].next].from) == 0);
      last = edge;
    }
    if (!is_reflex) continue;
    for (Index edge = first; edge != none; edge = rotated(edge))
      edges_[edge].corner = corner_count();
    const Point last_wall = edges_[edges_[last].previous].from;
    corners_.push_back({wall.tail, wall.head, last_wall, first, last, wall.side(last_wall) == 0});
  }
}

/// Finds the bridges of the graph of faces (Tarjan, 1974). The faces beyond one have ranks in a
/// row.
void SearchMesh::rank_faces() {
  struct Step {
    Index face;
    Index edge;
    /// The least rank that the faces from here down are linked to.
    Index lowest;
  };
  ranks_.assign(polygons_->faces(), none);
  Index count = 0;
  std::vector<Step> trail;
  const auto enter = [&](Index face) {
    trail.push_back({face, first_edge(face), count});
    ranks_[face] = count++;
  };
  const auto mark_bridges = [&](Index face, Index parent) {
    for (Index index = first_edge(face); index < first_edge(face + 1); ++index) {
      if (polygons_->edges[index].neighbour != parent) continue;
      Edge& up = edges_[index];
      Edge& down = edges_[up.twin];
      down.first_rank = ranks_[face];
      down.ranks = count - ranks_[face];
      up.first_rank = count;
      up.ranks = 0 - down.ranks;
    }
  };
  for (Index root = 0; root < ranks_.size(); ++root) {
    if (ranks_[root] == none) enter(root);
    while (!trail.empty()) {
      Step& step = trail.back();
      const Index parent = trail.size() > 1 ? trail[trail.size() - 2].face : none;
      if (step.edge < first_edge(step.face + 1)) {
        const Index next = polygons_->edges[step.edge++].neighbour;
        if (next == none || next == parent) continue;
        step.lowest = std::min(step.lowest, ranks_[next]);
        if (ranks_[next] == none) enter(next);
        continue;
      }
      const Step done = step;
      trail.pop_back();
      if (parent == none) continue;
      trail.back().lowest = std::min(trail.back().lowest, done.lowest);
      if (done.lowest == ranks_[done.face]) mark_bridges(done.face, parent);
    }
  }
}

bool SearchMesh::holds(Index face, Point point) const {
  return std::all_of(
      edges_.begin() + first_edge(face), edges_.begin() + first_edge(face + 1),
      [&](const Edge& edge) { return line(edge.from, edges_[edge.next].from).side(point) >= 0; });
}

/// The first face, and those of these that it is linked to at the point, which it moves up behind
/// it.
std::span<Index> SearchMesh::take_fan(std::span<Index> faces, Position point) const {
  auto reached = faces.begin() + 1;
  for (auto face = faces.begin(); face != reached && reached != faces.end(); ++face) {
    for (Index edge = first_edge(*face); edge < first_edge(*face + 1); ++edge) {
      const auto next = std::find(reached, faces.end(), polygons_->edges[edge].neighbour);
      if (next != faces.end() && locator_.touches(*face, edge, point))
        std::iter_swap(next, reached++);
    }
  }
  return {faces.begin(), reached};
}

void SearchMesh::add_footholds(std::span<const Index> fan, Place& place) const {
  const std::size_t before = place.footholds.size();
  Point at = place.at;
  for (double share = 0x1p-52; share <= 2; share *= 2) {
    for (const Index face : fan) {
      if (holds(face, at)) place.footholds.push_back({face, at});
    }
    if (place.footholds.size() > before) return;
    at = place.at + (middle_of(*polygons_, fan[0]) - place.at) * share;
  }
}

void SearchMesh::locate(Position point, Place& place) const {
  place.at = to_point(point);
  place.footholds.clear();
  locator_.find(point, place.near_faces);
  int fans = 0;
  for (std::span<Index> rest = place.near_faces; !rest.empty();) {
    const auto fan = take_fan(rest, point);
    rest = rest.subspan(fan.size());
    // Where blocked cells touch, the endpoint belongs to the cell at greater x and y.
    if (is_grid_ && fan.size() < place.near_faces.size() &&
        middle_of(*polygons_, fan[0]).x < point.x)
      continue;
    add_footholds(fan, place);
    ++fans;
  }
  if (place.footholds.empty()) throw std::runtime_error("an endpoint is in no face");
  place.rank = {ranks_[place.footholds[0].face], fans == 1 ? UINT32_MAX : 0};
}

void SearchMesh::set_path(Result& result, const Ends& ends,
                          const std::vector<Point>& points) const {
  std::vector<Position>& kept = result.path.points;
  result.path.kind = PathKind::free_segments;
  kept.reserve(points.size());
  kept.push_back(ends.start);
  double length = 0;
  Point last = to_point(ends.start);
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    if (line(last, points[i]).side(points[i + 1]) == 0 &&
        square(points[i + 1] - last) >= square(points[i] - last))
      continue;
    length += distance(last, points[i]);
    last = points[i];
    kept.push_back(to_position(last));
  }
  if (ends.goal != kept.back()) kept.push_back(ends.goal);
  result.cost = length + distance(last, to_point(ends.goal));
}

std::size_t SearchMesh::bytes() const {
  return edges_.size() * (sizeof(Edge) + sizeof(PolygonMesh::Edge)) +
         corners_.size() * sizeof(Corner) + 2 * ranks_.size() * sizeof(Index) +
         polygons_->vertices.size() * sizeof(Position) + locator_.bytes();
}

}  // namespace navbench::detail::any_angle
