// How a world lies in a flat picture: which way it is seen, and how cells become pixels.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "navbench/core/geometry.hpp"
#include "navbench/render/drawing.hpp"

namespace navbench::detail {

/// Along z, x runs to the right and y down. Along x or y, the other runs to the right and z up.
struct View {
  /// The axis that is looked along: 0, 1 or 2.
  int axis = 2;
  /// One layer, for a slice. Without it, all are projected.
  std::optional<int> layer{};
  /// If set, the picture is cropped to these cells, which run all through the map along `axis`.
  std::optional<Box> part{};

  /// Reads "x", "y" or "z". Throws InputError.
  static View projection(std::string_view typed);
  /// Reads "z=12", "12" for the same, or "z" for the middle layer. Throws InputError.
  static View slice(std::string_view typed, Extent extent);

  /// Cropped to these points, if they take up little of the map.
  View around(std::span<const Position> points, Extent extent) const;

  /// Whether it lies in the layer, in the part or not.
  bool holds(Position position) const;
  /// The cells that are seen.
  Box box(Extent extent) const;
  /// The parts of a path that lie in the layer.
  std::vector<std::vector<Position>> parts_held(const std::vector<Position>& path) const;
  /// "z = 12" or "seen along z".
  std::string caption() const;
  /// "x 10 to 50, y 0 to 40", of the part.
  std::string part_caption() const;
};

/// A view at a size. A tile is one cell, or a square of cells if the map has more than fit.
class Frame {
 public:
  /// The longer side gets at most `size` pixels.
  Frame(Extent extent, View view, int size);
  /// For a box of real coordinates, with a margin unless it is cropped. Its cells are pixels.
  Frame(Position low, Position high, int size, bool is_cropped);

  int width() const { return columns_ * tile_pixels_; }
  int height() const { return rows_ * tile_pixels_; }
  double cell_pixels() const { return static_cast<double>(tile_pixels_) / tile_cells_; }

  /// Whether some of the map lies outside it.
  bool is_cropped() const { return is_cropped_; }

  std::size_t tiles() const { return static_cast<std::size_t>(columns_) * rows_; }
  /// White tiles for all that it shows.
  Tiles blank() const;
  /// The place in those of the nearest tile.
  std::size_t tile(Position position) const;
  Spot spot(Position position) const;
  bool shows(Position position) const;
  /// Calls `visit(begin, end)` with the tiles of each row whose centres a convex polygon holds.
  void for_each_row_of(std::vector<Spot> outline,
                       const std::function<void(std::size_t, std::size_t)>& visit) const;

 private:
  /// In cells, from the picture's top left corner.
  Spot flattened(Position position) const;

  Extent extent_;
  /// What lies at the top left corner, and the side of a cell, in the world's coordinates.
  Position corner_{-0.5, -0.5};
  double cell_size_ = 1;
  int axis_ = 2;
  int tile_cells_ = 1;
  int tile_pixels_ = 1;
  int columns_;
  int rows_;
  bool is_cropped_;
};

}  // namespace navbench::detail
