// Line of sight among voxels, exact in integers, and the shortcuts that it allows.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "navbench/core/geometry.hpp"
#include "navbench/world/voxels.hpp"

namespace navbench::detail {

/// A point in eighths of a voxel from the map's outer corner: voxel x covers 8x to 8x + 8.
using FinePoint = std::array<int, 3>;
inline constexpr int fine_per_voxel = 8;

constexpr FinePoint fine_centre_of(Box box) {
  constexpr int half = fine_per_voxel / 2;
  const Cell sum = box.low + box.high + Cell{1, 1, 1};
  return {sum.x * half, sum.y * half, sum.z * half};
}
constexpr FinePoint fine_centre_of(Cell cell) { return fine_centre_of(Box{cell, cell}); }

constexpr Position position_of(FinePoint point) {
  constexpr double scale = 1.0 / fine_per_voxel;
  return {point[0] * scale - 0.5, point[1] * scale - 0.5, point[2] * scale - 0.5};
}

/// Whether the segment, its ends included, stays off every blocked voxel and the map's border.
/// Even touching counts against it, so no chain of clear segments can squeeze between voxels.
bool is_clear(const Voxels& voxels, FinePoint from, FinePoint to);

using IsClear = std::function<bool(FinePoint from, FinePoint to)>;

/// Drops points of `path` where a clear segment can replace them. The ends stay.
void take_shortcuts(const IsClear& sees, std::vector<FinePoint>& path);

}  // namespace navbench::detail
