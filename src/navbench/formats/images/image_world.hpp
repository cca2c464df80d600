// An image as a grid: which pixels are free, what its colours cost, and several pixels to a cell.
#pragma once

#include "navbench/formats/loaded_map.hpp"
#include "navbench/support/input_file.hpp"

namespace navbench::detail {

/// `file` was read from `path`. Throws InputError.
LoadedMap read_image_world(InputFile&& file, const std::filesystem::path& path,
                           const LoadOptions& options);

}  // namespace navbench::detail
