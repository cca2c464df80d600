// From a mesh to a world: choosing the cells, within the limits, and filling them in.
#pragma once

#include <memory>

#include "navbench/core/load_options.hpp"
#include "navbench/domain/domain.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {

/// Voxels, or with `options.walk` the ground, with one cell to spare on every side. Cell centres
/// lie at multiples of the cell size. The mesh has a triangle, and the options are in range.
/// Warnings and the InputError that it may throw name no file.
Map map_of_mesh(std::shared_ptr<const Mesh> mesh, const LevelOptions& options,
                const Limits& limits = {}, const WarningHandler& warn = {});

/// The same, where the options keep one floor at most.
inline World world_of_mesh(std::shared_ptr<const Mesh> mesh, const LevelOptions& options,
                           const Limits& limits = {}, const WarningHandler& warn = {}) {
  return map_of_mesh(std::move(mesh), options, limits, warn)->cells();
}

}  // namespace navbench::detail
