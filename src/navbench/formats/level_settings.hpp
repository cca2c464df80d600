// The `level` table of a suite or a simulation, whose keys are the flags of a level.
#pragma once

#include "navbench/core/level_options.hpp"
#include "navbench/support/toml_file.hpp"

namespace navbench::detail {

/// Throws InputError, with the line but with no file.
LevelOptions read_level_settings(const Setting& table);

}  // namespace navbench::detail
