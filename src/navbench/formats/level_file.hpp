// Users' own levels: which reader a file needs, and which options suit it.
#pragma once

#include "navbench/support/input_file.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// Whether it is a mesh, an image, a ROS map or an OctoMap, by its name or its first bytes.
bool is_level_file(const InputFile& file);

/// `file` is one of those, and was read from `path`. Throws InputError.
World read_level(InputFile file, const std::filesystem::path& path, const LoadOptions& options);

/// For any other map, which has that many dimensions. Throws InputError if an option is set.
void refuse_level_options(const std::string& name, int dimensions, const LevelOptions& options);

}  // namespace navbench::detail
