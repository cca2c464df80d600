// The world as it is now, and what agents of one size ask of it.
//
// A cell is free if the agent fits there. To its movement, every other cell on the map is a wall.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "navbench/core/random.hpp"
#include "navbench/sim/scenario.hpp"
#include "navbench/world/cost_model.hpp"
#include "navbench/world/crossings.hpp"
#include "navbench/world/islands.hpp"
#include "navbench/world/sight.hpp"

namespace navbench::detail::sim {

/// The cells that an agent at 0,0,0 covers, wholly or in part. A disc counts as the square round
/// it.
Box shape_of(const Rules& rules);

/// The positions at which a body of this shape has a cell in `box`.
constexpr Box meeting(Box shape, Box box) { return {box.low - shape.high, box.high - shape.low}; }

class Arena {
 public:
  explicit Arena(const World& world, const Rules& rules = {});

  /// They are resolved.
  const Rules& rules() const { return rules_; }
  Box shape() const { return shape_; }
  const World& world() const { return world_; }
  const World& passable() const { return passable_; }
  int dimensions() const { return world_.dimensions(); }
  /// That of eyes, which look through gaps that a body does not fit.
  const Sight& sight() const { return sight_; }
  /// Null if only turns cost more than their length.
  const CostModel* prices() const { return prices_.get(); }
  /// What a unit of length costs on the cheapest ground.
  double least_factor() const { return least_factor_; }

  bool is_free(Cell cell) const { return passable_.is_free(cell, rules_.terrain); }
  bool is_free(Box box) const;
  /// Not free, and on the map. The map's edge is no wall, so agents can drift over it.
  bool is_wall(Cell cell) const { return world_.extent().contains(cell) && !is_free(cell); }
  bool is_in_wall(Position position) const { return is_wall(cell_of(position)); }
  /// Whether an obstacle to avoid reaches it.
  bool is_avoided(Cell cell) const;

  /// The cell that holds a position. One that cuts a wall's corner, as the rules allow, belongs to
  /// the nearer end of that move.
  Cell cell_of(Position position) const;
  /// A position on the very edge of a wall, moved a hair into a free cell. Any other stays.
  Position off_edges(Position position) const;

  /// Whether the rules allow this move to a neighbour.
  bool allows_step(Cell from, Cell to) const;
  /// Whether the body fits all along the segment, without cutting a corner.
  bool fits_along(Position from, Position to) const { return clearance_.is_clear(from, to); }
  /// That, and it is a move of the rules, and it costs no more than plain ground.
  bool allows_beeline(Position from, Position to) const;
  /// Whether the segment runs through a corner that is cut, and through no wall.
  bool cuts_corner(Position from, Position to) const;

  /// Whether two free cells are on one island.
  bool are_joined(Cell a, Cell b) const { return islands_.id(a) == islands_.id(b); }
  const Islands& islands() const { return islands_; }

  /// `cell` itself if the map has no free cell.
  Cell nearest_free(Cell cell) const;
  /// The first cell that is `suitable`, among the first `most` of a flood from `from`.
  std::optional<Cell> nearest(Cell from, std::size_t most,
                              const std::function<bool(Cell)>& suitable) const;
  /// How far a straight flight of a point gets.
  Cell last_free_on(Position from, Position to) const;

  /// A free cell within `radius` of `centre`, on the island of `from`, if a few tries find one.
  std::optional<Cell> random_place(Random& random, Position centre, double radius, Cell from) const;
  /// The same anywhere on that island, or else `from`.
  Cell anywhere(Random& random, Cell from) const;
  /// A place to begin at. It is on the largest island, or on any large one if doors are too narrow
  /// for the body.
  Cell random_home(Random& random) const;

  /// Takes a later version. Moving obstacles part nothing for long, so the islands stay.
  void follow(World world, Changes changes);
  /// For walls that have come to stay, or gone for good.
  void label_islands();

 private:
  template <class Suitable>
  std::optional<Cell> pick(Random& random, Position centre, double radius, Suitable suitable) const;

  Rules rules_;
  Box shape_;
  World world_;
  World passable_;
  Sight sight_;
  Sight clearance_;
  /// Freed cells get their letters back, so prices never change.
  std::shared_ptr<const CostModel> prices_;
  double least_factor_ = 1;
  Islands islands_;
  /// The cells in each.
  std::vector<std::uint64_t> island_sizes_;
};

/// One for each of the rules that a scenario's groups have. They stay where they are.
class Arenas {
 public:
  /// It refers to the scenario.
  explicit Arenas(const Scenario& scenario) : scenario_(&scenario) { of({.role = Role::watcher}); }

  /// It is made when it is first asked for, which must be before any edit.
  const Arena& of(const Group& group);
  /// That of a point, to which only the terrain matters.
  const Arena& plain() const { return all_.front(); }

  auto begin() { return all_.begin(); }
  auto end() { return all_.end(); }

 private:
  const Scenario* scenario_;
  std::deque<Arena> all_;
};

/// Numbers the cells of a map, and of a border one cell wide round it.
inline std::uint64_t index_of(Cell cell, Extent extent) {
  const auto row = static_cast<std::uint64_t>(cell.z + 1) * (extent.height + 2) + (cell.y + 1);
  return row * (extent.width + 2) + (cell.x + 1);
}

}  // namespace navbench::detail::sim
