// What keeps an output from taking the place of an input, or of another output.
#pragma once

#include <filesystem>
#include <string>

namespace navbench::detail {

/// Throws InputError if the two are one file.
void refuse_to_overwrite(const std::string& input, const std::string& output);

/// Throws InputError if `output` would replace the scenario that is named after `map`.
void spare_scenario_of(const std::filesystem::path& map, const std::string& output);

}  // namespace navbench::detail
