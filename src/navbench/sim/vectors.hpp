// Positions as vectors.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "navbench/core/geometry.hpp"

namespace navbench::detail::sim {

inline constexpr std::array<double Position::*, 3> axes{&Position::x, &Position::y, &Position::z};

inline double length(Position vector) { return std::sqrt(dot(vector, vector)); }

/// The zero vector stays as it is.
inline Position unit(Position vector) {
  const double size = length(vector);
  return size > 0 ? vector * (1 / size) : vector;
}

inline Position limited(Position vector, double most) {
  const double size = length(vector);
  return size > most ? vector * (most / size) : vector;
}

/// From the nearest point of the box that the centres of these cells span.
inline Position beyond(Box box, Position point) {
  for (const auto axis : axes)
    point.*axis -= std::clamp(point.*axis, centre_of(box.low).*axis, centre_of(box.high).*axis);
  return point;
}

inline double radians(double degrees) { return degrees * std::numbers::pi / 180; }

/// Level, and so many degrees from +x towards +y.
inline Position heading(double degrees) {
  return {std::cos(radians(degrees)), std::sin(radians(degrees)), 0};
}

}  // namespace navbench::detail::sim
