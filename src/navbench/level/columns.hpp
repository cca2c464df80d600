// Cutting a triangle into the upright columns of cells that it touches.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "navbench/world/level.hpp"

namespace navbench::detail {

/// Half a cell, and a little more. A face on the boundary of two cells then touches both, however
/// its file rounded it.
inline constexpr double cell_reach = 0.5 + 1e-3;

inline int first_cell_touching(double low) { return static_cast<int>(std::ceil(low - cell_reach)); }
inline int last_cell_touching(double high) {
  return static_cast<int>(std::floor(high + cell_reach));
}

/// What is left of a triangle between some planes.
class Fragment {
 public:
  using Axis = double Position::*;

  explicit Fragment(const Triangle& triangle) : corners_{triangle[0], triangle[1], triangle[2]} {}

  bool empty() const { return count_ == 0; }

  /// The least and the greatest coordinate. It must not be empty.
  std::array<double, 2> range(Axis axis) const {
    std::array ends{corners_[0].*axis, corners_[0].*axis};
    for (int i = 1; i < count_; ++i) {
      ends = {std::min(ends[0], corners_[i].*axis), std::max(ends[1], corners_[i].*axis)};
    }
    return ends;
  }

  /// How far it goes in a direction.
  double reach_along(Position direction) const {
    double reach = -INFINITY;
    for (int i = 0; i < count_; ++i) reach = std::max(reach, dot(corners_[i], direction));
    return reach;
  }

  /// The part that touches one layer of cells.
  Fragment within(Axis axis, int layer) const {
    return cut(axis, layer - cell_reach, 1).cut(axis, layer + cell_reach, -1);
  }

 private:
  /// Four cuts add one corner each. The rest is for rounding, which can make a sliver concave.
  static constexpr int max_corners = 10;

  Fragment() : count_(0) {}

  /// Sutherland and Hodgman's clipping, which keeps the side that `sign` points to.
  Fragment cut(Axis axis, double plane, int sign) const {
    Fragment kept;
    for (int i = 0, before = count_ - 1; i < count_ && kept.count_ + 2 <= max_corners;
         before = i++) {
      const double from = (corners_[before].*axis - plane) * sign;
      const double to = (corners_[i].*axis - plane) * sign;
      if ((from < 0) != (to < 0)) {
        kept.corners_[kept.count_++] = between(corners_[before], corners_[i], from / (from - to));
      }
      if (to >= 0) kept.corners_[kept.count_++] = corners_[i];
    }
    return kept;
  }

  std::array<Position, max_corners> corners_;
  int count_ = 3;
};

/// Calls `visit(x, y, low, high)` with the heights that a triangle has in each column that it
/// touches. No other column is looked at, so a long slanting triangle costs no more than its size.
template <class Visit>
void for_each_column(const Triangle& triangle, Visit visit) {
  const Fragment whole(triangle);
  const auto [top, bottom] = whole.range(&Position::y);
  for (int y = first_cell_touching(top); y <= last_cell_touching(bottom); ++y) {
    const Fragment row = whole.within(&Position::y, y);
    if (row.empty()) continue;
    const auto [left, right] = row.range(&Position::x);
    for (int x = first_cell_touching(left); x <= last_cell_touching(right); ++x) {
      const Fragment column = row.within(&Position::x, x);
      if (column.empty()) continue;
      const auto [low, high] = column.range(&Position::z);
      visit(x, y, low, high);
    }
  }
}

inline Triangle triangle_in_cells(const Mesh& mesh, const LevelFrame& frame, std::size_t index) {
  const auto [a, b, c] = mesh.triangles[index];
  return {frame.to_cells(mesh.vertices[a]), frame.to_cells(mesh.vertices[b]),
          frame.to_cells(mesh.vertices[c])};
}

/// Calls `visit(triangle)` for each of a mesh's, in cells.
template <class Visit>
void for_each_triangle(const Mesh& mesh, const LevelFrame& frame, Visit visit) {
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) visit(triangle_in_cells(mesh, frame, i));
}

}  // namespace navbench::detail
