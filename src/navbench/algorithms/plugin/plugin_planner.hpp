// A plug-in as a Planner. Each searcher has a process of its own, so an entry may use globals, and
// its crash or hang is one query's error.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "navbench/core/progress.hpp"
#include "navbench/planner/planner.hpp"

namespace navbench::detail {

struct PluginSettings {
  std::string library;
  /// Empty for the one that the entry gives.
  std::string name;
  /// After this long with no answer, the plug-in counts as hung.
  double query_limit_s;
  double prepare_limit_s;
};

/// Why the library cannot take these endpoints, as a phrase that can follow its name. It is loaded
/// in a process of its own to find out. Any other fault is left for `plan_plugin` to report.
std::optional<std::string> refusal_of_endpoints(const std::string& library, Endpoints endpoints);

/// Throws InputError if the file is no plug-in. If it fails to prepare, every query is an error.
std::unique_ptr<Planner> plan_plugin(const Problem& problem, const PluginSettings& settings,
                                     const ProgressCallback& on_progress);

}  // namespace navbench::detail
