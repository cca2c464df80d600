// The parts of a Panel that show a polygon mesh.
#include <algorithm>
#include <utility>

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
  draw_faces(mesh, [](std::size_t /*face*/) { return white; });
  draw_mesh_links(mesh);
  marks_.mesh_walls = true;
  for_each_edge(mesh, [this](Position from, Position to, bool is_wall) {
    if (is_wall) add(stroke({from, to}, palette::wall, 1.5));
  });
}

void Panel::draw_faces(const PolygonMesh& mesh,
                       const std::function<Colour(std::size_t)>& colour_of_face) {
  const double right = frame_.width();
  const double bottom = frame_.height();
  fills_ = {{{{0, 0}, {right, 0}, {right, bottom}, {0, bottom}}, palette::wall}};
  for (PolygonMesh::Index face = 0; face < mesh.faces(); ++face)
    fill(outline_of(mesh, face), colour_of_face(face));
}

void Panel::draw_mesh_links(const PolygonMesh& mesh) {
  marks_.mesh_links = true;
  std::size_t in_view = 0;
  for (PolygonMesh::Index face = 0; face < mesh.faces(); ++face)
    in_view += frame_.shows(mesh.vertices[mesh.edges[mesh.first_edge[face]].vertex]) ? 1 : 0;
  for_each_edge(mesh, [&](Position from, Position to, bool is_wall) {
    if (!is_wall) draw_edges({from, to}, palette::mesh_link, in_view);
  });
}

void Panel::draw_edges(const std::vector<Position>& line, Colour colour, std::size_t count) {
  constexpr std::size_t most_stroked = 30'000;
  // Thinner where there are many, so that the ground still shows between them.
  const double pixels_each = 1.0 * frame_.width() * frame_.height() / std::max<double>(count, 1);
  const double width = std::clamp(pixels_each / 200, 0.3, 1.0);
  if (count <= most_stroked || ground_.empty()) return add(stroke(line, colour, width));
  for (std::size_t i = 1; i < line.size(); ++i) {
    const int steps = 1 + static_cast<int>(distance(line[i - 1], line[i]) * frame_.cell_pixels());
    for (int step = 0; step < steps; ++step) {
      const Position point = between(line[i - 1], line[i], (step + 0.5) / steps);
      if (!frame_.shows(point)) continue;
      Colour& tile = tiles_.colours[frame_.tile(point)];
      if (tile == white) tile = mixed(white, colour, width);
    }
  }
}

std::size_t Panel::draw_islands(const PolygonMesh& mesh) {
  const FaceIslands islands(mesh);
  const std::vector<Colour> colours = island_colours(islands.areas);
  draw_faces(mesh, [&](std::size_t face) { return colours[islands.ids[face]]; });
  return colours.size();
}

void Panel::turn_fills_into_tiles() {
  tiles_ = frame_.blank();
  for (const Fill& polygon : std::exchange(fills_, {})) {
    frame_.for_each_row_of(polygon.spots, [&](std::size_t begin, std::size_t end) {
      std::ranges::fill(std::span(tiles_.colours).subspan(begin, end - begin), polygon.colour);
    });
  }
}

}  // namespace navbench::detail
