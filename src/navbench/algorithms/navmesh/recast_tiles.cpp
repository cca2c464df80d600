#include "navbench/algorithms/navmesh/recast_tiles.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <RecastAlloc.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <new>

#include "navbench/core/error.hpp"

namespace navbench::detail {
namespace {

void* allocated(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

void hook_allocators() {
  static std::once_flag once;
  std::call_once(once, [] {
    // Recast counts a contour before it has set its pointers, and frees them if it is stopped
    // there.
    rcAllocSetCustom(
        [](std::size_t bytes, rcAllocHint hint) {
          return allocated(hint == RC_ALLOC_PERM ? std::calloc(1, bytes) : std::malloc(bytes));
        },
        std::free);
    dtAllocSetCustom([](std::size_t bytes, dtAllocHint) { return allocated(std::malloc(bytes)); },
                     std::free);
  });
}

void require_room(bool has_room) {
  if (!has_room) {
    throw InputError(
        "navmesh has more polygons in one tile here than Recast can number: try a smaller size, "
        "such as tile=16");
  }
}

Position vertex_at(const int* vertices, int index) {
  const int* fields = vertices + vertex_ints * index;
  return centre_of({fields[0], fields[2], fields[1]});
}

void set_vertices(rcContour& contour, const std::vector<Position>& vertices) {
  if (vertices.empty()) return;
  auto* fields =
      static_cast<int*>(rcAlloc(vertices.size() * vertex_ints * sizeof(int), RC_ALLOC_PERM));
  rcFree(std::exchange(contour.verts, fields));
  contour.nverts = static_cast<int>(vertices.size());
  for (const Position vertex : vertices) {
    for (const double field : {vertex.x, vertex.z, vertex.y, 0.0})
      *fields++ = static_cast<int>(field);
  }
}

void build_polygons(rcContourSet& contours, rcPolyMesh& polygons) {
  if (contours.nconts == 0) return;
  rcContext context(false);
  // With memory to be had, it fails only for too many vertices.
  require_room(rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons));
}

Tile make_tile(rcPolyMesh& polygons, const rcPolyMeshDetail* detail, Cell place, float climb) {
  Tile tile;
  if (polygons.npolys == 0) return tile;
  // Detour's filter passes a polygon only if it has some flag.
  std::fill_n(polygons.flags, polygons.npolys, 1);

  dtNavMeshCreateParams parts{};
  parts.verts = polygons.verts;
  parts.vertCount = polygons.nverts;
  parts.polys = polygons.polys;
  parts.polyFlags = polygons.flags;
  parts.polyAreas = polygons.areas;
  parts.polyCount = polygons.npolys;
  parts.nvp = polygons.nvp;
  parts.tileX = place.x;
  parts.tileY = place.y;
  rcVcopy(parts.bmin, polygons.bmin);
  rcVcopy(parts.bmax, polygons.bmax);
  parts.walkableClimb = climb;
  parts.cs = polygons.cs;
  parts.ch = polygons.ch;
  parts.buildBvTree = true;

  if (detail != nullptr) {
    parts.detailMeshes = detail->meshes;
    parts.detailVerts = detail->verts;
    parts.detailVertsCount = detail->nverts;
    parts.detailTris = detail->tris;
    parts.detailTriCount = detail->ntris;
  }
  unsigned char* data = nullptr;
  require(dtCreateNavMeshData(&parts, &data, &tile.bytes));
  tile.data.reset(data);
  tile.polygons = polygons.npolys;
  return tile;
}

}  // namespace navbench::detail
