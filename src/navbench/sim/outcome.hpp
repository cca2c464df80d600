// What the runs of a game come to, in plain sentences.
#pragma once

#include "navbench/sim/game_runs.hpp"

namespace navbench::detail::sim {

/// The first sentence is the main one.
Lines describe_outcome(const GameRuns& game);

/// What a reader must know to trust the figures. It may be nothing.
Lines describe_caveats(const GameRuns& game);

inline constexpr const char* does_not_repeat =
    "A run that is limited by time does not repeat exactly: it depends on the machine and its load";

}  // namespace navbench::detail::sim
