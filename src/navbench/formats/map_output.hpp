// Saving a world of either kind: a grid as .map with .scen, and voxels as .3dmap with .3dscen.
#pragma once

#include <filesystem>
#include <string>

#include "navbench/core/scenario.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

std::string map_extension(int dimensions);

/// x.map.scen or x.3dmap.3dscen.
std::filesystem::path scenario_path(const std::filesystem::path& map, int dimensions);

/// Throws InputError if `path` has an extension, and it is not the one for such a map.
void check_map_extension(const std::filesystem::path& path, int dimensions);

std::string format_map(const World& world);

/// Each query must have a reference.
std::string format_scenario(const Scenario& scenario, const World& world,
                            std::string_view map_name);

}  // namespace navbench::detail
