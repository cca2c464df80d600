// OctoMap's binary trees (.bt), in which space is free, occupied or unknown.
#pragma once

#include "navbench/formats/loaded_map.hpp"
#include "navbench/support/input_file.hpp"

namespace navbench::detail {

bool is_octomap(const InputFile& file);

/// The box round all that is known, with a voxel for each of the tree's smallest cubes. Throws
/// InputError.
LoadedMap read_octomap(const InputFile& file, bool unknown_is_free, const Limits& limits);

}  // namespace navbench::detail
