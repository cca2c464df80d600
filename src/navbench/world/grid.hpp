// A 2D map: one terrain letter a cell. Which letters can be entered is up to the Rules.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "navbench/core/geometry.hpp"

namespace navbench {

/// Immutable, and cheap to copy: copies and edited versions share the rows that they have in
/// common.
class Grid {
 public:
  /// The usual limit, which `Limits` can raise by half.
  static constexpr std::uint64_t max_cells = std::uint64_t{1} << 30;
  static constexpr int max_side = 1 << 20;

  /// `letters` holds the rows from top to bottom. Throws InputError if the sizes do not agree.
  Grid(int width, int height, std::string_view letters);

  /// Throws InputError unless a grid can have this size. Call it before allocating one.
  static void check_size(int width, int height);

  int width() const { return extent_.width; }
  int height() const { return extent_.height; }
  Extent extent() const { return extent_; }

  std::string_view row(int y) const {
    const auto width = static_cast<std::size_t>(extent_.width);
    return {bands_[y / band_rows]->data() + (y % band_rows) * width, width};
  }
  /// The cell must be inside.
  char letter(Cell cell) const { return row(cell.y)[cell.x]; }

  /// A new version with `letter` in all of `box` that lies inside.
  Grid edited(Box box, char letter) const;
  /// A new version with the letters of `patch` from `corner` on, as far as they lie inside.
  Grid patched(Cell corner, const Grid& patch) const;

 private:
  static constexpr int band_rows = 16;

  /// Calls `write(first cell, its letter's address, count)` for each row of `box`, in a copy.
  template <class Write>
  Grid rewritten(Box box, Write write) const;

  Extent extent_;
  std::vector<std::shared_ptr<const std::string>> bands_;
};

}  // namespace navbench
