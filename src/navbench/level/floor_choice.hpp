// Which of a level's floors a grid keeps, and how all of them fall into storeys.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "navbench/world/floors.hpp"
#include "navbench/world/grid.hpp"

namespace navbench::detail {

/// In cells, the lower first.
using Heights = std::array<double, 2>;

/// Whether these points, in cells, are inside something solid.
using SolidTest = std::function<bool(std::span<const Position>)>;

struct Choices {
  /// The cells that had several floors to choose from.
  std::size_t cells = 0;
  /// The commonest top among those, on the largest ground that any of them kept.
  float usual_height = 0;
};

/// Chooses for each cell, among its floors within `heights`, the one that is part of the largest
/// connected ground, and of equals the highest. So a lintel closes no door. A roof gives way to the
/// rooms under it.
Choices choose_floors(Floors& floors, Heights heights, const SolidTest& is_solid);

Grid walkable_grid(const Floors& floors);

/// Drops the floors that are outside `heights`, and sorts the rest into as few storeys as it can.
void keep_all_floors(Floors& floors, Heights heights);

}  // namespace navbench::detail
