// A mesh as a grid of the ground, for walking agents.
//
// Each cell is probed from above as a whole square, and not along one ray, so that no wall is too
// thin to be met. The probe goes on through what it meets, and finds every floor.
#pragma once

#include <array>
#include <cstdint>

#include "navbench/world/floors.hpp"
#include "navbench/world/grid.hpp"

namespace navbench::detail {

/// Leaves `chosen` empty, and sets the agent's `stands_on_backs`.
Floors find_floors(const Mesh& mesh, const LevelFrame& frame, Extent extent, GroundAgent agent);

/// Chooses for each cell, among its floors within `heights`, the one that is part of the largest
/// connected ground, and of equals the highest. So a lintel closes no door. Returns the number of
/// cells that had a choice.
std::uint64_t choose_floors(Floors& floors, std::array<double, 2> heights);

/// A cell is free if it has a floor that is no more than a step above its neighbours'.
Grid walkable_grid(const Floors& floors);

}  // namespace navbench::detail
