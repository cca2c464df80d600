// Points in the plane, and the one test on which all any-angle decisions rest: which side of a line
// a point is on. Its sign is always right.
#pragma once

#include <cmath>

#include "navbench/core/compiler.hpp"
#include "navbench/core/geometry.hpp"

namespace navbench::detail::any_angle {

struct Point {
  double x = 0;
  double y = 0;

  friend bool operator==(const Point&, const Point&) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, double scale) { return {a.x * scale, a.y * scale}; }
};

inline Point to_point(Position at) { return {at.x, at.y}; }
inline Position to_position(Point at) { return {at.x, at.y}; }

inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double square(Point a) { return dot(a, a); }
inline double distance(Point a, Point b) { return std::sqrt(square(a - b)); }

/// A number with the sign of cross(b - a, c - a), worked out with no rounding (Shewchuk, 1997).
NAVBENCH_CONST double exact_side(Point a, Point b, Point c);

/// The line from `tail` through `head`.
struct Line {
  Point tail;
  Point head;
  /// A cross product nearer to 0 than this may have the wrong sign. It is 0 on a grid, where
  /// coordinates are halves below 2^21, so that doubles hold every product exactly.
  double doubt;

  /// Above 0 to the left when y runs up, below 0 to the right, and 0 on the line.
  NAVBENCH_ALWAYS_INLINE double side(Point point) const {
    const double left = cross(head - tail, point - tail);
    if (std::abs(left) < doubt) [[unlikely]]
      return exact_side(tail, head, point);
    return left;
  }
};

}  // namespace navbench::detail::any_angle
