// Telling the inside of a solid from a room, by the way that the triangles around it face.
#pragma once

#include <span>

#include "navbench/world/level.hpp"

namespace navbench::detail {

/// Whether most of the rays along the axes from these points, in the level's coordinates, meet the
/// back of a triangle first. A surface with two fronts has no back. Each point reads the whole
/// mesh.
bool are_within_solid(const Mesh& mesh, std::span<const Position> points);

}  // namespace navbench::detail
