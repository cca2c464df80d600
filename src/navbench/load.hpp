// Reading maps and scenarios from files. Any file may be packed as .gz or .zip. Whatever is wrong
// with one is an InputError that names the file, the line and the cause.
#pragma once

#include <filesystem>
#include <optional>

#include "navbench/core/load_options.hpp"
#include "navbench/core/scenario.hpp"
#include "navbench/world/level.hpp"
#include "navbench/world/world.hpp"

namespace navbench {

/// Reads a .map, .3dmap, MagicaVoxel .vox or .binvox file. The contents tell which it is.
/// It also reads a level: a mesh, a PNG or PGM image, a ROS map's YAML or an OctoMap .bt file.
World load_world(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a .scen or .3dscen file, and checks that it suits `world`. It has at least one query.
Scenario load_scenario(const std::filesystem::path& path, const World& world,
                       const ScenarioOptions& options = {});

/// `world` at the size that the scenario's rows declare, by nearest neighbour. It is returned as it
/// is if it has that size already, or if they declare none.
World scaled_to_scenario(const World& world, const std::filesystem::path& scenario,
                         const ScenarioOptions& options = {});

/// The scenario file of a map, if there is one. For x.map these are tried in order, each also
/// packed and in any case: x.map.scen, x.scen, x-even-1.scen and x-random-1.scen. For a voxel map,
/// x.3dmap.3dscen and x.3dscen. With none beside it, they are tried where the benchmark sets keep
/// them, as in scenarios/dao for maps/dao, or dao-scen for dao-map.
std::optional<std::filesystem::path> find_scenario(const std::filesystem::path& map);

}  // namespace navbench
