// Detour's mesh for one version of a problem, with the filter that holds its terrain's costs.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <array>

#include "navbench/algorithms/navmesh/detour_tiles.hpp"
#include "navbench/world/cost_model.hpp"
#include "navbench/world/versioned.hpp"

namespace navbench::detail {

using DetourPoint = std::array<float, 3>;

/// The height is dropped.
inline Position in_cells(const float* point) { return {point[0] - 0.5, point[2] - 0.5}; }
inline Position with_height(const float* point) {
  return in_cells(point) + Position{0, 0, point[1]};
}
inline DetourPoint in_detour(Position at) {
  return {static_cast<float>(at.x + 0.5), static_cast<float>(at.z), static_cast<float>(at.y + 0.5)};
}

/// Where an endpoint meets the mesh. `polygon` is 0 if it does not.
struct Landing {
  dtPolyRef polygon = 0;
  DetourPoint point{};
};

/// It never changes, and knows nothing of obstacles.
class DetourMesh {
 public:
  /// Throws InputError if there are more polygons than Detour can number.
  DetourMesh(Areas areas, NavmeshPlan plan, TilesByPlace tiles);

  /// That of a later version, with only the tiles built that the changes touch. Null if all must
  /// be: when a terrain factor has come or gone, or Detour has no numbers left for the new
  /// polygons.
  std::unique_ptr<DetourMesh> after(const Problem& next, Changes changes) const;

  const Problem& problem() const { return areas_.problem(); }
  const Areas& areas() const { return areas_; }
  NavmeshPlan plan() const { return plan_; }
  const dtNavMesh& mesh() const { return tiles_->mesh(); }
  const dtQueryFilter& filter() const { return filter_; }
  int polygon_count() const { return tiles_->polygon_count(); }
  std::size_t bytes() const { return tiles_->bytes(); }

  bool is_on_all_floors() const { return problem().map->floors() != nullptr; }
  /// As a point of the map, which has a height only on all floors.
  Position on_map(const float* point) const {
    return is_on_all_floors() ? with_height(point) : in_cells(point);
  }

  std::vector<Polygon> polygons() const;

 private:
  DetourMesh(const DetourMesh& earlier, Areas areas, TilesByPlace rebuilt);

  Areas areas_;
  NavmeshPlan plan_;
  /// Its changes are boxes of places, not of cells.
  Versioned<LinkedTiles> tiles_;
  dtQueryFilter filter_;
};

}  // namespace navbench::detail
