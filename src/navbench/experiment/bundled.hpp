// The maps that come with navbench.
#pragma once

#include <filesystem>
#include <string_view>

#include "navbench/experiment/notify.hpp"
#include "navbench/formats/named_scenarios.hpp"

namespace navbench::detail {

/// Where they are for a program in `program_folder`, in a build as in an install.
std::filesystem::path bundled_folder(const std::filesystem::path& program_folder);

/// `typed` if that exists or names a folder to look in; else the file of that name in `bundled`.
/// Throws InputError, which lists the bundled names, if there is neither. For a name with no
/// extension it lists those that end in `usual`.
std::filesystem::path find_file(const std::filesystem::path& typed,
                                const std::filesystem::path& bundled, const Notify& notify,
                                std::string_view usual = "map");

/// For each of `maps`, its scenarios among the files, folders and globs that were typed. Throws
/// InputError.
std::vector<NamedScenarios::Paths> find_scenarios(const NamedScenarios::Paths& typed,
                                                  std::span<const std::string> maps,
                                                  const std::filesystem::path& bundled,
                                                  const Limits& limits, const Notify& notify);

}  // namespace navbench::detail
