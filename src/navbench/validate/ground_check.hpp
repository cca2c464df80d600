// Whether a ground agent can follow a path over a level's floors, which may lie above each other.
//
// A navmesh that is built from triangles has simplified outlines, so its paths are right only to
// within a margin. The floors come from our own probing, which shares no code with Recast.
#pragma once

#include "navbench/validate/path_check.hpp"

namespace navbench::detail {

/// In cells, along each axis.
inline constexpr int ground_margin = 2;

/// The path is legal if an agent can walk from the start's floor to the goal's while it keeps
/// within the margin of a point that moves along the path. The world is a walkable grid.
PathCheck check_on_ground(const World& world, const Rules& rules, Query query, const Path& path);
/// The same where all floors are kept, and the agent must also keep to the path's own heights. The
/// path begins and ends at the query's cells.
PathCheck check_on_ground(const Level& level, const Rules& rules, Query query, const Path& path);

}  // namespace navbench::detail
