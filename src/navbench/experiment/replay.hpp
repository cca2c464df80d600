// A dynamic scenario as rounds for the runner, which times updates apart from searches.
#pragma once

#include <span>
#include <string>

#include "navbench/algorithms/registry.hpp"
#include "navbench/experiment/notify.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/formats/movingai/dynamic_scenario.hpp"

namespace navbench::detail {

struct Replay {
  std::string name;
  DynamicScenario scenario;
  /// Where the queries came from, to follow the word "queries".
  std::string origin{};
  /// Asks only this many, evenly spaced. Every edit before the last of them still applies.
  std::size_t sample = QueryRequest::all;
};

/// Throws InputError.
Replay load_replay(const std::filesystem::path& file, const LoadOptions& options = {});

/// Each algorithm in each mode, by mode. With no names, the usual ones for the world. Throws
/// InputError if one that was named fits none of the modes, and tells of others that are left out.
std::vector<Player> choose_players(const Registry& registry, std::span<const std::string> names,
                                   std::span<const UpdateMode> modes, const Problem& problem,
                                   const Notify& notify);

/// Reads "static,dynamic" or "all". Throws InputError.
std::vector<UpdateMode> parse_update_modes(std::string_view list);

/// One Run for each player, in order, on one thread. Throws InputError, or Cancelled.
Results run_replay(const Replay& replay, const Rules& rules, std::span<const Player> players,
                   const RunOptions& options = {});

}  // namespace navbench::detail
