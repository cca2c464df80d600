// Patrick Min's .binvox: a text header, then (value, count) byte pairs. Through the pairs y runs
// fastest, then z, then x. Voxels keep their indices; the header's scale and offset are not used.
#pragma once

#include "navbench/support/input_file.hpp"
#include "navbench/world/voxels.hpp"

namespace navbench::detail {

bool is_binvox(const InputFile& file);

/// A voxel that is set is blocked.
Voxels read_binvox(const InputFile& file, const Limits& limits);

}  // namespace navbench::detail
