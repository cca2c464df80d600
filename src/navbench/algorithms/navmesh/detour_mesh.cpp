#include "navbench/algorithms/navmesh/detour_mesh.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "navbench/algorithms/navmesh/recast_tiles.hpp"
#include "navbench/core/error.hpp"

namespace navbench::detail {

DetourMesh::DetourMesh(Problem problem, NavmeshPlan plan, const ProgressCallback& on_progress)
    : problem_(std::move(problem)), plan_(plan) {
  const Areas areas(problem_);
  int area = 0;
  for (const float cost : areas.costs()) filter_.setAreaCost(area++, cost);

  auto tiles =
      (plan.from_mesh ? tiles_of_mesh : tiles_of_grid)(problem_, areas, plan.tile, on_progress);
  dtNavMeshParams layout{};
  layout.tileWidth = layout.tileHeight = static_cast<float>(plan.tile);
  layout.maxTiles = std::max(static_cast<int>(tiles.size()), 1);
  layout.maxPolys = 1;
  for (const Tile& tile : tiles) layout.maxPolys = std::max(layout.maxPolys, tile.polygons);
  if (dtStatusFailed(mesh_.init(&layout))) {
    throw InputError(
        fmt::format("navmesh has {} tiles of up to {} polygons here, and Detour has only 22 bits "
                    "to number both: try another size, as in navmesh:tile=128",
                    tiles.size(), layout.maxPolys));
  }
  for (Tile& tile : tiles) {
    unsigned char* data = tile.data.release();
    if (dtStatusFailed(mesh_.addTile(data, tile.bytes, DT_TILE_FREE_DATA, 0, nullptr))) {
      dtFree(data);
      throw std::runtime_error("Detour could not take a tile");
    }
    polygon_count_ += tile.polygons;
    bytes_ += sizeof(dtMeshTile) + tile.bytes;
  }
}

std::vector<Polygon> DetourMesh::polygons() const {
  std::vector<Polygon> all;
  for (int i = 0; i < mesh_.getMaxTiles(); ++i) {
    const dtMeshTile& tile = *mesh_.getTile(i);
    if (tile.header == nullptr) continue;
    for (const dtPoly& polygon : std::span(tile.polys, tile.header->polyCount)) {
      Polygon& corners = all.emplace_back();
      for (const std::size_t vertex : std::span(polygon.verts, polygon.vertCount)) {
        corners.push_back(in_cells(&tile.verts[3 * vertex]));
      }
    }
  }
  return all;
}

}  // namespace navbench::detail
