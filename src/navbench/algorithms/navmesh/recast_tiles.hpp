// Building Detour's tiles with Recast.
//
// Detour's x and z are the cells' x and y, moved by half a cell so that corners are whole numbers,
// which floats hold exactly. Its y is the height.
#pragma once

#include <DetourAlloc.h>
#include <Recast.h>

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>
#include <vector>

#include "navbench/algorithms/navmesh/areas.hpp"
#include "navbench/algorithms/navmesh/navigation_mesh.hpp"
#include "navbench/core/boxes.hpp"

namespace navbench::detail {

/// The vertices that a tile's own outlines have on its sides, in order, as the cells that they are
/// the top left corners of.
using Rim = std::vector<Cell>;

struct Tile {
  std::unique_ptr<unsigned char, void (*)(void*)> data{nullptr, dtFree};
  int bytes = 0;
  int polygons = 0;
  /// Only of a grid's tile.
  Rim rim{};

  /// As Detour made it, before it is linked.
  template <class Archive>
  void keep(Archive& archive) {
    archive(bytes, polygons, rim);
    if constexpr (Archive::loads)
      data.reset(static_cast<unsigned char*>(dtAlloc(bytes, DT_ALLOC_PERM)));
    archive.each(data.get(), bytes);
  }
};

struct RowByRow {
  bool operator()(Cell a, Cell b) const { return a.y != b.y ? a.y < b.y : a.x < b.x; }
};
/// Of what `Tile::keep` lists, and of how tiles are made.
inline constexpr int tile_format_version = 1;
/// By place: a tile's column and row among the tiles.
using TilesByPlace = std::map<Cell, Tile, RowByRow>;

/// To the places that share a side with one.
inline constexpr std::array<Cell, 4> tile_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

inline Extent places_on(Extent map, int side) {
  return {(map.width - 1) / side + 1, (map.height - 1) / side + 1};
}
inline std::size_t index_in(Extent places, Cell place) {
  return static_cast<std::size_t>(place.y) * places.width + place.x;
}
inline Box cells_of_tile(Cell place, int side) {
  return box_of({side, side}, {place.x * side, place.y * side});
}

/// The polygons cover exactly the free cells. A tile with none is left out.
TilesByPlace tiles_of_grid(const Areas& areas, int side, const Workshop& workshop);

/// Those of a grid that differ after an edit within the `touched` places: these, and each neighbour
/// whose side has gained or lost a vertex. One that is now empty is among them.
TilesByPlace tiles_after_edit(const Areas& areas, int side, const std::set<Cell>& touched,
                              const std::function<const Rim&(Cell place)>& earlier_rim);

/// As a game makes them: every floor, with outlines that are eroded and simplified.
TilesByPlace tiles_of_mesh(const Areas& areas, int side, const Workshop& workshop);

/// The cells by which `tiles_of_mesh` keeps off walls and drops.
int erosion_for(double radius);

/// From then on, Recast and Detour throw std::bad_alloc when memory runs out. Left to themselves,
/// they mostly go on with a null pointer.
void hook_allocators();

// What those two share.

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

inline void require(bool has_worked) {
  if (!has_worked) throw std::runtime_error("Recast could not build a tile");
}

/// Throws InputError unless a tile's parts fit the numbers that Recast has for them.
void require_room(bool has_room);

/// A contour's vertex is x, the height, y and flags.
inline constexpr std::ptrdiff_t vertex_ints = 4;
/// Of a contour's `verts` or `rverts`, with the height as z.
Position vertex_at(const int* vertices, int index);
/// None of them is flagged.
void set_vertices(rcContour& contour, const std::vector<Position>& vertices);

void build_polygons(rcContourSet& contours, rcPolyMesh& polygons);

/// The tile at `place`, in tiles. `detail` may be null on flat ground. Detour links edges of
/// neighbouring tiles whose heights differ by up to twice `climb`.
Tile make_tile(rcPolyMesh& polygons, const rcPolyMeshDetail* detail, Cell place, float climb);

}  // namespace navbench::detail
