// MagicaVoxel's .vox: models, and a scene graph that places them. The axes stay as they are in the
// editor, with z up. The map is the box around all visible models, moved to begin at 0,0,0.
#pragma once

#include "navbench/core/load_options.hpp"
#include "navbench/support/input_file.hpp"
#include "navbench/world/voxels.hpp"

namespace navbench::detail {

bool is_magica_vox(const InputFile& file);

/// A voxel of any colour is blocked. Of an animation, the first frame is read.
Voxels read_magica_vox(const InputFile& file, const WarningHandler& warn, const Limits& limits);

}  // namespace navbench::detail
