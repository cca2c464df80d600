#include "navbench/level/voxelise.hpp"

#include <bit>

#include "navbench/core/boxes.hpp"
#include "navbench/level/columns.hpp"
#include "navbench/world/islands.hpp"

namespace navbench::detail {
namespace {

Box voxels_around(const Fragment& fragment) {
  const auto [left, right] = fragment.range(&Position::x);
  const auto [top, bottom] = fragment.range(&Position::y);
  const auto [low, high] = fragment.range(&Position::z);
  return {{first_cell_touching(left), first_cell_touching(top), first_cell_touching(low)},
          {last_cell_touching(right), last_cell_touching(bottom), last_cell_touching(high)}};
}

/// Small triangles share their voxels, and to look at a few costs less than to cut a triangle. A
/// large box is not looked at, since a slanting triangle touches little of it.
bool is_small_and_blocked(const Voxels& voxels, Box box) {
  constexpr std::uint64_t most = 64;
  if (extent_of(box).cells() > most) return false;
  const auto [low, high] = box;
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        if (voxels.is_free({x, y, z})) return false;
      }
    }
  }
  return true;
}

void block_row(VoxelsBuilder& builder, const Fragment& row, int y) {
  if (row.empty()) return;
  Box box = voxels_around(row);
  box.low.y = box.high.y = y;
  // A fragment is in one piece, so it touches all of a box that is a line.
  if (box.low.x == box.high.x || box.low.z == box.high.z) {
    builder.fill(box, /*blocked=*/true);
    return;
  }
  for (int x = box.low.x; x <= box.high.x; ++x) {
    if (is_small_and_blocked(builder.view(), {{x, y, box.low.z}, {x, y, box.high.z}})) continue;
    const Fragment column = row.within(&Position::x, x);
    if (column.empty()) continue;
    const auto [low, high] = column.range(&Position::z);
    builder.fill({{x, y, first_cell_touching(low)}, {x, y, last_cell_touching(high)}},
                 /*blocked=*/true);
  }
}

}  // namespace

Voxels voxelise(const Mesh& mesh, const LevelFrame& frame, Extent extent) {
  VoxelsBuilder builder(extent);
  for_each_triangle(mesh, frame, [&](const Triangle& triangle) {
    const Fragment whole(triangle);
    const auto [low, high] = voxels_around(whole);
    for (int y = low.y; y <= high.y; ++y) {
      if (is_small_and_blocked(builder.view(), {{low.x, y, low.z}, {high.x, y, high.z}})) continue;
      block_row(builder, low.y == high.y ? whole : whole.within(&Position::y, y), y);
    }
  });
  return std::move(builder).build();
}

Voxels filled(const Voxels& voxels) {
  const BitRows free(voxels, Terrain());
  const Islands islands(free, /*cut_corners=*/false);
  const auto outside = islands.id({});
  VoxelsBuilder builder(voxels);
  for (auto run = free.first_free_from({}); run;) {
    const auto row = free.row(run->y, run->z);
    Cell end = *run;
    do {
      end.x += std::countr_one(row[end.x / BitRows::word_bits] >> (end.x % BitRows::word_bits));
    } while (free.is_free(end));
    if (islands.id(*run) != outside) builder.fill({*run, end - Cell{1}}, /*blocked=*/true);
    run = free.first_free_from(end);
  }
  return std::move(builder).build();
}

}  // namespace navbench::detail
