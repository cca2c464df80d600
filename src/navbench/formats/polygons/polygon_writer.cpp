// Writes a polygon mesh as .mesh, version 2.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "navbench/formats/polygons/polygon_file.hpp"

namespace navbench::detail {
namespace {

using Index = PolygonMesh::Index;

constexpr int no_vertex = -1;

/// One face at one vertex.
struct Wedge {
  Index vertex;
  /// That of its first side, going anticlockwise.
  double angle;
  Index face;
  bool ends_at_wall;

  friend auto operator<=>(const Wedge&, const Wedge&) = default;
};

std::vector<Wedge> sorted_wedges(const PolygonMesh& mesh) {
  std::vector<Wedge> wedges;
  wedges.reserve(mesh.edges.size());
  for (Index face = 0; face < mesh.faces(); ++face) {
    for (Index in = mesh.first_edge[face]; in < mesh.first_edge[face + 1]; ++in) {
      const Index out = mesh.next_edge(face, in);
      const Index vertex = mesh.edges[out].vertex;
      const Position side =
          mesh.vertices[mesh.edges[mesh.next_edge(face, out)].vertex] - mesh.vertices[vertex];
      wedges.push_back({vertex, std::atan2(side.y, side.x), face,
                        mesh.edges[in].neighbour == PolygonMesh::wall});
    }
  }
  std::ranges::sort(wedges);
  return wedges;
}

}  // namespace

std::string format_polygon_mesh(const PolygonMesh& mesh) {
  std::string rows;
  std::vector<int> numbers(mesh.vertices.size());
  int written = 0;
  const std::vector<Wedge> wedges = sorted_wedges(mesh);
  for (auto wedge = wedges.begin(); wedge != wedges.end();) {
    const Index vertex = wedge->vertex;
    std::vector<int> around;
    for (; wedge != wedges.end() && wedge->vertex == vertex; ++wedge) {
      around.push_back(static_cast<int>(wedge->face));
      if (wedge->ends_at_wall) around.push_back(no_vertex);
    }
    numbers[vertex] = written++;
    rows += fmt::format("{} {} {} {}\n", mesh.vertices[vertex].x, mesh.vertices[vertex].y,
                        around.size(), fmt::join(around, " "));
  }
  for (Index face = 0; face < mesh.faces(); ++face) {
    std::vector<int> corners;
    std::vector<int> neighbours;
    for (Index edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge) {
      const auto [vertex, neighbour] = mesh.edges[edge];
      corners.push_back(numbers[vertex]);
      neighbours.push_back(neighbour == PolygonMesh::wall ? no_vertex
                                                          : static_cast<int>(neighbour));
    }
    // The file lists the edge that ends at each vertex.
    std::ranges::rotate(neighbours, neighbours.end() - 1);
    rows += fmt::format("{} {} {}\n", corners.size(), fmt::join(corners, " "),
                        fmt::join(neighbours, " "));
  }
  return fmt::format("mesh\n2\n{} {}\n", written, mesh.faces()) + rows;
}

}  // namespace navbench::detail
