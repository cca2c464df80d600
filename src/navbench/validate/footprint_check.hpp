// Where an agent's box fits, worked out cell by cell and apart from the searches' passable map.
#pragma once

#include <optional>

#include "navbench/core/rules.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// On the map, free, and no wall of the cost array.
inline bool is_open(const World& world, const Rules& rules, Cell cell) {
  return world.is_free(cell, rules.terrain) &&
         !(rules.cost_array.has_walls() && rules.cost_array.blocks(cell));
}

/// A cell of `box` that is not open.
std::optional<Cell> wall_in(const World& world, const Rules& rules, Box box);

/// A cell that is not open, and that the footprint covers at this position.
std::optional<Cell> wall_under(const World& world, const Rules& rules, Cell position);

/// A cell that is not open, and that the footprint overlaps on its straight way between two
/// positions on the map. Touching is no overlap.
std::optional<Cell> wall_swept(const World& world, const Rules& rules, Position from, Position to);

}  // namespace navbench::detail
