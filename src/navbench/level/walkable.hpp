// The places in a mesh or among voxels where a ground agent can stand.
//
// Each cell of a mesh is probed from above as a whole square, and not along one ray, so that no
// wall is too thin to be met. The probe goes on through what it meets, and finds every floor.
#pragma once

#include "navbench/world/floors.hpp"
#include "navbench/world/voxels.hpp"

namespace navbench::detail {

/// Sets the agent's `stands_on_backs` if the mesh mostly faces down.
Floors find_floors(const Mesh& mesh, const LevelFrame& frame, Extent extent, GroundAgent agent);

/// A floor is a free voxel on a blocked one, or on the bottom of the box, and its height is the
/// voxel's own plus `lift`. Above the box is sky. If y is up, the floors' y is the voxels' z.
/// Gives up with more than `most` floors.
Floors find_floors(const Voxels& voxels, Up up, float lift, GroundAgent agent, std::size_t most);

}  // namespace navbench::detail
