// Cells, boxes and positions. One set of types serves grids and voxels: on a grid, z is 0.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace navbench {

/// A grid cell or a voxel. On a grid x is the column, y is the row, and 0,0 is top left.
struct Cell {
  int x = 0;
  int y = 0;
  int z = 0;

  friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
  friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};

/// A real-valued point. Whole coordinates are cell centres, so cell x covers x-0.5 to x+0.5.
struct Position {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(const Position&, const Position&) = default;
  friend constexpr Position operator+(Position a, Position b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend constexpr Position operator-(Position a, Position b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend constexpr Position operator*(Position a, double scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
  }
};

namespace detail {

constexpr double dot(Position a, Position b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
/// `a` at share 0, and `b` at 1.
constexpr Position between(Position a, Position b, double share) { return a + (b - a) * share; }
/// The angle between two directions, from 0 to 180.
double degrees_between(Position a, Position b);

}  // namespace detail

constexpr Position centre_of(Cell cell) {
  return {static_cast<double>(cell.x), static_cast<double>(cell.y), static_cast<double>(cell.z)};
}

/// The size of a world in cells. A grid has depth 1.
struct Extent {
  int width = 0;
  int height = 0;
  int depth = 1;

  friend constexpr bool operator==(const Extent&, const Extent&) = default;

  constexpr std::uint64_t cells() const {
    return static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(height) *
           static_cast<std::uint64_t>(depth);
  }
  constexpr bool contains(Cell cell) const {
    return cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height && cell.z >= 0 &&
           cell.z < depth;
  }
};

/// The cells from `low` to `high`, both included.
struct Box {
  Cell low;
  Cell high;

  constexpr bool empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
  constexpr bool contains(Cell cell) const {
    return cell.x >= low.x && cell.x <= high.x && cell.y >= low.y && cell.y <= high.y &&
           cell.z >= low.z && cell.z <= high.z;
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// Makes all of a box blocked, or all of it free.
struct Edit {
  Box box;
  bool blocked = true;

  friend constexpr bool operator==(const Edit&, const Edit&) = default;
};

/// The part of `box` inside `extent`. It may be empty.
Box clipped(Box box, Extent extent);

double distance(Position a, Position b);

namespace detail {

/// Calls `visit(cell)` for each cell of `box`, with x running fastest.
template <class Visit>
constexpr void for_each_cell(Box box, Visit visit) {
  for (int z = box.low.z; z <= box.high.z; ++z) {
    for (int y = box.low.y; y <= box.high.y; ++y) {
      for (int x = box.low.x; x <= box.high.x; ++x) visit(Cell{x, y, z});
    }
  }
}

}  // namespace detail

/// "3,4" or "3,4,5", as users type it.
std::string to_string(Cell cell, int dimensions);
/// "512x512" or "64x64x32".
std::string to_string(Extent extent, int dimensions);

/// Reads "x,y" or "x,y,z". Throws InputError unless there are `dimensions` whole numbers.
Cell parse_cell(std::string_view text, int dimensions);

}  // namespace navbench
