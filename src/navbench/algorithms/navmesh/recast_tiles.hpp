// Building Detour's tiles with Recast.
//
// Detour's x and z are the cells' x and y, moved by half a cell so that corners are whole numbers,
// which floats hold exactly. Its y is the height.
#pragma once

#include <DetourAlloc.h>
#include <Recast.h>

#include <memory>
#include <new>
#include <stdexcept>
#include <vector>

#include "navbench/algorithms/navmesh/areas.hpp"
#include "navbench/algorithms/navmesh/navigation_mesh.hpp"

namespace navbench::detail {

struct Tile {
  std::unique_ptr<unsigned char, void (*)(void*)> data{nullptr, dtFree};
  int bytes = 0;
  int polygons = 0;
};

/// The polygons cover exactly the free cells. A tile with none is left out.
std::vector<Tile> tiles_of_grid(const Problem& problem, const Areas& areas, int side,
                                const ProgressCallback& on_progress);

/// As a game makes them: every floor, with outlines that are eroded and simplified.
std::vector<Tile> tiles_of_mesh(const Problem& problem, const Areas& areas, int side,
                                const ProgressCallback& on_progress);

/// The cells by which `tiles_of_mesh` keeps off walls and drops.
int erosion_for(double radius);

// What those two share.

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

template <class Object>
Owned<Object> owned(Object* object, void (*release)(Object*)) {
  if (object == nullptr) throw std::bad_alloc();
  return {object, release};
}

inline void require(bool has_worked) {
  if (!has_worked) throw std::runtime_error("Recast could not build a tile");
}

/// Makes polygons of the contours of the tile at `place`, in tiles. `heights` may be null on flat
/// ground. `climb` is the greatest step between neighbouring tiles.
Tile make_tile(rcContourSet& contours, const rcCompactHeightfield* heights, Cell place,
               float climb);

}  // namespace navbench::detail
