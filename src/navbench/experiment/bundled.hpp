// The maps that come with navbench.
#pragma once

#include <filesystem>
#include <string_view>

#include "navbench/experiment/notify.hpp"

namespace navbench::detail {

/// Where they are for a program in `program_folder`, in a build as in an install.
std::filesystem::path bundled_folder(const std::filesystem::path& program_folder);

/// `typed` if that exists or names a folder to look in; else the file of that name in `bundled`.
/// Throws InputError, which lists the bundled names, if there is neither. For a name with no
/// extension it lists those that end in `usual`.
std::filesystem::path find_file(const std::filesystem::path& typed,
                                const std::filesystem::path& bundled, const Notify& notify,
                                std::string_view usual = "map");

}  // namespace navbench::detail
