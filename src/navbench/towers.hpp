// "May I build here?": towers on a grid, which must never part a route of waypoints.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "navbench/core/error.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/world/from_walls.hpp"
#include "navbench/world/world.hpp"

namespace navbench {

class Towers;

namespace detail {
class RouteCheck;
class Shadow;
/// Is given the map with its towers, and the positions on it that the creeps can take.
using MakeRouteCheck =
    std::function<std::unique_ptr<RouteCheck>(const World& world, const World& passable)>;
/// Makes `towers` decide by another method from now on.
void check_with(Towers& towers, MakeRouteCheck make_check);
}  // namespace detail

enum class Placement : std::uint8_t {
  accepted,
  /// Some of the tower is outside the map, or on a cell that is not free.
  outside,
  blocked,
  /// Or stands so near that the creeps' body no longer fits there.
  covers_waypoint,
  parts_route,
};

std::string_view to_string(Placement placement);

/// A tower is given by its top left cell and its size. Sizes below 1x1 throw InputError.
class Towers {
 public:
  /// Of the rules, only those matter that say where the creeps can go: what is blocked, the moves,
  /// the radius and the footprint. Throws InputError unless the world is a grid, and there are two
  /// or more waypoints with a path from each to the next.
  Towers(World world, std::vector<Cell> waypoints, const Rules& rules = {});
  Towers(Towers&& other) noexcept;
  Towers& operator=(Towers&& other) noexcept;
  ~Towers();

  /// What `place` would answer. Its time does not grow with the map.
  Placement check(Cell at, Extent size = {1, 1}) const;
  /// Builds the tower if it is accepted. A refusal changes nothing.
  Placement place(Cell at, Extent size = {1, 1});
  /// Takes away the tower that covers this cell, as when it is sold, and returns its cells. They
  /// get their terrain back. It takes one pass over the map. Throws InputError if there is no
  /// tower.
  Box remove(Cell at);

  /// Each free position at which one tower would cover a waypoint or part the route, row by row.
  /// Its time does not grow with the tower's size.
  std::vector<Cell> forbidden(Extent size = {1, 1}) const;
  /// Calls `progress` often with the share that is done. That may throw, to stop the work.
  std::vector<Cell> forbidden(Extent size, const std::function<void(double)>& progress) const;

  /// With the towers so far as blocked cells.
  const World& world() const { return world_; }
  /// The towers that stand, oldest first.
  const std::vector<Box>& built() const { return built_; }
  const std::vector<Cell>& waypoints() const { return waypoints_; }

 private:
  friend void detail::check_with(Towers& towers, detail::MakeRouteCheck make_check);

  World world_;
  std::vector<Cell> waypoints_;
  Rules rules_;
  std::unique_ptr<detail::RouteCheck> check_;
  detail::MakeRouteCheck make_check_;
  std::unique_ptr<const detail::Shadow> shadow_;
  /// The map with no tower.
  World ground_;
  std::vector<Box> built_;
};

}  // namespace navbench
