// Clearance: the distance to the nearest blocked cell, taken as a box, or to the map's edge.
#pragma once

#include <cmath>
#include <span>

#include "navbench/core/rules.hpp"
#include "navbench/world/passable.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// A body that fits a cell to within this does fit, so that rounding never decides a case like √½.
inline constexpr double radius_slack = 1e-10;

/// The least clearance along a path whose points are on the map, or `limit` if that is less. The
/// search ends early on finding `floor`, which the caller knows to be the least possible.
double least_clearance(const World& world, const Terrain& terrain, std::span<const Position> points,
                       double limit = INFINITY, double floor = 0);

/// The same for the centres of all the cells of the rules' footprint, and with the walls of their
/// cost array.
double least_clearance_under(const Rules& rules, const World& world,
                             std::span<const Position> points, double limit = INFINITY,
                             double floor = 0);

}  // namespace navbench::detail
