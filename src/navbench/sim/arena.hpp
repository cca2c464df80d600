// The world as it is now, and what agents ask of it.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "navbench/core/random.hpp"
#include "navbench/world/crossings.hpp"
#include "navbench/world/islands.hpp"
#include "navbench/world/sight.hpp"

namespace navbench::detail::sim {

class Arena {
 public:
  explicit Arena(const World& world, const Terrain& terrain = {});

  const World& world() const { return world_; }
  int dimensions() const { return world_.dimensions(); }
  const Terrain& terrain() const { return terrain_; }
  const Sight& sight() const { return sight_; }

  bool is_free(Cell cell) const { return world_.is_free(cell, terrain_); }
  bool is_free(Box box) const;
  /// Blocked and on the map. The map's edge is no wall, so agents can drift over it.
  bool is_wall(Cell cell) const { return world_.extent().contains(cell) && !is_free(cell); }

  /// Whether two free cells are on one island.
  bool are_joined(Cell a, Cell b) const { return islands_.id(a) == islands_.id(b); }

  /// `cell` itself if the map has no free cell.
  Cell nearest_free(Cell cell) const;
  /// The first cell that is `suitable`, in a flood from `from` through free cells, or else `from`.
  Cell nearest(Cell from, const std::function<bool(Cell)>& suitable) const;
  /// How far a straight flight gets.
  Cell last_free_on(Position from, Position to) const;

  /// A free cell within `radius` of `centre`, on the island of `from`, if a few tries find one.
  std::optional<Cell> random_place(Random& random, Position centre, double radius, Cell from) const;
  /// The same anywhere on that island, or else `from`.
  Cell anywhere(Random& random, Cell from) const;
  Cell cell_of_largest_island() const { return islands_.cell_of_largest().value_or(Cell{}); }

  /// Takes a later version. Moving obstacles part nothing for long, so the islands stay.
  void follow(World world);
  /// For walls that have come to stay.
  void set_islands(Islands islands) { islands_ = std::move(islands); }

 private:
  World world_;
  Terrain terrain_;
  Sight sight_;
  Islands islands_;
};

/// Numbers the cells of a map, and of a border one cell wide round it.
inline std::uint64_t index_of(Cell cell, Extent extent) {
  const auto row = static_cast<std::uint64_t>(cell.z + 1) * (extent.height + 2) + (cell.y + 1);
  return row * (extent.width + 2) + (cell.x + 1);
}

}  // namespace navbench::detail::sim
