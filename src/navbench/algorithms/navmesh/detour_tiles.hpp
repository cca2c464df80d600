// Tiles, linked to one another in a dtNavMesh, which can be copied and have some of them replaced.
#pragma once

#include <DetourNavMesh.h>

#include <vector>

#include "navbench/algorithms/navmesh/recast_tiles.hpp"

namespace navbench::detail {

/// Detour's `side` for a link within a tile.
inline constexpr unsigned char inner_side = 0xff;

class LinkedTiles {
 public:
  /// `places` is the map's size in tiles. Throws InputError if there are more polygons than Detour
  /// can number.
  LinkedTiles(Extent places, int side, TilesByPlace tiles);
  LinkedTiles(const LinkedTiles& other);
  LinkedTiles& operator=(const LinkedTiles&) = delete;

  const dtNavMesh& mesh() const { return mesh_; }
  int polygon_count() const { return polygon_count_; }
  std::size_t bytes() const { return bytes_; }
  const Rim& rim(Cell place) const { return rims_[index(place)]; }

  /// Shares nothing with the mesh.
  Tile copy_of(Cell place) const;

  /// Whether Detour can number the polygons with these tiles in their places.
  bool has_room_for(const TilesByPlace& tiles) const;
  /// Searches then go just as if the mesh had been made with them.
  void replace(TilesByPlace tiles);

 private:
  std::size_t index(Cell place) const { return index_in(places_, place); }
  const dtMeshTile* tile_at(Cell place) const { return mesh_.getTileAt(place.x, place.y, 0); }
  void add(Cell place, Tile tile);
  void remove(Cell place);

  Extent places_;
  dtNavMesh mesh_;
  std::vector<Rim> rims_;
  int tile_count_ = 0;
  int polygon_count_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace navbench::detail
