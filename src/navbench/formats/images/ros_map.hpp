// A ROS map: a YAML file that names an image, with its thresholds, resolution and origin.
#pragma once

#include "navbench/support/input_file.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// `file` was read from `path`. Throws InputError.
World read_ros_map(InputFile file, const std::filesystem::path& path, const LoadOptions& options);

}  // namespace navbench::detail
