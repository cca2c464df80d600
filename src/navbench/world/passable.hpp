// The map that searches are given: a world less the cells where the agent cannot be.
#pragma once

#include <vector>

#include "navbench/core/rules.hpp"
#include "navbench/world/changes.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// Throws InputError unless the rules' cost array, if any, is of the world's size, and has a factor
/// or infinity on each free cell.
void check_cost_array(const World& world, const Rules& rules);

/// Whether the agent may be kept out of a free cell, by its body or by a wall in the cost array.
bool closes_free_cells(const Rules& rules);

/// A world in which a cell is free only if the agent fits there. A body then fits all along any
/// move that does not cut a corner, and anywhere between neighbouring centres that are all free.
/// The rules must suit the world.
World passable_world(const World& world, const Rules& rules);

/// Where the passable world may differ from the last version's, given where `world` does.
std::vector<Box> passable_changes(const World& world, const Rules& rules, Changes changes);

/// The passable world from that of the last version, which is worked out again only near the
/// changes. Throws InputError if one has freed a cell that has no factor in the cost array.
World passable_after(const World& world, const Rules& rules, const World& earlier, Changes changes);

}  // namespace navbench::detail
