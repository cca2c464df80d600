#include "navbench/level/voxelise.hpp"

#include <bit>

#include "navbench/level/columns.hpp"
#include "navbench/world/islands.hpp"

namespace navbench::detail {

Voxels voxelise(const Mesh& mesh, const LevelFrame& frame, Extent extent) {
  VoxelsBuilder builder(extent);
  for_each_triangle(mesh, frame, [&](const Triangle& triangle) {
    for_each_column(triangle, [&](int x, int y, double low, double high) {
      builder.fill({{x, y, first_cell_touching(low)}, {x, y, last_cell_touching(high)}},
                   /*blocked=*/true);
    });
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
