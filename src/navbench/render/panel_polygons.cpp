// The parts of a Panel that show a polygon mesh, and the intervals of a search on one.
#include <algorithm>
#include <array>
#include <set>

#include "navbench/domain/polygons/polygon_measures.hpp"
#include "navbench/render/panel.hpp"

namespace navbench::detail {
namespace {

/// Calls `visit(from, to, is_wall)` once for each wall and each link.
template <class Visit>
void for_each_edge(const PolygonMesh& mesh, Visit visit) {
  for (PolygonMesh::Index face = 0; face < mesh.faces(); ++face) {
    for (auto edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge) {
      const auto [vertex, neighbour] = mesh.edges[edge];
      if (neighbour < face) continue;
      visit(mesh.vertices[vertex], mesh.vertices[mesh.edges[mesh.next_edge(face, edge)].vertex],
            neighbour == PolygonMesh::wall);
    }
  }
}

Position first_end(const TraceEvent& interval) { return interval.node - interval.half_span; }
Position last_end(const TraceEvent& interval) { return interval.node + interval.half_span; }

/// Tells intervals apart, even those of one edge.
std::array<double, 6> key_of(const TraceEvent& interval) {
  return {interval.node.x,      interval.node.y,   interval.half_span.x,
          interval.half_span.y, interval.parent.x, interval.parent.y};
}

}  // namespace

std::vector<Position> outline_of(const PolygonMesh& mesh, PolygonMesh::Index face) {
  std::vector<Position> outline;
  for (auto edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge)
    outline.push_back(mesh.vertices[mesh.edges[edge].vertex]);
  return outline;
}

Panel::Panel(const PolygonMesh& mesh, int size)
    : frame_(mesh.bounds().low, mesh.bounds().high, size) {
  const double right = frame_.width();
  const double bottom = frame_.height();
  fills_.push_back({{{0, 0}, {right, 0}, {right, bottom}, {0, bottom}}, palette::wall});
  for (PolygonMesh::Index face = 0; face < mesh.faces(); ++face)
    fill(outline_of(mesh, face), white);
  draw_mesh_links(mesh);
  marks_.mesh_walls = true;
  for_each_edge(mesh, [this](Position from, Position to, bool is_wall) {
    if (is_wall) strokes_.push_back(stroke({from, to}, palette::wall, 1.5));
  });
}

void Panel::draw_mesh_links(const PolygonMesh& mesh) {
  marks_.mesh_links = true;
  // Thinner where there are many, so that the ground still shows between them.
  const double pixels_each = 1.0 * frame_.width() * frame_.height() / std::max(mesh.faces(), 1U);
  const double width = std::clamp(pixels_each / 200, 0.3, 1.0);
  for_each_edge(mesh, [&](Position from, Position to, bool is_wall) {
    if (!is_wall) strokes_.push_back(stroke({from, to}, palette::mesh_link, width));
  });
}

std::size_t Panel::draw_islands(const PolygonMesh& mesh) {
  const FaceIslands islands(mesh);
  const std::vector<Colour> colours = island_colours(islands.areas);
  // The first fill is the ground under the faces.
  for (PolygonMesh::Index face = 0; face < mesh.faces(); ++face)
    fills_[1 + face].colour = colours[islands.ids[face]];
  return colours.size();
}

void Panel::draw_intervals(const Trace& trace, bool are_few) {
  std::vector<std::pair<TraceEvent, Colour>> expanded;
  std::set<std::array<double, 6>> drawn;
  for_each_expansion(trace, [&](const TraceEvent& event, Colour colour) {
    if (!is_interval(event)) return;
    expanded.emplace_back(event, colour);
    drawn.insert(key_of(event));
  });
  // A cone holds much of its parent's. With earlier ones on top, each shows the ground that it won.
  std::ranges::reverse(expanded);
  for (const auto& [interval, colour] : expanded)
    fill({interval.parent, first_end(interval), last_end(interval)}, colour);

  for (const auto& [interval, colour] : expanded) {
    const Position first = first_end(interval);
    const Position last = last_end(interval);
    if (are_few) strokes_.push_back(stroke({first, interval.parent, last}, palette::link, 0.4));
    strokes_.push_back(stroke({first, last}, palette::interval, are_few ? 2 : 0.6));
    marks_.intervals = true;
  }
  for (const TraceEvent& event : trace) {
    if (!is_interval(event) || !drawn.insert(key_of(event)).second) continue;
    strokes_.push_back(
        stroke({first_end(event), last_end(event)}, palette::frontier, are_few ? 2.5 : 1.5));
  }
}

void Panel::fill(const std::vector<Position>& outline, Colour colour) {
  fills_.push_back({stroke(outline, colour, 0).spots, colour});
}

}  // namespace navbench::detail
