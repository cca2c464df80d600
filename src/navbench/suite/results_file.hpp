// Reading results from a file, which may be packed as .gz or .zip.
#pragma once

#include <filesystem>

#include "navbench/results.hpp"
#include "navbench/support/input_file.hpp"

namespace navbench::detail {

/// Throws InputError.
Results load_results(const std::filesystem::path& path, const Limits& limits = {});

}  // namespace navbench::detail
