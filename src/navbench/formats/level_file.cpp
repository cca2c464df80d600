#include "navbench/formats/level_file.hpp"

#include <fmt/format.h>

#include "navbench/core/error.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/core/text.hpp"
#include "navbench/formats/ground.hpp"
#include "navbench/formats/images/image.hpp"
#include "navbench/formats/meshes/mesh_file.hpp"
#include "navbench/formats/meshes/mesh_world.hpp"

namespace navbench::detail {
namespace {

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
  allow(options.cell_size.has_value(), "--cell-size", is_mesh, "meshes, which are cut into cells");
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

Map read_image_world(InputFile&& file, const std::filesystem::path& path,
                     const LoadOptions& options) {
  const Image image = read_image(file, limits_of(options));
  const auto warn = [&](const std::string& warning) {
    if (options.warn) options.warn(printable(file.name + ": " + warning));
  };
  const auto yaml = std::filesystem::path(path).replace_extension(".yaml");
  if (std::error_code ignored; is_regular_file(yaml, ignored)) {
    warn(
        fmt::format("if this is a ROS map's image, give {} in its place, or unknown space may be "
                    "taken for free",
                    yaml.filename().string()));
  } else if (options.level.unknown_is_free &&
             std::ranges::count(image.shades, Image::transparent) == 0) {
    warn("--unknown changes nothing, as no pixel is transparent; --threshold says what is free");
  }
  const auto threshold = static_cast<float>(options.level.threshold.value_or(0.5));
  const bool unknown_is_free = options.level.unknown_is_free.value_or(false);
  return image.to_grid([&](float shade) {
    return shade == Image::transparent ? unknown_is_free : shade >= threshold;
  });
}

}  // namespace navbench::detail
