// The figures that tables of simulations show.
#pragma once

#include <functional>

#include "navbench/sim/game_runs.hpp"

namespace navbench::detail::sim {

struct GameColumn {
  std::string title;
  std::function<std::optional<double>(const PlayFigures&)> value;
  std::string (*show)(double);
  /// When a table is too wide, the column with the highest number goes first. 0 never goes.
  int spare = 0;

  std::string text(const PlayFigures& run) const;
};
using GameColumns = std::vector<GameColumn>;

/// Those to choose between runs by, less those that do not apply to this game.
GameColumns main_columns(const GameRuns& game);
/// Explains them.
std::string key_to(const GameColumns& columns);

/// Every figure, by topic.
std::vector<std::pair<std::string, GameColumns>> detailed_columns(const GameRuns& game);

/// A time in nanoseconds, and one in seconds. Both write nothing as "0".
std::string shown_ns(double ns);
std::string shown_seconds(double seconds);

}  // namespace navbench::detail::sim
