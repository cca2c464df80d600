#include "navbench/algorithms/navmesh/detour_tiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <set>
#include <span>

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"

namespace navbench::detail {
namespace {

/// Detour numbers a tile and a polygon in it with 22 bits. What the map leaves of them is room for
/// edits: a tile at every place if that fits, and then as many polygons as may be.
dtNavMeshParams layout_for(Extent places, int side, const TilesByPlace& tiles) {
  constexpr std::uint64_t numbers = 1 << 22;
  constexpr std::uint64_t most_in_a_tile = 1 << 16;
  std::uint64_t polygons = 1;
  for (const auto& [place, tile] : tiles) {
    polygons = std::max<std::uint64_t>(polygons, tile.polygons);
  }
  const std::uint64_t most_tiles = numbers / std::bit_ceil(polygons);
  if (tiles.size() > most_tiles) {
    throw InputError(
        fmt::format("navmesh has {} tiles of up to {} polygons here, and Detour has only 22 bits "
                    "to number both: try another size, such as tile=128",
                    tiles.size(), polygons));
  }
  const std::uint64_t slots = std::min(places.cells(), most_tiles);
  dtNavMeshParams layout{};
  layout.tileWidth = layout.tileHeight = static_cast<float>(side);
  layout.maxTiles = static_cast<int>(slots);
  layout.maxPolys = static_cast<int>(std::min(numbers / std::bit_ceil(slots), most_in_a_tile));
  return layout;
}

void lay_out(dtNavMesh& mesh, const dtNavMeshParams& layout) {
  try {
    if (dtStatusFailed(mesh.init(&layout))) throw std::runtime_error("Detour refused a layout");
  } catch (const std::bad_alloc&) {
    // Half made, its destructor would read tiles that it does not have.
    std::construct_at(&mesh);
    throw;
  }
}

/// The order of a polygon's links breaks ties in a search. Detour puts each new one first, so this
/// is how they lie when tiles are added row by row: towards +y, +x, -y and -x, and then within.
void sort_links(const dtMeshTile& tile) {
  constexpr std::array<unsigned char, 5> sides{2, 0, 6, 4, inner_side};
  std::vector<unsigned> links;
  for (dtPoly& polygon : std::span(tile.polys, tile.header->polyCount)) {
    links.clear();
    for (unsigned i = polygon.firstLink; i != DT_NULL_LINK; i = tile.links[i].next) {
      links.push_back(i);
    }
    unsigned* next = &polygon.firstLink;
    for (const unsigned char side : sides) {
      for (const unsigned link : links) {
        if (tile.links[link].side == side) *std::exchange(next, &tile.links[link].next) = link;
      }
    }
    *next = DT_NULL_LINK;
  }
}

/// Its data is yet to be written.
Tile room_for(const dtMeshTile& linked) {
  Tile tile{.bytes = linked.dataSize, .polygons = linked.header->polyCount};
  tile.data.reset(static_cast<unsigned char*>(dtAlloc(tile.bytes, DT_ALLOC_PERM)));
  return tile;
}

/// The mesh takes the tile's data. With a `number` of 0 it chooses one.
void hand_over(Tile& tile, dtNavMesh& mesh, dtTileRef number) {
  if (dtStatusFailed(
          mesh.addTile(tile.data.get(), tile.bytes, DT_TILE_FREE_DATA, number, nullptr))) {
    throw std::runtime_error("Detour could not take a tile");
  }
  std::ignore = tile.data.release();
}

}  // namespace

LinkedTiles::LinkedTiles(Extent places, int side, TilesByPlace tiles)
    : places_(places), rims_(places.cells()) {
  const dtNavMeshParams layout = layout_for(places, side, tiles);
  lay_out(mesh_, layout);
  for (auto& [place, tile] : tiles) add(place, std::move(tile));
}

// Linking is most of the time that Detour takes to add a tile. So each is added under its old
// number with blank polygons, which have nothing to link, and is filled in with its links
// afterwards.
LinkedTiles::LinkedTiles(const LinkedTiles& other)
    : places_(other.places_),
      rims_(other.rims_),
      tile_count_(other.tile_count_),
      polygon_count_(other.polygon_count_),
      bytes_(other.bytes_) {
  lay_out(mesh_, *other.mesh_.getParams());
  for (int i = 0; i < mesh_.getMaxTiles(); ++i) {
    const dtMeshTile& source = *other.mesh_.getTile(i);
    if (source.header == nullptr) continue;
    Tile blank = room_for(source);
    const auto* links = reinterpret_cast<const unsigned char*>(source.links);
    std::fill_n(blank.data.get(), links - source.data, 0);
    std::copy_n(source.data, sizeof(dtMeshHeader), blank.data.get());
    hand_over(blank, mesh_, other.mesh_.getTileRef(&source));
  }
  for (int i = 0; i < mesh_.getMaxTiles(); ++i) {
    const dtMeshTile& source = *other.mesh_.getTile(i);
    auto& tile = const_cast<dtMeshTile&>(*mesh().getTile(i));
    if (source.header == nullptr) continue;
    std::copy_n(source.data, source.dataSize, tile.data);
    tile.linksFreeList = source.linksFreeList;
  }
}

Tile LinkedTiles::copy_of(Cell place) const {
  const dtMeshTile* linked = tile_at(place);
  if (linked == nullptr) return {};
  Tile tile = room_for(*linked);
  std::copy_n(linked->data, tile.bytes, tile.data.get());
  tile.rim = rim(place);
  return tile;
}

bool LinkedTiles::has_room_for(const TilesByPlace& tiles) const {
  int count = tile_count_;
  for (const auto& [place, tile] : tiles) {
    if (tile.polygons > mesh_.getParams()->maxPolys) return false;
    count += (tile.polygons > 0 ? 1 : 0) - (tile_at(place) != nullptr ? 1 : 0);
  }
  return count <= mesh_.getMaxTiles();
}

void LinkedTiles::replace(TilesByPlace tiles) {
  // All go first, so that no new tile is linked to an old one whose corners it does not share.
  for (const auto& [place, tile] : tiles) remove(place);
  std::set<Cell> relinked;
  for (auto& [place, tile] : tiles) {
    add(place, std::move(tile));
    relinked.insert(place);
    for (const Cell step : tile_steps) relinked.insert(place + step);
  }
  for (const Cell place : relinked) {
    if (const dtMeshTile* tile = tile_at(place)) sort_links(*tile);
  }
}

void LinkedTiles::add(Cell place, Tile tile) {
  if (tile.polygons == 0) return;
  hand_over(tile, mesh_, 0);
  ++tile_count_;
  polygon_count_ += tile.polygons;
  bytes_ += sizeof(dtMeshTile) + tile.bytes + tile.rim.size() * sizeof(Cell);
  rims_[index(place)] = std::move(tile.rim);
}

void LinkedTiles::remove(Cell place) {
  const dtMeshTile* tile = tile_at(place);
  if (tile == nullptr) return;
  --tile_count_;
  polygon_count_ -= tile->header->polyCount;
  bytes_ -= sizeof(dtMeshTile) + tile->dataSize + rim(place).size() * sizeof(Cell);
  rims_[index(place)].clear();
  mesh_.removeTile(mesh_.getTileRef(tile), nullptr, nullptr);
}

}  // namespace navbench::detail
