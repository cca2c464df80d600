// Moving AI's .3dmap: "voxel X Y Z", then one blocked voxel a line. Under "rev_voxel X Y Z" the
// lines are the free voxels.
#pragma once

#include <string>

#include "navbench/support/text_reader.hpp"
#include "navbench/world/voxels.hpp"

namespace navbench::detail {

/// True if the current line is a .3dmap header.
bool has_voxel_header(const TextReader& text);

Voxels read_voxel_map(TextReader& text, const Limits& limits);

/// Lists the blocked voxels, which is the form that every reader knows.
std::string format_voxel_map(const Voxels& voxels);

}  // namespace navbench::detail
