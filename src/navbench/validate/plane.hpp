// Distances in the plane, for checking and measuring paths. No search uses them.
#pragma once

#include <algorithm>
#include <cmath>

#include "navbench/core/geometry.hpp"

namespace navbench::detail {

struct PlaneSegment {
  Position from;
  Position to;

  double distance_to(Position point) const {
    const Position along = to - from;
    const Position offset = point - from;
    const double square = dot(along, along);
    const double share = square > 0 ? std::clamp(dot(offset, along) / square, 0.0, 1.0) : 0;
    return distance(offset, along * share);
  }

  double distance_to(const PlaneSegment& other) const {
    if (parts(other) && other.parts(*this)) return 0;
    return std::min({distance_to(other.from), distance_to(other.to), other.distance_to(from),
                     other.distance_to(to)});
  }

 private:
  /// 0 where rounding could give either sign, or two segments in line might seem to cross.
  int side_of(Position point) const {
    const double left = (to.x - from.x) * (point.y - from.y);
    const double right = (to.y - from.y) * (point.x - from.x);
    if (std::abs(left - right) <= 1e-15 * (std::abs(left) + std::abs(right))) return 0;
    return left > right ? 1 : -1;
  }
  bool parts(const PlaneSegment& other) const {
    return side_of(other.from) * side_of(other.to) < 0;
  }
};

}  // namespace navbench::detail
