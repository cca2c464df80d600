#include "navbench/validate/path_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "navbench/validate/footprint_check.hpp"
#include "navbench/validate/path_price.hpp"
#include "navbench/validate/segment_walk.hpp"
#include "navbench/world/clearance.hpp"

namespace navbench::detail {
namespace {

std::string describe(Position point, const World& world) {
  return world.dimensions() == 2 && point.z == 0
             ? fmt::format("{},{}", point.x, point.y)
             : fmt::format("{},{},{}", point.x, point.y, point.z);
}

/// The map's outer walls may be touched. False for NaN.
bool is_on_map(Position point, const World& world) {
  const auto within = [](double at, int size) { return at >= -0.5 && at <= size - 0.5; };
  const Extent extent = world.extent();
  return within(point.x, extent.width) && within(point.y, extent.height) &&
         (world.dimensions() == 2 ? point.z == 0 : within(point.z, extent.depth));
}

Cell truncated(Position point) {
  return {static_cast<int>(point.x), static_cast<int>(point.y), static_cast<int>(point.z)};
}

std::string describe_wall(Cell cell, const World& world) {
  if (!world.extent().contains(cell)) return "the map's edge";
  return "the blocked cell " + to_string(cell, world.dimensions());
}

/// A blocked cell under the agent, anywhere in the box that a move spans but at its start.
std::optional<Cell> blocked_in_box(const World& world, const Rules& rules, Cell from, Cell move) {
  for (int z = std::abs(move.z); z >= 0; --z) {
    for (int y = std::abs(move.y); y >= 0; --y) {
      for (int x = std::abs(move.x); x >= 0; --x) {
        const Cell cell = from + Cell{x * move.x, y * move.y, z * move.z};
        if (cell == from) continue;
        if (const auto wall = wall_under(world, rules, cell)) return wall;
      }
    }
  }
  return std::nullopt;
}

/// `count` repeats of one move, which changes `axes` coordinates.
struct Stretch {
  Cell move;
  int count;
  int axes;
};

std::optional<Stretch> stretch_between(Cell from, Cell to) {
  const Cell span = to - from;
  const int count = std::max({std::abs(span.x), std::abs(span.y), std::abs(span.z)});
  if (count == 0) return Stretch{};
  if (span.x % count != 0 || span.y % count != 0 || span.z % count != 0) return std::nullopt;
  const Cell move{span.x / count, span.y / count, span.z / count};
  return Stretch{move, count, std::abs(move.x) + std::abs(move.y) + std::abs(move.z)};
}

std::string stretch_fault(const World& world, const Rules& rules, Cell from, Stretch stretch) {
  const auto name = [&](Cell cell) { return to_string(cell, world.dimensions()); };
  if (stretch.axes > 1 && !rules.has_diagonals()) {
    return fmt::format("moves diagonally from {}, with only {} moves", name(from), rules.moves);
  }
  for (int i = 0; i < stretch.count; ++i, from = from + stretch.move) {
    const Cell to = from + stretch.move;
    if (!is_open(world, rules, to)) return "enters the blocked cell " + name(to);
    if (const auto wall = rules.has_footprint() ? wall_under(world, rules, to) : std::nullopt) {
      return fmt::format("puts the footprint over {} at {}", describe_wall(*wall, world), name(to));
    }
    if (stretch.axes == 1 || rules.cut_corners) continue;
    if (const auto corner = blocked_in_box(world, rules, from, stretch.move)) {
      return fmt::format("cuts the corner of {} from {} to {}", name(*corner), name(from),
                         name(to));
    }
  }
  return "";
}

PathCheck check_grid_moves(const World& world, const Rules& rules, const Path& path) {
  // Counting the moves by their number of axes keeps rounding out of the sum.
  std::array<std::uint64_t, 4> moves{};
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const Cell from = truncated(path.points[i - 1]);
    const auto stretch = stretch_between(from, truncated(path.points[i]));
    if (!stretch) {
      return {fmt::format("jumps from {} to {}, which is neither straight nor diagonal",
                          describe(path.points[i - 1], world), describe(path.points[i], world))};
    }
    if (auto fault = stretch_fault(world, rules, from, *stretch); !fault.empty()) {
      return {std::move(fault)};
    }
    moves[stretch->axes] += stretch->count;
  }
  return {.cost = static_cast<double>(moves[1]) +
                  static_cast<double>(moves[2]) * std::numbers::sqrt2 +
                  static_cast<double>(moves[3]) * std::numbers::sqrt3,
          .steps = moves[1] + moves[2] + moves[3]};
}

PathCheck check_free_segments(const World& world, const Rules& rules, Query query,
                              const Path& path) {
  SegmentWalk walk(world, rules, path.points.front(), query.start);
  double length = 0;
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const Position from = path.points[i - 1];
    const Position to = path.points[i];
    if (const auto obstacle = walk.go_to(to)) {
      return {fmt::format(
          "{} {} on the way from {} to {}",
          obstacle->is_squeeze ? "squeezes between blocked cells at" : "enters the blocked cell",
          describe(obstacle->at, world), describe(from, world), describe(to, world))};
    }
    if (const auto wall =
            rules.has_footprint() ? wall_swept(world, rules, from, to) : std::nullopt) {
      return {fmt::format("sweeps the footprint over {} on the way from {} to {}",
                          describe_wall(*wall, world), describe(from, world), describe(to, world))};
    }
    length += std::hypot(to.x - from.x, to.y - from.y, to.z - from.z);
  }
  if (!is_open(world, rules, query.goal)) return {"ends at a blocked cell"};
  if (!walk.is_in(query.goal)) {
    return {fmt::format("ends on the wrong side of the blocked cells that touch at {}",
                        describe(path.points.back(), world))};
  }
  return {.cost = length};
}

}  // namespace

std::string point_fault(const World& world, Ends ends, const Path& path) {
  if (path.points.empty()) return "is empty";
  if (path.points.front() != ends.start) {
    return fmt::format("begins at {}, not at the start", describe(path.points.front(), world));
  }
  if (path.points.back() != ends.goal) {
    return fmt::format("ends at {}, not at the goal", describe(path.points.back(), world));
  }
  for (const Position point : path.points) {
    if (!is_on_map(point, world))
      return fmt::format("leaves the map at {}", describe(point, world));
    if (path.kind == PathKind::grid_moves && centre_of(truncated(point)) != point) {
      return fmt::format("has {}, which is not a cell's centre", describe(point, world));
    }
  }
  return "";
}

PathCheck check_path(const World& world, const Rules& rules, Query query, const Path& path) {
  if (auto fault = point_fault(world, ends_of(query, rules), path); !fault.empty())
    return {std::move(fault)};
  if (!is_open(world, rules, query.start)) return {"begins in a blocked cell"};
  if (const auto wall = wall_under(world, rules, query.start)) {
    return {"begins with the footprint over " + describe_wall(*wall, world)};
  }
  PathCheck check = path.kind == PathKind::grid_moves
                        ? check_grid_moves(world, rules, path)
                        : check_free_segments(world, rules, query, path);
  if (check.is_legal() && rules.radius > 0) {
    const double room = least_clearance_under(rules, world, path.points, rules.radius);
    if (room < rules.radius - 1e-9) {
      return {
          fmt::format("comes within {:.6g} of a wall, but the radius is {}", room, rules.radius)};
    }
  }
  if (!check.is_legal() || !rules.has_costs()) return check;
  try {
    const PathPrice price = price_path(world, rules, path);
    check.cost = price.plain + price.exposure * rules.avoid_cost;
    check.exposure = price.exposure;
    return check;
  } catch (const std::exception& error) {
    return {fmt::format("cannot be priced: {}", error.what())};
  }
}

}  // namespace navbench::detail
