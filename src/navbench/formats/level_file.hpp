// Users' own levels: which options suit a file, and the readers that heed them.
#pragma once

#include "navbench/formats/loaded_map.hpp"
#include "navbench/support/input_file.hpp"

namespace navbench::detail {

/// Formats that take the same options. Of an archive's members, an earlier family is preferred.
enum class FormatFamily : std::uint8_t {
  plain,
  graph,
  polygons,
  mesh,
  ros_map,
  octomap,
  image,
  tiles,
  numbers
};

/// These throw InputError. `path` is where `file` was read from.
void check_level_options(const std::string& name, FormatFamily family, WorldKind kind,
                         const LevelOptions& options);
Map read_mesh_world(InputFile&& file, const std::filesystem::path& path,
                    const LoadOptions& options);
Map walk_on_voxels(const std::string& name, const World& scene, const LoadOptions& options);

/// A level with almost no free cell is seldom what its maker meant, so this names what would help.
void warn_if_little_is_free(const std::string& name, FormatFamily family, const LoadedMap& loaded,
                            const LoadOptions& options);

}  // namespace navbench::detail
