#include "navbench/formats/formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/core/text.hpp"
#include "navbench/formats/dimacs/dimacs.hpp"
#include "navbench/formats/images/image.hpp"
#include "navbench/formats/images/image_world.hpp"
#include "navbench/formats/images/ros_map.hpp"
#include "navbench/formats/meshes/mesh_file.hpp"
#include "navbench/formats/movingai/grid_map.hpp"
#include "navbench/formats/movingai/grid_scenario.hpp"
#include "navbench/formats/movingai/voxel_map.hpp"
#include "navbench/formats/movingai/voxel_scenario.hpp"
#include "navbench/formats/numbers/number_grid.hpp"
#include "navbench/formats/polygons/polygon_file.hpp"
#include "navbench/formats/refusals.hpp"
#include "navbench/formats/tiles/tile_map.hpp"
#include "navbench/formats/voxels/binvox.hpp"
#include "navbench/formats/voxels/magica_vox.hpp"
#include "navbench/formats/voxels/octomap.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/support/output_file.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

/// Takes every file that no other reader does, so it also says what a file is not.
Map read_moving_ai(InputFile&& file, const fs::path& /*path*/, const LoadOptions& options) {
  const Limits limits = limits_of(options);
  const std::string extension = extension_of(unpacked_name(file.name));
  refuse_other_text(file, options.terrain);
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

std::vector<MapFormat> make_formats() {
  return {
      {.extensions = {".map"},
       .family = FormatFamily::plain,
       .read = read_moving_ai,
       .companions = {".patch"},
       .native = NativeFormat{WorldKind::grid,
                              [](const Map& map) { return format_grid_map(*map->cells().grid()); },
                              ".scen",
                              {"{}.map.scen", "{}.scen", "{}-even-1.scen", "{}-random-1.scen"},
                              [](TextReader& text, const Map& map, const ScenarioOptions& options) {
                                return read_grid_scenario(text, map->cells().extent(), options);
                              },
                              [](const Scenario& scenario, const Map& map, std::string_view name) {
                                return format_grid_scenario(scenario, name, map->cells().extent());
                              }}},
      {.extensions = {".3dmap"},
       .family = FormatFamily::plain,
       .read = read_moving_ai,
       .native =
           NativeFormat{WorldKind::voxels,
                        [](const Map& map) { return format_voxel_map(*map->cells().voxels()); },
                        ".3dscen",
                        {"{}.3dmap.3dscen", "{}.3dscen"},
                        [](TextReader& text, const Map& map, const ScenarioOptions& options) {
                          return read_voxel_scenario(text, map->cells().extent(), options);
                        },
                        [](const Scenario& scenario, const Map&, std::string_view name) {
                          return format_voxel_scenario(scenario, name);
                        }}},
      {.extensions = {".gr"},
       .family = FormatFamily::graph,
       .read =
           [](InputFile&& file, const fs::path& path, const LoadOptions& options) {
             return Map(read_dimacs_graph(std::move(file), path, options));
           },
       .recognises = is_dimacs,
       .companions = {".co"},
       .native = NativeFormat{WorldKind::graph,
                              [](const Map& map) { return format_dimacs_graph(*map->graph()); },
                              ".p2p",
                              {"{}.p2p", "{}.gr.p2p"},
                              [](TextReader& text, const Map& map, const ScenarioOptions& options) {
                                return read_dimacs_queries(text, *map->graph(), options);
                              },
                              [](const Scenario& scenario, const Map&, std::string_view) {
                                return format_dimacs_queries(scenario);
                              }}},
      {.extensions = {".mesh"},
       .family = FormatFamily::polygons,
       .read =
           [](InputFile&& file, const fs::path&, const LoadOptions& options) {
             return Map(read_polygon_mesh(std::move(file), options));
           },
       .recognises = is_polygon_mesh,
       // An x.scen is likelier to be for x.map, with the lengths of grid moves.
       .native = NativeFormat{WorldKind::polygons,
                              [](const Map& map) { return format_polygon_mesh(*map->polygons()); },
                              ".scen",
                              {"{}.mesh.scen"},
                              read_polygon_scenario,
                              format_polygon_scenario}},
      {{".vox"},
       FormatFamily::plain,
       [](InputFile&& file, const fs::path&, const LoadOptions& options) {
         return Map(read_magica_vox(file, options.warn, limits_of(options)));
       },
       is_magica_vox},
      {{".binvox"},
       FormatFamily::plain,
       [](InputFile&& file, const fs::path&, const LoadOptions& options) {
         return Map(read_binvox(file, limits_of(options)));
       },
       is_binvox},
      {{mesh_extensions.begin(), mesh_extensions.end()}, FormatFamily::mesh, read_mesh_world},
      {{".yaml", ".yml"}, FormatFamily::ros_map, read_ros_map},
      {{".bt"},
       FormatFamily::octomap,
       [](InputFile&& file, const fs::path&, const LoadOptions& options) {
         return read_octomap(file, options.level.unknown_is_free.value_or(false),
                             limits_of(options));
       },
       is_octomap},
      {{".png", ".pgm", ".bmp"}, FormatFamily::image, read_image_world, is_image},
      {.extensions = {".tmx", ".tmj", ".json"},
       .family = FormatFamily::tiles,
       .read = [](InputFile&& file, const fs::path& path,
                  const LoadOptions& options) { return Map(read_tile_map(file, path, options)); },
       .companions = {".tsx", ".tsj"},
       .recognises_text = is_tile_map},
      {.extensions = {".csv", ".tsv", ".txt"},
       .family = FormatFamily::numbers,
       .read = [](InputFile&& file, const fs::path&,
                  const LoadOptions& options) { return Map(read_number_table(file, options)); },
       .recognises_text = is_number_table},
      {{".npy"},
       FormatFamily::numbers,
       [](InputFile&& file, const fs::path&, const LoadOptions& options) {
         return Map(read_npy(file, options));
       },
       is_npy},
  };
}

/// Nothing if an archive has no member with one of these extensions.
std::optional<InputFile> read_if_held(const fs::path& path,
                                      const std::vector<std::string_view>& extensions,
                                      const Limits& limits) {
  try {
    return read_input(path, extensions, limits);
  } catch (const NoSuchMember&) {
    return std::nullopt;
  }
}

std::vector<std::string_view> extensions_up_to(FormatFamily last) {
  std::vector<std::string_view> extensions;
  for (const MapFormat& format : map_formats()) {
    if (format.family <= last) std::ranges::copy(format.extensions, std::back_inserter(extensions));
  }
  // Among other files, one of these holds notes.
  std::erase(extensions, ".txt");
  return extensions;
}

/// An archive may hold a map's preview, a mesh's textures, a ROS map's image or a tile set's
/// picture, so the families are tried in turn.
InputFile read_map_file(const fs::path& path, const Limits& limits) {
  for (const FormatFamily last : {FormatFamily::plain, FormatFamily::octomap}) {
    if (auto file = read_if_held(path, extensions_up_to(last), limits)) return *std::move(file);
  }
  // A spreadsheet is an archive too, with a picture of itself.
  refuse_by_name(path.string());
  if (auto file = read_if_held(path, {".tmx", ".tmj"}, limits)) return *std::move(file);
  // A BMP beside another image is likelier to be its thumbnail.
  if (auto file = read_if_held(path, {".png", ".pgm"}, limits)) return *std::move(file);
  if (auto file = read_if_held(path, extensions_up_to(FormatFamily::image), limits))
    return *std::move(file);
  return read_input(path, extensions_up_to(FormatFamily::numbers), limits);
}

/// Other families' extensions are also given to files of any kind, as .txt is.
bool goes_by_name(FormatFamily family) {
  return family > FormatFamily::plain && family <= FormatFamily::image;
}

/// A level goes by its name first. Any other map goes by its contents, and text is left decoded.
const MapFormat& format_of(InputFile& file, const Terrain& terrain) {
  const std::string extension = extension_of(unpacked_name(file.name));
  for (const MapFormat& format : map_formats()) {
    if (goes_by_name(format.family) && std::ranges::count(format.extensions, extension) > 0)
      return format;
  }
  for (const MapFormat& format : map_formats()) {
    if (format.recognises && format.recognises(file)) return format;
  }
  file = as_map_text(std::move(file));
  if (begins_as_moving_ai(file, terrain)) return map_formats().front();
  for (const MapFormat& format : map_formats()) {
    if (format.recognises_text && format.recognises_text(file)) return format;
  }
  return map_formats().front();
}

const MapFormat& format_for(WorldKind kind) {
  if (kind == WorldKind::floors) {
    throw InputError(
        "a level with all its floors has no map or scenario file: use --floors one, or for queries "
        "--from and --to, or --random");
  }
  return *std::ranges::find_if(map_formats(), [kind](const MapFormat& format) {
    return format.native && format.native->kind == kind;
  });
}

void add_scenario_names(std::vector<std::string>& names, const MapFormat& format,
                        const std::string& stem) {
  for (const std::string_view name : format.native->scenario_names)
    names.push_back(fmt::format(fmt::runtime(name), stem));
}

}  // namespace

const std::vector<MapFormat>& map_formats() {
  static const std::vector<MapFormat> formats = make_formats();
  return formats;
}

Map load_map(const fs::path& path, const LoadOptions& options) {
  return load_map_in_full(path, options).map;
}

LoadedMap load_map_in_full(const fs::path& path, const LoadOptions& options) {
  InputFile file = read_map_file(path, limits_of(options));
  const std::string name = file.name;
  const MapFormat& format = format_of(file, options.terrain);
  // Only its contents tell whether a plain map is flat.
  const bool is_level = format.family > FormatFamily::polygons && goes_by_name(format.family);
  if (is_level) {
    check_level_options(
        name, format.family,
        format.family == FormatFamily::octomap ? WorldKind::voxels : WorldKind::grid,
        options.level);
  }
  LoadedMap loaded = format.read(std::move(file), path, options);
  if (!is_level) check_level_options(name, format.family, loaded.map->kind(), options.level);
  if (options.level.walk && loaded.map->kind() == WorldKind::voxels) {
    const Map ground = walk_on_voxels(name, loaded.map->cells(), options);
    loaded =
        ground->has_cells() ? ground->cells().with_legend(loaded.map->cells().legend()) : ground;
  }
  warn_if_little_is_free(name, format.family, loaded, options);
  return loaded;
}

TextReader open_scenario(const fs::path& path, const ScenarioOptions& options) {
  std::vector<std::string_view> extensions;
  for (const MapFormat& format : map_formats()) {
    if (format.native) extensions.push_back(format.native->scenario_extension);
  }
  return {read_input(path, extensions, limits_of(options)), options.warn};
}

Scenario load_map_scenario(const fs::path& path, const Map& map, const ScenarioOptions& options) {
  TextReader text = open_scenario(path, options);
  return format_for(map->kind()).native->read_scenario(text, map, options);
}

bool is_scenario_extension(std::string_view extension) {
  return std::ranges::any_of(map_formats(), [extension](const MapFormat& format) {
    return format.native && format.native->scenario_extension == extension;
  });
}

bool is_companion(std::string_view extension) {
  return is_scenario_extension(extension) ||
         std::ranges::any_of(map_formats(), [extension](const MapFormat& format) {
           return std::ranges::count(format.companions, extension) > 0;
         });
}

std::vector<std::string> scenario_names(const std::string& map_name) {
  const std::string stem = fs::path(map_name).stem().string();
  const std::string extension = extension_of(map_name);
  std::vector<std::string> names;
  const MapFormat& voxels = format_for(WorldKind::voxels);
  for (const MapFormat& format : map_formats()) {
    if (format.native && &format != &voxels && extension == format.extensions.front())
      add_scenario_names(names, format, stem);
  }
  if (!names.empty()) return names;
  // Any other file may hold voxels or a grid.
  names.push_back(map_name + ".3dscen");
  add_scenario_names(names, voxels, stem);
  names.push_back(map_name + ".scen");
  if (!extension.empty()) return names;
  for (const WorldKind kind : {WorldKind::grid, WorldKind::graph})
    add_scenario_names(names, format_for(kind), stem);
  return names;
}

std::string map_extension(WorldKind kind) {
  return std::string(format_for(kind).extensions.front());
}

fs::path scenario_path(const fs::path& map, WorldKind kind) {
  const NativeFormat& native = *format_for(kind).native;
  if (extension_of(map.string()).empty() ||
      native.scenario_names.front().find(map_extension(kind)) != std::string_view::npos) {
    return map.string() + std::string(native.scenario_extension);
  }
  return fs::path(map).replace_extension(native.scenario_extension);
}

void check_map_extension(const fs::path& path, WorldKind kind) {
  const std::string extension = extension_of(path.string());
  if (extension.empty() || extension == map_extension(kind)) return;
  throw InputError(path.string(), fmt::format("{} is written as {}: end the name with that",
                                              describe(kind), map_extension(kind)));
}

std::string format_map(const Map& map) { return format_for(map->kind()).native->write(map); }

std::vector<InputFile> format_map_files(const Map& map, const fs::path& path) {
  std::vector<InputFile> files{{path.string(), format_map(map)}};
  const WeightedGraph* graph = map->graph();
  // A stream, such as /dev/stdout, has no place beside it.
  if (graph == nullptr || is_stream(path)) return files;
  const fs::path beside = path.parent_path() / coordinates_name(path.string());
  if (graph->has_coordinates()) {
    files.push_back({beside.string(), format_dimacs_coordinates(*graph)});
  } else if (std::error_code ignored; exists(beside, ignored)) {
    throw InputError(beside.string(),
                     "it would be taken for the coordinates of a graph that has none: remove it, "
                     "or choose another name");
  }
  return files;
}

std::string format_scenario(const Scenario& scenario, const Map& map, std::string_view map_name) {
  return format_for(map->kind()).native->write_scenario(scenario, map, map_name);
}

}  // namespace navbench::detail
