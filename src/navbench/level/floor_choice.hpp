// Which of a level's floors a grid keeps, and how all of them fall into storeys.
#pragma once

#include "navbench/level/grounds.hpp"
#include "navbench/world/grid.hpp"

namespace navbench::detail {

struct Choices {
  /// The cells that had several floors to choose from.
  std::size_t cells = 0;
  /// The commonest top among those, on the largest ground that any of them kept.
  float usual_height = 0;
};

/// Chooses for each cell the floor that has the most weight among the Grounds, and of equals the
/// highest. So a lintel closes no door.
Choices choose_floors(Floors& floors, const Level& level, Heights heights);

Grid walkable_grid(const Floors& floors);

/// Drops the floors that are outside `heights`, and sorts the rest into as few storeys as it can.
void keep_all_floors(Floors& floors, Heights heights);

}  // namespace navbench::detail
