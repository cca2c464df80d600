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

/// A world that takes the place of the file's `map` and `level`.
struct GivenWorld {
  World world;
  /// What reports call it.
  std::string name;
  /// As `Terrain::parse` takes them. The file's `search.costs` override these.
  std::string costs{};
};

/// What the caller adds to the file.
struct Completion {
  /// Sets the rules that no file can give, such as a cost function, once the map is loaded.
  std::function<void(const World& world, Rules& rules)> add_rules{};
  /// The caller will set the algorithm, so the file's need not suit the rules.
  bool chooses_algo = false;
};

/// These throw InputError, with the line or the override that is at fault. `file` is for messages,
/// and its folder is where the map is looked for.
Scenario parse_scenario(std::string_view toml, const std::filesystem::path& file,
                        const Registry& registry, const Overrides& overrides = {},
                        const LoadOptions& options = {}, const BundledMaps& bundled = {},
                        const GivenWorld* given = nullptr, const Completion& completion = {});
Scenario read_scenario(const std::filesystem::path& file, const Registry& registry,
                       const Overrides& overrides = {}, const LoadOptions& options = {},
                       const BundledMaps& bundled = {}, const GivenWorld* given = nullptr,
                       const Completion& completion = {});

/// The scenario that `typed` names, or else the one of that name among the bundled `maps`.
std::filesystem::path find_scenario(const std::filesystem::path& typed, const BundledMaps& maps);

std::string_view to_string(Role role);

}  // namespace navbench::detail::sim
