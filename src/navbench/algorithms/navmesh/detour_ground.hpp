// Where a navmesh of a level's floors meets those floors: at the endpoints, and under a path.
#pragma once

#include <span>
#include <vector>

#include "navbench/algorithms/navmesh/detour_mesh.hpp"
#include "navbench/world/floors.hpp"

namespace navbench::detail {

/// The nearest point of the mesh that a straight walk from the cell's own floor leads to.
/// `nearby` is scratch memory.
Landing land_on_floor(const DetourMesh& mesh, const dtNavMeshQuery& detour, Cell cell,
                      std::span<dtPolyRef> nearby);

/// From the query's start to its goal through Detour's corners, with the heights of the floors that
/// it leads over, and a further point wherever their slope changes.
///
/// Between its corners Detour's heights would not do: beside a step they can be half a storey off.
std::vector<Position> laid_on_floors(const Floors& floors, Query query,
                                     std::span<const Position> corners);

}  // namespace navbench::detail
