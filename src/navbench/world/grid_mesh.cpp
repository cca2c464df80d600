#include "navbench/world/grid_mesh.hpp"

#include <fmt/format.h>

#include <bit>

#include "navbench/core/error.hpp"
#include "navbench/world/bit_rows.hpp"
#include "navbench/world/convex_faces.hpp"
#include "navbench/world/triangulation.hpp"

namespace navbench::detail {
namespace {

using Index = Triangulation::Index;
using Word = BitRows::Word;

/// Calls `visit(x, y, bits)` with a bit for each cell, from x on, whose top left corner is one of a
/// wall. x and y go up to the width and the height.
template <class Visit>
void for_each_word_of_corners(const BitRows& free, Visit visit) {
  const int height = free.extent().height;
  const std::vector<Word> outside(free.row(0).size());
  for (int y = 0; y <= height; ++y) {
    const auto above = y > 0 ? free.row(y - 1) : outside;
    const auto below = y < height ? free.row(y) : outside;
    const auto to_left = [](std::span<const Word> row, std::size_t i) {
      return row[i] << 1 | (i > 0 ? row[i - 1] >> (BitRows::word_bits - 1) : 0);
    };
    for (std::size_t i = 0; i < outside.size(); ++i) {
      const Word walls_across = (above[i] ^ below[i]) | (to_left(above, i) ^ to_left(below, i));
      const Word walls_down = (above[i] ^ to_left(above, i)) | (below[i] ^ to_left(below, i));
      visit(static_cast<int>(i) * BitRows::word_bits, y, walls_across & walls_down);
    }
  }
}

std::size_t count_corners(const BitRows& free) {
  std::size_t count = 0;
  for_each_word_of_corners(free, [&](int, int, Word bits) { count += std::popcount(bits); });
  return count;
}

/// A wall runs from a corner to the one before it in its row or its column.
Triangulation triangulate_walls(const BitRows& free) {
  std::vector<Triangulation::Point> corners;
  std::vector<std::array<Index, 2>> walls;
  std::vector<Index> last_in_column(free.extent().width + 1);
  for_each_word_of_corners(free, [&](int first_x, int y, Word bits) {
    for (; bits != 0; bits &= bits - 1) {
      const int x = first_x + std::countr_zero(bits);
      const auto corner = static_cast<Index>(corners.size());
      const bool is_free_before = free.is_free({x - 1, y - 1});
      if (is_free_before != free.is_free({x - 1, y})) walls.push_back({corner - 1, corner});
      if (is_free_before != free.is_free({x, y - 1})) walls.push_back({last_in_column[x], corner});
      last_in_column[x] = corner;
      corners.push_back({x, y});
    }
  });
  return triangulate(std::move(corners), walls);
}

PolygonMesh free_triangles(const Triangulation& all, const BitRows& free) {
  PolygonMesh mesh;
  for (const auto [x, y] : std::span(all.points).first(all.points.size() - 4))
    mesh.vertices.push_back({x - 0.5, y - 0.5});
  std::vector<Index> faces(all.edges.size() / 3, PolygonMesh::wall);
  for (std::size_t triangle = 0; triangle < faces.size(); ++triangle) {
    const auto edges = std::span(all.edges).subspan(3 * triangle, 3);
    // The box's corners are at -1, and division must round down.
    Cell sum{3, 3};
    for (const auto& edge : edges)
      sum = sum + Cell{all.points[edge.from].x, all.points[edge.from].y};
    if (!free.is_free({sum.x / 3 - 1, sum.y / 3 - 1})) continue;
    faces[triangle] = mesh.faces();
    for (const auto& edge : edges) mesh.edges.push_back({edge.from, edge.twin / 3});
    mesh.first_edge.push_back(static_cast<Index>(mesh.edges.size()));
  }
  for (PolygonMesh::Edge& edge : mesh.edges) edge.neighbour = faces[edge.neighbour];
  return mesh;
}

}  // namespace

std::size_t count_wall_corners(const World& grid, const Terrain& terrain) {
  return count_corners(BitRows(grid, terrain));
}

PolygonMesh mesh_of_grid(const World& grid, const Terrain& terrain) {
  const BitRows free(grid, terrain);
  if (const std::size_t corners = count_corners(free); corners > max_wall_corners) {
    throw InputError(
        fmt::format("the map's walls have {} corners, and a polygon mesh takes at most {}", corners,
                    max_wall_corners));
  }
  const PolygonMesh triangles = free_triangles(triangulate_walls(free), free);
  return any_angle::merged(triangles);
}

}  // namespace navbench::detail
