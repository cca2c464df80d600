// A mesh as voxels, for flying agents.
#pragma once

#include "navbench/world/level.hpp"
#include "navbench/world/voxels.hpp"

namespace navbench::detail {

/// Blocks each voxel that a triangle touches, so a closed mesh never leaks and a thin wall never
/// vanishes. The time follows the triangles and the voxels that each touches, and not the box.
Voxels voxelise(const Mesh& mesh, const LevelFrame& frame, Extent extent);

/// Blocks all that cannot be reached from voxel 0,0,0, which must be free.
Voxels filled(const Voxels& voxels);

}  // namespace navbench::detail
