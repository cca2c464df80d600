// Where the page shows the places of a world. On cells and polygons that is where they are. A
// vertex of a graph gets a point, and on floors z is the storey.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "navbench/domain/domain.hpp"
#include "navbench/render/view.hpp"

namespace navbench::detail::explore {

/// A value for each cell of a rectangle, in a grid or a slice.
struct Raster {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> cells{};

  /// The least rectangle that holds all that is not 0.
  Raster cropped() const;
};

/// A grid, or one layer of voxels or floors.
class Slice {
 public:
  Slice(Extent extent, View view);

  const View& view() const { return view_; }
  Box box() const { return box_; }
  std::uint64_t cells() const;
  Raster blank() const;
  /// The place in a blank raster of a cell of the box.
  std::size_t index(Cell cell) const {
    return static_cast<std::size_t>(cell.*down_) * width_ + cell.*across_;
  }
  /// Has `value(cell)` in each.
  template <class Value>
  Raster filled(Value value) const {
    Raster raster = blank();
    for_each_cell(box_, [&](Cell cell) { raster.cells[index(cell)] = value(cell); });
    return raster;
  }
  /// The corners of what it cuts from a box.
  std::vector<Position> outline(Box box) const;

 private:
  View view_;
  Box box_;
  int Cell::* across_;
  int Cell::* down_;
  int width_;
};

class Atlas {
 public:
  explicit Atlas(Map map);

  /// Of the cells, or the storeys. Polygons and graphs have none.
  std::optional<Extent> extent() const;
  /// Left, top, right and bottom.
  std::array<double, 4> bounds() const;
  /// Reads what `--slice` takes. With none, it is the layer of `start`. Throws InputError.
  std::optional<Slice> slice(const std::string& typed, Position start) const;

  /// For a node of a trace.
  Position shown(Position point) const;
  Ends shown(const Query& query) const;
  std::vector<Position> shown(const Path& path) const;
  /// Throws InputError for an endpoint that no cell can stand for.
  Query query_at(Ends ends) const;

 private:
  Cell place_at(Position point) const;

  Map map_;
  const FloorGraph* floors_;
  /// By vertex, on a graph.
  std::vector<Position> vertices_;
};

}  // namespace navbench::detail::explore
