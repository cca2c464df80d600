// A ROS map: a YAML file that names an image, with its thresholds, resolution and origin.
#pragma once

#include "navbench/formats/loaded_map.hpp"
#include "navbench/support/input_file.hpp"

namespace navbench::detail {

/// `file` was read from `path`. Throws InputError.
LoadedMap read_ros_map(InputFile&& file, const std::filesystem::path& path,
                       const LoadOptions& options);

}  // namespace navbench::detail
