#include "navbench/load.hpp"

#include <vector>

#include "navbench/core/text.hpp"
#include "navbench/formats/level_file.hpp"
#include "navbench/formats/meshes/mesh_file.hpp"
#include "navbench/formats/movingai/grid_map.hpp"
#include "navbench/formats/movingai/grid_scenario.hpp"
#include "navbench/formats/movingai/voxel_map.hpp"
#include "navbench/formats/movingai/voxel_scenario.hpp"
#include "navbench/formats/scenario_beside.hpp"
#include "navbench/formats/voxels/binvox.hpp"
#include "navbench/formats/voxels/magica_vox.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/world/scale.hpp"

namespace navbench {
namespace {

namespace fs = std::filesystem;
using namespace detail;

TextReader open_scenario(const fs::path& path, const ScenarioOptions& options) {
  return {read_input(path, {".scen", ".3dscen"}, limits_of(options)), options.warn};
}

/// An archive may hold a map's preview, a mesh's textures or a ROS map's image, so the kinds of
/// member are tried in turn.
InputFile read_map_file(const fs::path& path, const Limits& limits) {
  std::vector<std::string_view> extensions{".map", ".3dmap", ".vox", ".binvox"};
  std::vector<std::string_view> levels{".bt", ".yaml", ".yml"};
  levels.insert(levels.end(), mesh_extensions.begin(), mesh_extensions.end());
  for (const auto& next : {levels, {".png", ".pgm"}}) {
    try {
      return read_input(path, extensions, limits);
    } catch (const InputError& error) {
      if (!error.cause().starts_with("the archive holds no")) throw;
    }
    extensions.insert(extensions.end(), next.begin(), next.end());
  }
  return read_input(path, extensions, limits);
}

World read_cells(InputFile file, const LoadOptions& options) {
  const Limits limits = limits_of(options);
  if (is_magica_vox(file)) return read_magica_vox(file, options.warn, limits);
  if (is_binvox(file)) return read_binvox(file, limits);
  const std::string extension = extension_of(unpacked_name(file.name));
  TextReader text(std::move(file), options.warn);
  if (extension == ".vox" || extension == ".binvox") {
    text.fail_file("this is not a " + extension + " file: it begins with " + quote(text.line()));
  }
  text.skip_comments();
  if (extension == ".json" && text.line().starts_with('{')) {
    text.fail_file("this is not a map: results are for navbench report, gate and merge");
  }
  if (extension == ".toml" && text.line().find_first_of("=[") != std::string_view::npos) {
    text.fail_file("this is not a map: a TOML file is for navbench suite or sim");
  }
  if (has_grid_header(text)) return read_grid_map(text, options.terrain, limits);
  if (has_voxel_header(text) || extension == ".3dmap") return read_voxel_map(text, limits);
  // With no header, a line that begins with # was no comment, but a row that begins with a wall.
  text.rewind();
  return read_grid_map(text, options.terrain, limits);
}

}  // namespace

World load_world(const fs::path& path, const LoadOptions& options) {
  InputFile file = read_map_file(path, limits_of(options));
  if (is_level_file(file)) return read_level(std::move(file), path, options);
  const std::string name = file.name;
  World world = read_cells(std::move(file), options);
  refuse_level_options(name, world.dimensions(), options.level);
  return world;
}

Scenario load_scenario(const fs::path& path, const World& world, const ScenarioOptions& options) {
  TextReader text = open_scenario(path, options);
  return world.dimensions() == 2 ? read_grid_scenario(text, world.extent(), options)
                                 : read_voxel_scenario(text, world.extent(), options);
}

World scaled_to_scenario(const World& world, const fs::path& scenario,
                         const ScenarioOptions& options) {
  if (world.grid() == nullptr) return world;
  TextReader text = open_scenario(scenario, options);
  const auto size = read_declared_size(text, options);
  if (!size || *size == world.extent()) return world;
  return scaled(*world.grid(), size->width, size->height);
}

std::optional<fs::path> find_scenario(const fs::path& map) { return ScenarioFinder().beside(map); }

}  // namespace navbench
