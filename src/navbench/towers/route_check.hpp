// A way of deciding whether a new tower leaves a route of waypoints open.
#pragma once

#include <functional>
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
  /// A quicker `stays_open` for when all the map's sites are asked about, until the next `block`.
  /// Empty if there is none.
  virtual std::function<bool(const Site&)> for_all_sites() const { return {}; }
};

}  // namespace navbench::detail
