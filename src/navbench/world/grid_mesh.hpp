// The free cells of a grid as a mesh of convex polygons.
#pragma once

#include <cstddef>

#include "navbench/core/terrain.hpp"
#include "navbench/world/polygon_mesh.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// A mesh takes about 300 bytes for each while it is made.
inline constexpr std::size_t max_wall_corners = 8'000'000;

/// The points at which a wall of the grid turns, or two blocked cells touch.
std::size_t count_wall_corners(const World& grid, const Terrain& terrain);

/// Its vertices are those points, so their coordinates end in .5. It is the constrained Delaunay
/// triangulation of the walls, with triangles merged wherever they stay convex. Throws InputError
/// if there are more than `max_wall_corners`.
PolygonMesh mesh_of_grid(const World& grid, const Terrain& terrain);

}  // namespace navbench::detail
