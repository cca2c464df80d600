// A way of deciding whether a new tower leaves a route of waypoints open.
#pragma once

#include <span>

#include "navbench/core/geometry.hpp"

namespace navbench::detail {

struct Site {
  /// Free cells.
  Box tower;
  /// See Shadow. It holds no waypoint, but may hold positions that were taken before.
  std::span<const Box> shadow;
};

/// The route is open so far.
class RouteCheck {
 public:
  virtual ~RouteCheck() = default;

  virtual bool stays_open(const Site& site) = 0;
  virtual void block(const Site& site) = 0;
};

}  // namespace navbench::detail
