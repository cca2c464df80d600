// Reading a simulation's TOML file, with settings that take the place of the file's.
#pragma once

#include <string_view>

#include "navbench/algorithms/registry.hpp"
#include "navbench/core/load_options.hpp"
#include "navbench/experiment/bundled.hpp"
#include "navbench/sim/overrides.hpp"
#include "navbench/sim/scenario.hpp"

namespace navbench::detail::sim {

/// Where a map is looked for if its bare name is not beside the scenario.
struct BundledMaps {
  std::filesystem::path folder{};
  /// Hears that one is used. May be empty.
  Notify notify{};
};

/// These throw InputError, with the line or the override that is at fault. `file` is for messages,
/// and its folder is where the map is looked for.
Scenario parse_scenario(std::string_view toml, const std::filesystem::path& file,
                        const Registry& registry, const Overrides& overrides = {},
                        const LoadOptions& options = {}, const BundledMaps& bundled = {});
Scenario read_scenario(const std::filesystem::path& file, const Registry& registry,
                       const Overrides& overrides = {}, const LoadOptions& options = {},
                       const BundledMaps& bundled = {});

std::string_view to_string(Role role);

}  // namespace navbench::detail::sim
