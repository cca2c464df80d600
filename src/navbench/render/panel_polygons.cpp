// The parts of a Panel that show a polygon mesh.
#include <algorithm>
#include <cmath>
#include <utility>

#include "navbench/domain/polygons/polygon_measures.hpp"
#include "navbench/render/panel.hpp"

namespace navbench::detail {
namespace {

/// More faces than this are painted as pixels, so that a picture's memory has a bound.
constexpr std::size_t most_stroked = 30'000;

std::size_t faces_in(const Frame& frame, const PolygonMesh& mesh) {
  std::size_t count = 0;
  for (PolygonMesh::Index face = 0; face < mesh.faces(); ++face)
    count += frame.shows(mesh.vertices[mesh.edges[mesh.first_edge[face]].vertex]) ? 1 : 0;
  return count;
}

/// Visits those along a line.
template <class Visit>
void for_each_tile(const Frame& frame, Position from, Position to, Visit visit) {
  const Spot a = frame.spot(from);
  const Spot b = frame.spot(to);
  const int steps = 1 + static_cast<int>(std::min(std::hypot(b.x - a.x, b.y - a.y), 1e5));
  for (int step = 0; step < steps; ++step) {
    const Position point = between(from, to, (step + 0.5) / steps);
    if (frame.shows(point)) visit(frame.tile(point));
  }
}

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

}  // namespace

std::vector<Position> outline_of(const PolygonMesh& mesh, PolygonMesh::Index face) {
  std::vector<Position> outline;
  for (auto edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge)
    outline.push_back(mesh.vertices[mesh.edges[edge].vertex]);
  return outline;
}

Panel::Panel(const PolygonMesh& mesh, int size, const std::optional<Window>& part)
    : frame_(part ? part->low : mesh.bounds().low, part ? part->high : mesh.bounds().high, size,
             part.has_value()) {
  marks_.mesh_walls = true;
  const bool is_dense = faces_in(frame_, mesh) > most_stroked;
  if (is_dense) {
    ground_.resize(frame_.tiles());
    for_each_edge(mesh, [this](Position from, Position to, bool is_wall) {
      if (!is_wall) return;
      for_each_tile(frame_, from, to,
                    [this](std::size_t tile) { ground_[tile].wall = Ground::of(0.5); });
    });
  }
  draw_faces(mesh, [](std::size_t /*face*/) { return white; });
  draw_mesh_links(mesh);
  for_each_edge(mesh, [&](Position from, Position to, bool is_wall) {
    if (is_wall && !is_dense) add(stroke({from, to}, palette::wall, 1.5));
  });
}

void Panel::draw_faces(const PolygonMesh& mesh,
                       const std::function<Colour(std::size_t)>& colour_of_face) {
  const double right = frame_.width();
  const double bottom = frame_.height();
  fills_ = {{{{0, 0}, {right, 0}, {right, bottom}, {0, bottom}}, palette::wall}};
  for (PolygonMesh::Index face = 0; face < mesh.faces(); ++face) {
    fill(outline_of(mesh, face), colour_of_face(face));
    if (!ground_.empty()) turn_fills_into_tiles();
  }
  for (std::size_t tile = 0; tile < ground_.size(); ++tile)
    tiles_.colours[tile] = palette::walled(tiles_.colours[tile], ground_[tile].wall / Ground::full);
}

void Panel::draw_mesh_links(const PolygonMesh& mesh) {
  marks_.mesh_links = true;
  const std::size_t in_view = faces_in(frame_, mesh);
  for_each_edge(mesh, [&](Position from, Position to, bool is_wall) {
    if (!is_wall) draw_edges({from, to}, palette::mesh_link, in_view);
  });
}

void Panel::draw_edges(const std::vector<Position>& line, Colour colour, std::size_t count) {
  // Thinner where there are many, so that the ground still shows between them.
  const double pixels_each = 1.0 * frame_.width() * frame_.height() / std::max<double>(count, 1);
  const double width = std::clamp(pixels_each / 200, 0.3, 1.0);
  if (count <= most_stroked) return add(stroke(line, colour, width));
  for (std::size_t i = 1; i < line.size(); ++i) {
    for_each_tile(frame_, line[i - 1], line[i], [&](std::size_t tile) {
      if (tiles_.colours[tile] == white) tiles_.colours[tile] = mixed(white, colour, width);
    });
  }
}

std::size_t Panel::draw_islands(const PolygonMesh& mesh) {
  const FaceIslands islands(mesh);
  const std::vector<Colour> colours = island_colours(islands.areas);
  draw_faces(mesh, [&](std::size_t face) { return colours[islands.ids[face]]; });
  return colours.size();
}

void Panel::turn_fills_into_tiles() {
  if (tiles_.colours.empty()) tiles_ = frame_.blank();
  for (const Fill& polygon : std::exchange(fills_, {})) {
    frame_.for_each_row_of(polygon.spots, [&](std::size_t begin, std::size_t end) {
      std::ranges::fill(std::span(tiles_.colours).subspan(begin, end - begin), polygon.colour);
    });
  }
}

}  // namespace navbench::detail
