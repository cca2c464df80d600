// Bodies with mass, thrust and drag, among walls.
#pragma once

#include "navbench/sim/arena.hpp"
#include "navbench/sim/scenario.hpp"

namespace navbench::detail::sim {

/// How far from walls a pilot tries to keep.
inline constexpr double wall_margin = 0.2;

struct Body {
  Position position{};
  Position velocity{};
  Position facing{1, 0, 0};
  bool engines_on = false;
  /// Pressed against a wall, or inside one.
  bool touches_wall = false;
};

/// Thrusts towards the velocity `wanted`, as hard as the build allows, for one tick. A body that is
/// to stand still, and nearly does, cuts its engines.
void accelerate(Body& body, const Build& build, Position wanted, double seconds);

/// Moves for one tick. A wall stops the part of the velocity that runs into it, but a body that is
/// inside one may move as it likes. Returns whether a new contact began.
bool coast(Body& body, const Arena& arena, double seconds);

/// Turns part of the way to `direction`.
void turn(Body& body, Position direction, double seconds);

/// `wanted`, less whatever would approach a wall next to the body, or the map's edge, faster than
/// the body could brake. So it slides along walls and round corners.
Position clear_of_walls(Position wanted, const Body& body, const Build& build, const Arena& arena);

/// `point`, moved to `margin` from the walls that it is nearer to than that.
Position off_walls(Position point, double margin, const Arena& arena);

}  // namespace navbench::detail::sim
