// Seeded games of every kind, for the tests and for `./dev sweep sim`.
#pragma once

#include "navbench/sim/scenario.hpp"

namespace navbench::detail::sim {

/// Its agents are exact followers, with reservations.
Scenario random_game(std::uint64_t seed);

/// Sums over games, each of which is played with and without reservations.
struct Season {
  struct Score {
    std::uint64_t arrivals = 0;
    std::uint64_t catches = 0;
  };

  std::uint64_t games = 0;
  std::uint64_t agent_ticks = 0;
  /// The first of each game that has any.
  std::vector<std::string> faults{};
  Score booked{};
  Score unbooked{};
  /// The games in which agents arrived somewhere only without reservations.
  std::uint64_t jammed = 0;

  /// Agents that stood still would touch nothing either.
  bool is_lively() const {
    return 3 * booked.arrivals > unbooked.arrivals && booked.catches > 0 && 20 * jammed < games;
  }
};

Season play_games(std::uint64_t first_seed, std::uint64_t last_seed);

}  // namespace navbench::detail::sim
