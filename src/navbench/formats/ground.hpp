// What --walk makes of a level: a grid of one floor a cell, or all its floors.
#pragma once

#include "navbench/core/load_options.hpp"
#include "navbench/domain/domain.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {

/// What all floors take while they are linked.
inline constexpr std::uint64_t bytes_a_floor = 48;

// The options are in range. Warnings, and the InputError that these may throw, name no file.

/// `level` has a mesh, which lies within `extent`.
Map ground_of_mesh(Level level, Extent extent, const LevelOptions& options,
                   const WarningHandler& warn);
Map ground_of_voxels(const World& scene, const LevelOptions& options, const Limits& limits = {},
                     const WarningHandler& warn = {});

}  // namespace navbench::detail
