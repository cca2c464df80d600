// Simulations' figures, as tables, JSON or CSV. docs/simulations.md defines them.
#pragma once

#include <span>

#include "navbench/report/format.hpp"
#include "navbench/sim/game_tables.hpp"
#include "navbench/sim/record.hpp"
#include "navbench/sim/scenario_file.hpp"

namespace navbench::detail::sim {

/// One simulation that has been played.
struct Play {
  Scenario scenario;
  /// Those that the user gave, besides the algorithm and the seed.
  Overrides settings{};
  Record record{};
};

/// False if a limit in time makes the game depend on the machine.
bool repeats(const Scenario& scenario);
/// Whether a tick took longer over paths than the time budget allows.
bool is_over_budget(const Load& load, const Scenario& scenario);

/// There is at least one play. Any format but `html`, for which see `replay_page`.
std::string render(std::span<const Play> plays, Format format, const TableWishes& wishes = {});

/// A line for each play in which the algorithm gave a wrong answer.
std::vector<std::string> describe_faults(std::span<const Play> plays);

}  // namespace navbench::detail::sim
