#include "navbench/formats/level_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "navbench/core/error.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/core/text.hpp"
#include "navbench/formats/ground.hpp"
#include "navbench/formats/meshes/mesh_file.hpp"
#include "navbench/formats/meshes/mesh_world.hpp"
#include "navbench/world/floor_graph.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

std::uint64_t count_free(const World& world, const Terrain& typed) {
  if (world.voxels() != nullptr) return world.voxels()->count_free();
  const Terrain terrain = typed.bound_to(world.legend());
  std::uint64_t count = 0;
  for (int y = 0; y < world.extent().height; ++y) {
    count += std::ranges::count_if(world.grid()->row(y),
                                   [&](char letter) { return terrain.is_free(letter); });
  }
  return count;
}

/// For the kinds of level whose readers name none.
std::vector<std::string> usual_remedies(const Map& map, FormatFamily family,
                                        const LevelOptions& options) {
  const Level* level = map->level();
  std::vector<std::string> remedies;
  if (family == FormatFamily::tiles)
    remedies.emplace_back("--layer or --costs says which tiles block");
  if (family == FormatFamily::numbers) {
    remedies.push_back(
        fmt::format("{} swaps free and blocked, and --costs gives a number a meaning",
                    options.invert ? "leaving out --invert" : "--invert"));
  }
  if (options.fill) remedies.emplace_back("without --fill, the inside is free");
  if (level == nullptr || !level->floors) return remedies;
  if (level->mesh) {
    remedies.push_back(
        fmt::format("if {0} is up, give --up {0}", level->frame.up == Up::y ? 'z' : 'y'));
  }
  if (family == FormatFamily::octomap && !options.unknown_is_free.value_or(false))
    remedies.emplace_back("--unknown free takes what was not seen for air");
  if (options.heights) remedies.emplace_back("wider --heights take more floors");
  remedies.push_back(fmt::format("{}--max-step and --headroom say where the agent can stand",
                                 level->mesh ? "--max-slope, " : ""));
  return remedies;
}

/// Calls `make(warn)`, and puts the file's name to its warnings and errors.
Map made_of_file(const std::string& name, const LoadOptions& options, auto make) {
  try {
    return make([&](const std::string& warning) {
      if (options.warn) options.warn(printable(name) + ": " + warning);
    });
  } catch (const InputError& error) {
    throw InputError(name, error.cause());
  }
}

}  // namespace

void check_level_options(const std::string& name, FormatFamily family, WorldKind kind,
                         const LevelOptions& options) {
  check_ranges(options);
  for (const Option<LevelOptions>& option : level_option_table()) {
    if (family != FormatFamily::polygons || !option.access.is_set(options)) continue;
    throw InputError(
        name,
        option.flag() +
            " is for a level that is turned into cells, and a polygon mesh is searched as it is");
  }
  const auto allow = [&](bool is_set, const char* flag, bool applies, const char* where) {
    if (is_set && !applies) throw InputError(name, fmt::format("{} is only for {}", flag, where));
  };
  const bool is_mesh = family == FormatFamily::mesh;
  const bool is_robots = family == FormatFamily::ros_map || family == FormatFamily::octomap;
  allow(options.cell_size.has_value(), "--cell-size", is_mesh || family == FormatFamily::image,
        "meshes and images, which are cut into cells");
  const bool has_height = is_mesh || kind == WorldKind::voxels;
  const bool walks = has_height && options.walk;
  allow(options.up.has_value(), "--up", is_robots ? options.up == Up::z : is_mesh || walks,
        "meshes, and voxel scenes with --walk");
  allow(options.fill, "--fill", is_mesh && !options.walk, "meshes, without --walk");
  // A flat map is ground already.
  allow(options.walk, "--walk", has_height || kind == WorldKind::grid, "meshes and voxels");
  allow(options.max_slope.has_value(), "--max-slope", is_mesh && walks, "meshes, with --walk");
  allow(options.two_sided, "--two-sided", is_mesh && walks, "meshes, with --walk");
  for (const auto& [is_set, flag] : {std::pair(options.max_step.has_value(), "--max-step"),
                                     std::pair(options.headroom.has_value(), "--headroom"),
                                     std::pair(options.heights.has_value(), "--heights"),
                                     std::pair(options.all_floors, "--floors all")}) {
    allow(is_set, flag, walks, "meshes and voxels, with --walk");
  }
  allow(!options.layers.empty(), "--layer", family == FormatFamily::tiles, "Tiled maps");
  allow(options.invert, "--invert",
        family == FormatFamily::image || family == FormatFamily::numbers,
        "images and grids of numbers");
  allow(options.threshold.has_value(), "--threshold", family == FormatFamily::image, "images");
  allow(options.unknown_is_free.has_value(), "--unknown",
        is_robots || family == FormatFamily::image, "ROS maps, OctoMaps and images");
}

Map read_mesh_world(InputFile&& file, const std::filesystem::path& path,
                    const LoadOptions& options) {
  const std::string name = file.name;
  const Limits limits = limits_of(options);
  auto mesh = std::make_shared<const Mesh>(read_mesh(std::move(file), path, options));
  return made_of_file(name, options, [&](const WarningHandler& warn) {
    return map_of_mesh(std::move(mesh), options.level, limits, warn);
  });
}

Map walk_on_voxels(const std::string& name, const World& scene, const LoadOptions& options) {
  return made_of_file(name, options, [&](const WarningHandler& warn) {
    return ground_of_voxels(scene, options.level, limits_of(options), warn);
  });
}

void warn_if_little_is_free(const std::string& name, FormatFamily family, const LoadedMap& loaded,
                            const LoadOptions& options) {
  constexpr double little = 2;
  const Map& map = loaded.map;
  // A plain map says itself which cells are free.
  if (!options.warn || (family <= FormatFamily::polygons && map->level() == nullptr)) return;
  const FloorGraph* floors = map->floors();
  const std::uint64_t cells = (floors ? floors->floors().extent : map->cells().extent()).cells();
  const auto per_cent = [cells](std::uint64_t part) {
    return 100 * static_cast<double>(part) / static_cast<double>(cells);
  };
  const double free = per_cent(floors ? floors->size() : count_free(map->cells(), options.terrain));
  if (free >= little) return;
  std::vector<std::string> remedies =
      loaded.remedies ? loaded.remedies() : usual_remedies(map, family, options.level);
  if (const double unknown = per_cent(loaded.unknown_cells.value_or(0));
      unknown > 0 && !options.level.unknown_is_free.value_or(false)) {
    remedies.insert(remedies.begin(),
                    fmt::format("--unknown free opens the {:.3g}% that are unknown", unknown));
  }
  remedies.insert(remedies.begin(), free == 0
                                        ? "no cell is free"
                                        : fmt::format("only {:.2g}% of the cells are free", free));
  options.warn(fmt::format("{}: {}", printable(name), fmt::join(remedies, "; ")));
}

}  // namespace navbench::detail
