// Cutting faces and strips into triangles.
#pragma once

#include <span>

#include "navbench/world/level.hpp"

namespace navbench::detail {

using Triangles = decltype(Mesh::triangles);

/// Points out of a triangle's front in a level's coordinates, and is as long as twice its area.
constexpr Position front_of(const Triangle& triangle) {
  const Position a = triangle[1] - triangle[0];
  const Position b = triangle[2] - triangle[0];
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Appends triangles that cover a face and turn the same way. It may be concave, not quite flat,
/// repeat corners and touch itself, as it does along the slit that leads to a hole. One of under
/// three corners adds none. Returns false if it was found to cross itself, so that no cut is right.
bool cut_face(std::span<const Position> vertices, std::span<const std::uint32_t> corners,
              Triangles& triangles);

/// Appends the triangles of a strip, less those with no area that join one run to the next.
void cut_strip(std::span<const std::uint32_t> corners, Triangles& triangles);

}  // namespace navbench::detail
