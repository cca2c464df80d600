// A small world of triangles, and its shortest paths by brute force over every vertex.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "navbench/core/random.hpp"
#include "navbench/world/polygon_mesh.hpp"
#include "navbench/world/world.hpp"

namespace navbench::test {

class Tiling {
 public:
  /// Points are cells in name only. A square is this many units wide.
  static constexpr int unit = 4;
  using Ring = std::vector<Cell>;

  /// Two triangles for each free cell.
  explicit Tiling(const World& grid) {
    detail::for_each_cell(clipped({{}, {999, 999}}, grid.extent()), [&](Cell cell) {
      if (grid.is_free(cell, {}))
        std::ranges::copy(halves(cell, 0), std::back_inserter(triangles_));
    });
    link();
  }

  /// With missing triangles, and walls of no thickness.
  Tiling(int side, Random& random) {
    const double holes = 0.45 * random.fraction();
    const double walls = random.chance(0.5) ? 0 : 0.3 * random.fraction();
    detail::for_each_cell({{}, {side - 1, side - 1}}, [&](Cell cell) {
      for (const Ring& half : halves(cell, random.between(0, 1))) {
        if (triangles_.empty() || !random.chance(holes)) triangles_.push_back(half);
        if (random.chance(walls)) thin_walls_.insert({{half[0], half[1]}, {half[1], half[0]}});
        if (random.chance(walls)) thin_walls_.insert({{half[0], half[2]}, {half[2], half[0]}});
      }
    });
    link();
  }

  std::vector<int> triangles_at(Cell point) const {
    std::vector<int> found;
    for (int i = 0; i < std::ssize(triangles_); ++i) {
      if (holds(i, point)) found.push_back(i);
    }
    return found;
  }

  /// In squares, from a point in some triangles to another. Infinite if there is no path.
  double shortest(Cell start, const std::vector<int>& first, Cell goal,
                  const std::vector<int>& last) const {
    std::set<Cell> stops{goal};
    for (const Ring& triangle : triangles_) stops.insert(triangle.begin(), triangle.end());
    std::set<std::tuple<double, Cell, int>> open;
    std::set<std::pair<Cell, int>> closed;
    const auto left = [goal](Cell at) { return distance(centre_of(at), centre_of(goal)); };
    for (const int triangle : first) open.emplace(left(start), start, triangle);
    while (!open.empty()) {
      const auto [key, at, triangle] = open.extract(open.begin()).value();
      if (!closed.emplace(at, triangle).second) continue;
      for (const int same : slide(at, triangle, at)) closed.emplace(at, same);
      if (at == goal &&
          std::ranges::any_of(last, [&](int end) { return closed.contains({goal, end}); }))
        return key / unit;
      for (const Cell stop : stops) {
        for (const int next : slide(at, triangle, stop))
          open.emplace(key - left(at) + distance(centre_of(at), centre_of(stop)) + left(stop), stop,
                       next);
      }
    }
    return INFINITY;
  }

  /// Some triangles are merged, which leaves vertices in line. `place` turns units into
  /// coordinates.
  detail::PolygonMesh mesh(Random& random, auto place) const {
    std::vector<Ring> faces = triangles_;
    for (auto tries = random.below(3 * faces.size() * faces.size() + 1); tries > 0; --tries)
      merge(faces[random.below(faces.size())], faces[random.below(faces.size())]);
    std::erase(faces, Ring());
    const auto owners = owners_of(faces);
    std::map<Cell, std::uint32_t> numbers;
    detail::PolygonMesh made;
    for (const Ring& face : faces) {
      for (std::size_t i = 0; i < face.size(); ++i) {
        const auto [number, is_new] = numbers.emplace(face[i], numbers.size());
        if (is_new) made.vertices.push_back(place(face[i]));
        made.edges.push_back({number->second, static_cast<std::uint32_t>(across(owners, face, i))});
      }
      made.first_edge.push_back(made.edges.size());
    }
    return made;
  }

 private:
  using Side = std::pair<Cell, Cell>;

  static std::array<Ring, 2> halves(Cell cell, int turn) {
    Ring square{{0, 0}, {unit, 0}, {unit, unit}, {0, unit}};
    for (Cell& corner : square) corner = corner + Cell{unit * cell.x, unit * cell.y};
    std::ranges::rotate(square, square.begin() + turn);
    return {Ring{square[0], square[1], square[2]}, Ring{square[2], square[3], square[0]}};
  }

  static int turn(Cell a, Cell b, Cell c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  }

  /// Whether the segments ab and cd share a point.
  static bool touch(Cell a, Cell b, Cell c, Cell d) {
    const auto overlap = [&](int Cell::* axis) {
      return std::max(a.*axis, b.*axis) >= std::min(c.*axis, d.*axis) &&
             std::max(c.*axis, d.*axis) >= std::min(a.*axis, b.*axis);
    };
    return turn(a, b, c) * turn(a, b, d) <= 0 && turn(c, d, a) * turn(c, d, b) <= 0 &&
           overlap(&Cell::x) && overlap(&Cell::y);
  }

  static std::map<Side, int> owners_of(const std::vector<Ring>& faces) {
    std::map<Side, int> owners;
    for (int face = 0; face < std::ssize(faces); ++face) {
      for (std::size_t i = 0; i < faces[face].size(); ++i)
        owners[{faces[face][i], faces[face][(i + 1) % faces[face].size()]}] = face;
    }
    return owners;
  }

  int across(const std::map<Side, int>& owners, const Ring& face, std::size_t i) const {
    const Side back{face[(i + 1) % face.size()], face[i]};
    return owners.contains(back) && !thin_walls_.contains(back) ? owners.at(back) : -1;
  }

  void link() {
    const auto owners = owners_of(triangles_);
    for (const Ring& ring : triangles_)
      links_.push_back({across(owners, ring, 0), across(owners, ring, 1), across(owners, ring, 2)});
  }

  bool holds(int triangle, Cell point) const {
    const Ring& at = triangles_[triangle];
    return turn(at[0], at[1], point) >= 0 && turn(at[1], at[2], point) >= 0 &&
           turn(at[2], at[0], point) >= 0;
  }

  /// The triangles that a straight move can end in.
  std::vector<int> slide(Cell from, int triangle, Cell to) const {
    std::vector<int> reached{triangle};
    for (std::size_t i = 0; i < reached.size(); ++i) {
      const Ring& ring = triangles_[reached[i]];
      for (int side = 0; side < 3; ++side) {
        const int next = links_[reached[i]][side];
        if (next >= 0 && touch(from, to, ring[side], ring[(side + 1) % 3]) &&
            std::ranges::count(reached, next) == 0)
          reached.push_back(next);
      }
    }
    std::erase_if(reached, [&](int last) { return !holds(last, to); });
    return reached;
  }

  /// Empties `other` into `face`, if they are linked and the whole is convex.
  void merge(Ring& face, Ring& other) const {
    for (std::size_t i = 0; i < face.size() && &face != &other; ++i) {
      std::ranges::rotate(face, face.begin() + 1);
      const auto shared = std::ranges::find(other, face.back());
      if (shared == other.end()) continue;
      std::ranges::rotate(other, shared);
      if (other.back() != face.front() || thin_walls_.contains({face.back(), face.front()}))
        continue;
      Ring whole = face;
      whole.insert(whole.end(), other.begin() + 1, other.end() - 1);
      if (std::set(whole.begin(), whole.end()).size() < whole.size()) return;
      for (std::size_t k = 0; k < whole.size(); ++k) {
        if (turn(whole[k], whole[(k + 1) % whole.size()], whole[(k + 2) % whole.size()]) < 0)
          return;
      }
      face = whole;
      return other.clear();
    }
  }

  std::vector<Ring> triangles_;
  std::vector<std::array<int, 3>> links_;
  std::set<Side> thin_walls_;
};

}  // namespace navbench::test
