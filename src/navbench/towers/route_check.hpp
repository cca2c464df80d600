// A way of deciding whether a new wall leaves a route of waypoints open.
#pragma once

#include "navbench/core/geometry.hpp"

namespace navbench::detail {

/// The route is open so far. Each box is of free cells, and none of them is a waypoint.
class RouteCheck {
 public:
  virtual ~RouteCheck() = default;

  virtual bool stays_open(Box box) = 0;
  virtual void block(Box box) = 0;
};

}  // namespace navbench::detail
