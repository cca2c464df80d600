#include "navbench/world/grid_mesh.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>

#include "navbench/core/error.hpp"
#include "navbench/world/bit_rows.hpp"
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

/// The free triangles, as rings of edges that can be joined.
class Rings {
 public:
  Rings(Triangulation triangles, const BitRows& free)
      : triangles_(std::move(triangles)), links_(triangles_.edges.size()) {
    for (Index edge = 0; edge < links_.size(); ++edge) {
      if (free.is_free(middle_cell(edge)))
        links_[edge] = {Triangulation::previous(edge), Triangulation::next(edge)};
    }
  }

  /// Takes out each edge that leaves its face convex (Hertel and Mehlhorn, 1983). The longest go
  /// first, so that the edges which stay are narrow doors.
  void merge() {
    std::vector<std::pair<std::int64_t, Index>> inner;
    for (Index edge = 0; edge < links_.size(); ++edge) {
      if (is_kept(edge) && !triangles_.edges[edge].is_wall && edge < twin(edge))
        inner.emplace_back(square_length(edge), edge);
    }
    std::ranges::sort(inner, std::greater());
    for (const auto& [length, edge] : inner) {
      if (!stays_convex_at_start(edge) || !stays_convex_at_start(twin(edge))) continue;
      for (const Index side : {edge, twin(edge)}) {
        links_[links_[side].previous].next = links_[twin(side)].next;
        links_[links_[twin(side)].next].previous = links_[side].previous;
      }
      links_[edge] = links_[twin(edge)] = {};
    }
  }

  /// Faces are numbered depth first, so that neighbours are near in memory.
  PolygonMesh to_mesh() const {
    PolygonMesh mesh;
    for (const auto [x, y] : std::span(triangles_.points).first(triangles_.points.size() - 4))
      mesh.vertices.push_back({x - 0.5, y - 0.5});
    std::vector<Index> face_of(links_.size(), PolygonMesh::wall);
    for (Index seed = 0; seed < links_.size(); ++seed) {
      for (std::vector<Index> waiting{seed}; !waiting.empty();) {
        Index edge = waiting.back();
        waiting.pop_back();
        if (!is_kept(edge) || face_of[edge] != PolygonMesh::wall) continue;
        for (; face_of[edge] == PolygonMesh::wall; edge = links_[edge].next) {
          face_of[edge] = mesh.faces();
          mesh.edges.push_back({from(edge), twin(edge)});
          waiting.push_back(twin(edge));
        }
        mesh.first_edge.push_back(static_cast<Index>(mesh.edges.size()));
      }
    }
    for (PolygonMesh::Edge& edge : mesh.edges) edge.neighbour = face_of[edge.neighbour];
    return mesh;
  }

 private:
  struct Links {
    Index previous = Triangulation::none;
    Index next = Triangulation::none;
  };

  bool is_kept(Index edge) const { return links_[edge].next != Triangulation::none; }
  Index from(Index edge) const { return triangles_.edges[edge].from; }
  Index twin(Index edge) const { return triangles_.edges[edge].twin; }

  /// The cell that holds the centre of the edge's triangle.
  Cell middle_cell(Index edge) const {
    Cell sum{3, 3};
    for (const Index side : {edge, Triangulation::next(edge), Triangulation::previous(edge)})
      sum = sum + Cell{triangles_.points[from(side)].x, triangles_.points[from(side)].y};
    return {sum.x / 3 - 1, sum.y / 3 - 1};
  }

  std::int64_t square_length(Index edge) const {
    const auto a = triangles_.points[from(edge)];
    const auto b = triangles_.points[from(twin(edge))];
    return std::int64_t{a.x - b.x} * (a.x - b.x) + std::int64_t{a.y - b.y} * (a.y - b.y);
  }

  bool stays_convex_at_start(Index edge) const {
    const Index onward = links_[twin(edge)].next;
    return triangles_.turn(from(links_[edge].previous), from(edge), from(twin(onward))) >= 0;
  }

  Triangulation triangles_;
  std::vector<Links> links_;
};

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
  Rings rings(triangulate_walls(free), free);
  rings.merge();
  return rings.to_mesh();
}

}  // namespace navbench::detail
