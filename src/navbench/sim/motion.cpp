#include "navbench/sim/motion.hpp"

#include <utility>

#include "navbench/core/boxes.hpp"
#include "navbench/sim/vectors.hpp"

namespace navbench::detail::sim {
namespace {

/// Returns whether a wall was in the way. The step is less than a cell.
bool slide(Body& body, double Position::* axis, double step, const Arena& arena) {
  constexpr double short_of_wall = 0.5 - 1e-6;
  const Cell from = cell_at(body.position);
  body.position.*axis += step;
  const Cell to = cell_at(body.position);
  if (to == from || !arena.is_wall(to) || arena.is_wall(from)) return false;
  body.position.*axis = centre_of(from).*axis + std::copysign(short_of_wall, step);
  body.velocity.*axis = 0;
  return true;
}

/// The same where corners may be cut, and so the edge of a wall is not that of its cell.
bool slide_past_corners(Body& body, double Position::* axis, double step, const Arena& arena) {
  Position to = body.position;
  to.*axis += step;
  const bool is_stopped = arena.is_in_wall(to) && !arena.is_in_wall(body.position);
  if (is_stopped) {
    body.velocity.*axis = 0;
  } else {
    body.position = to;
  }
  return is_stopped;
}

/// From the nearest point of a cell.
Position gap(Cell cell, Position point) {
  Position away = point - centre_of(cell);
  for (const auto axis : axes) away.*axis -= std::clamp(away.*axis, -0.5, 0.5);
  return away;
}

/// Whether the neighbour `wall` shows `cell` a face, an edge or a corner. A seam in a flat wall is
/// none of those.
bool is_exposed(Cell wall, Cell cell, const Arena& arena) {
  bool exposed = true;
  for_each_cell(spanned(cell, wall), [&](Cell other) {
    exposed = exposed && (other == wall || other == cell || arena.is_free(other));
  });
  return exposed;
}

}  // namespace

void accelerate(Body& body, const Build& build, Position wanted, double seconds) {
  constexpr double still = 0.05;
  body.engines_on = length(wanted) > still || length(body.velocity) > still;
  if (!body.engines_on) {
    body.velocity = {};
    return;
  }
  const Position needed = (wanted - body.velocity) * (build.mass / seconds) + wanted * build.drag;
  const Position force = limited(needed, build.thrust);
  // Drag is taken at the end of the step, which is stable however long that is.
  body.velocity = (body.velocity + force * (seconds / build.mass)) *
                  (1 / (1 + build.drag * seconds / build.mass));
}

bool coast(Body& body, const Arena& arena, double seconds) {
  const bool cuts_corners = arena.rules().cut_corners;
  const double longest_step = cuts_corners ? 0.05 : 0.4;
  const auto move = cuts_corners ? slide_past_corners : slide;
  const int steps = 1 + static_cast<int>(length(body.velocity) * seconds / longest_step);
  bool touches = arena.is_in_wall(body.position);
  for (int step = 0; step < steps; ++step) {
    for (const auto axis : axes) {
      touches |= move(body, axis, body.velocity.*axis * seconds / steps, arena);
    }
  }
  return !std::exchange(body.touches_wall, touches) && touches;
}

void turn(Body& body, Position direction, double seconds) {
  constexpr double share_a_second = 8;
  Position wanted = unit(direction);
  // Straight back there is no side to turn to, so one is chosen.
  if (dot(wanted, body.facing) < -0.99) wanted = unit({-wanted.y, wanted.x + wanted.z, 0});
  if (wanted == Position{}) return;
  body.facing = unit(between(body.facing, wanted, std::min(1.0, share_a_second * seconds)));
}

Position clear_of_walls(Position wanted, const Body& body, const Build& build, const Arena& arena) {
  // The rest of the thrust is left for steering.
  const double braking = 0.4 * build.thrust / build.mass;
  constexpr double push_a_second = 6;
  struct Limit {
    Position outward;
    double approach;
  };
  std::array<Limit, 26> limits;
  std::size_t count = 0;
  const Cell cell = arena.cell_of(body.position);
  for_each_cell(around(cell, arena.dimensions()), [&](Cell wall) {
    if (wall == cell || arena.is_free(wall) || !is_exposed(wall, cell, arena)) return;
    const Position away = gap(wall, body.position);
    const double room = length(away) - wall_margin;
    limits[count++] = {unit(away), room > 0 ? std::sqrt(2 * braking * room) : push_a_second * room};
  });
  // Meeting one limit may break another, which a second pass mostly mends.
  for (std::size_t i = 0; i < 2 * count; ++i) {
    const auto [outward, approach] = limits[i % count];
    wanted = wanted + outward * std::max(0.0, -dot(wanted, outward) - approach);
  }
  return wanted;
}

Position off_walls(Position point, double margin, const Arena& arena) {
  constexpr double on_face = 0.5 - 1e-6;
  Position push;
  for_each_cell(around(cell_at(point), arena.dimensions()), [&](Cell wall) {
    if (length(gap(wall, point)) >= margin || arena.is_free(wall)) return;
    const Position from_centre = point - centre_of(wall);
    for (const auto axis : axes) {
      if (std::abs(from_centre.*axis) >= on_face) push.*axis += std::copysign(1, from_centre.*axis);
    }
  });
  for (const auto axis : axes) push.*axis = std::clamp(push.*axis, -margin, margin);
  return arena.is_free(cell_at(point + push)) ? point + push : point;
}

}  // namespace navbench::detail::sim
