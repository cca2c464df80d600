#include "navbench/algorithms/navmesh/recast_tiles.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>

namespace navbench::detail {

Tile make_tile(rcContourSet& contours, const rcCompactHeightfield* heights, Cell place,
               float climb) {
  Tile tile;
  if (contours.nconts == 0) return tile;
  rcContext context(false);
  rcPolyMesh mesh;
  require(rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, mesh));
  if (mesh.npolys == 0) return tile;
  // Detour's filter passes a polygon only if it has some flag.
  std::fill_n(mesh.flags, mesh.npolys, 1);

  dtNavMeshCreateParams parts{};
  parts.verts = mesh.verts;
  parts.vertCount = mesh.nverts;
  parts.polys = mesh.polys;
  parts.polyFlags = mesh.flags;
  parts.polyAreas = mesh.areas;
  parts.polyCount = mesh.npolys;
  parts.nvp = mesh.nvp;
  parts.tileX = place.x;
  parts.tileY = place.y;
  rcVcopy(parts.bmin, mesh.bmin);
  rcVcopy(parts.bmax, mesh.bmax);
  parts.walkableClimb = climb;
  parts.cs = mesh.cs;
  parts.ch = mesh.ch;
  parts.buildBvTree = true;

  const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
  if (heights != nullptr) {
    constexpr float sample_distance = 6;
    const float height_error = std::max(climb / 4, mesh.ch);
    require(
        rcBuildPolyMeshDetail(&context, mesh, *heights, sample_distance, height_error, *detail));
    parts.detailMeshes = detail->meshes;
    parts.detailVerts = detail->verts;
    parts.detailVertsCount = detail->nverts;
    parts.detailTris = detail->tris;
    parts.detailTriCount = detail->ntris;
  }
  unsigned char* data = nullptr;
  require(dtCreateNavMeshData(&parts, &data, &tile.bytes));
  tile.data.reset(data);
  tile.polygons = mesh.npolys;
  return tile;
}

}  // namespace navbench::detail
