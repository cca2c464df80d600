#include "navbench/algorithms/navmesh/detour_mesh.hpp"

#include <set>
#include <span>

#include "navbench/core/boxes.hpp"
#include "navbench/world/floors.hpp"

namespace navbench::detail {
namespace {

Extent places_of(const Problem& problem, NavmeshPlan plan) {
  return places_on(plan.from_mesh ? problem.map->level()->floors->extent : problem.world().extent(),
                   plan.tile);
}

std::vector<Box> places_of(const TilesByPlace& tiles) {
  std::vector<Box> places;
  for (const auto& [place, tile] : tiles) places.push_back({place, place});
  return places;
}

}  // namespace

DetourMesh::DetourMesh(Areas areas, NavmeshPlan plan, TilesByPlace tiles)
    : areas_(std::move(areas)),
      plan_(plan),
      tiles_(
          std::make_unique<LinkedTiles>(places_of(problem(), plan), plan.tile, std::move(tiles))) {
  int area = 0;
  for (const double factor : areas_.factors()) {
    filter_.setAreaCost(++area, static_cast<float>(areas_.scaled(factor)));
  }
}

DetourMesh::DetourMesh(const DetourMesh& earlier, Areas areas, TilesByPlace rebuilt)
    : areas_(std::move(areas)),
      plan_(earlier.plan_),
      tiles_(earlier.tiles_, places_of(rebuilt),
             [&](LinkedTiles& tiles, Changes stale) {
               // A spare mesh lacks the edits before this one too.
               for (const auto& [place, same] : stale) {
                 if (!rebuilt.contains(place)) rebuilt[place] = earlier.tiles_->copy_of(place);
               }
               tiles.replace(std::move(rebuilt));
             }),
      filter_(earlier.filter_) {}

std::unique_ptr<DetourMesh> DetourMesh::after(const Problem& next, Changes changes) const {
  if (plan_.from_mesh) return nullptr;
  const Extent extent = next.world().extent();
  std::set<Cell> touched;
  for_each_change(changes, extent, 0, [&](Box box) {
    for_each_cell(in_cubes(box, plan_.tile), [&](Cell place) { touched.insert(place); });
  });
  std::vector<Box> cells;
  cells.reserve(touched.size());
  for (const Cell place : touched)
    cells.push_back(clipped(cells_of_tile(place, plan_.tile), extent));

  Areas areas = areas_.after(next, cells);
  if (areas.factors() != areas_.factors()) return nullptr;
  TilesByPlace rebuilt = tiles_after_edit(
      areas, plan_.tile, touched, [this](Cell place) -> const Rim& { return tiles_->rim(place); });
  if (!tiles_->has_room_for(rebuilt)) return nullptr;
  return std::unique_ptr<DetourMesh>(new DetourMesh(*this, std::move(areas), std::move(rebuilt)));
}

std::vector<Polygon> DetourMesh::polygons() const {
  std::vector<Polygon> all;
  for_each_cell(box_of(places_of(problem(), plan_)), [&](Cell place) {
    const dtMeshTile* tile = mesh().getTileAt(place.x, place.y, 0);
    if (tile == nullptr) return;
    for (const dtPoly& polygon : std::span(tile->polys, tile->header->polyCount)) {
      Polygon& corners = all.emplace_back();
      for (const std::size_t vertex : std::span(polygon.verts, polygon.vertCount)) {
        corners.push_back((plan_.from_mesh ? with_height : in_cells)(&tile->verts[3 * vertex]));
      }
    }
  });
  return all;
}

}  // namespace navbench::detail
