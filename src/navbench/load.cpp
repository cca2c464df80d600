#include "navbench/load.hpp"

#include <algorithm>
#include <vector>

#include "navbench/core/text.hpp"
#include "navbench/io/binvox.hpp"
#include "navbench/io/file_names.hpp"
#include "navbench/io/grid_map.hpp"
#include "navbench/io/grid_scenario.hpp"
#include "navbench/io/level_file.hpp"
#include "navbench/io/magica_vox.hpp"
#include "navbench/io/mesh_file.hpp"
#include "navbench/io/voxel_map.hpp"
#include "navbench/io/voxel_scenario.hpp"
#include "navbench/world/scale.hpp"

namespace navbench {
namespace {

namespace fs = std::filesystem;
using namespace detail;

TextReader open_scenario(const fs::path& path, const ScenarioOptions& options) {
  return {read_input(path, {".scen", ".3dscen"}, limits_of(options)), options.warn};
}

/// The names that the scenario for a map may have, best first.
std::vector<std::string> scenario_names(const std::string& map_name) {
  const std::string stem = fs::path(map_name).stem().string();
  const std::string extension = extension_of(map_name);
  std::vector<std::string> flat{stem + ".map.scen", stem + ".scen", stem + "-even-1.scen",
                                stem + "-random-1.scen"};
  if (extension == ".map") return flat;
  std::vector<std::string> names{map_name + ".3dscen", stem + ".3dmap.3dscen", stem + ".3dscen",
                                 map_name + ".scen"};
  if (extension.empty()) names.insert(names.end(), flat.begin(), flat.end());
  return names;
}

/// The files in the folder of `path` whose names begin as its own does, in any case. They are in
/// order of name, with the folder spelled as it is there.
std::vector<fs::path> files_beside(const fs::path& path) {
  const std::string stem = lowercase(fs::path(unpacked_name(path.string())).stem().string());
  const fs::path folder = path.parent_path();
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end;
       !error && entry != end; entry.increment(error)) {
    const fs::path name = entry->path().filename();
    if (lowercase(name.native()).starts_with(stem)) files.push_back(folder / name);
  }
  std::ranges::sort(files);
  return files;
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

std::optional<fs::path> find_scenario(const fs::path& map) {
  const auto names = scenario_names(unpacked_name(map.filename().string()));
  // The usual name needs no listing, which in a folder of many maps costs more than a small run.
  std::error_code ignored;
  if (fs::path usual = map.parent_path() / names.front(); exists(usual, ignored)) return usual;
  const std::vector<fs::path> files = files_beside(map);
  for (const std::string& name : names) {
    if (fs::path exact = map.parent_path() / name; std::ranges::binary_search(files, exact)) {
      return exact;
    }
    const auto alike = std::ranges::find(files, lowercase(name), [](const fs::path& file) {
      return lowercase(unpacked_name(file.filename().string()));
    });
    if (alike != files.end()) return *alike;
  }
  return std::nullopt;
}

}  // namespace navbench
