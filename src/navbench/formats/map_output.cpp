#include "navbench/formats/map_output.hpp"

#include <fmt/format.h>

#include "navbench/formats/movingai/grid_map.hpp"
#include "navbench/formats/movingai/grid_scenario.hpp"
#include "navbench/formats/movingai/voxel_map.hpp"
#include "navbench/formats/movingai/voxel_scenario.hpp"
#include "navbench/support/file_names.hpp"

namespace navbench::detail {

std::string map_extension(int dimensions) { return dimensions == 2 ? ".map" : ".3dmap"; }

std::filesystem::path scenario_path(const std::filesystem::path& map, int dimensions) {
  return map.string() + (dimensions == 2 ? ".scen" : ".3dscen");
}

void check_map_extension(const std::filesystem::path& path, int dimensions) {
  const std::string extension = extension_of(path.string());
  if (extension.empty() || extension == map_extension(dimensions)) return;
  throw InputError(path.string(), fmt::format("a {}D map is written as {}: end the name with that",
                                              dimensions, map_extension(dimensions)));
}

std::string format_map(const World& world) {
  return world.grid() != nullptr ? format_grid_map(*world.grid())
                                 : format_voxel_map(*world.voxels());
}

std::string format_scenario(const Scenario& scenario, const World& world,
                            std::string_view map_name) {
  return world.grid() != nullptr ? format_grid_scenario(scenario, map_name, world.extent())
                                 : format_voxel_scenario(scenario, map_name);
}

}  // namespace navbench::detail
