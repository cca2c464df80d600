#include "navbench/advise/game.hpp"

#include <fmt/format.h>

#include <cmath>

#include "navbench/core/error.hpp"

namespace navbench::detail::advice {

using GameOption = Option<Game>;

const OptionTable<Game>& game_option_table() {
  constexpr unsigned always = in_commands | in_python | in_simulations;
  constexpr unsigned unless_simulated = in_commands | in_python;
  static const OptionTable<Game> table{
      GameOption{"agents", whole(&Game::agents), unless_simulated, "N",
                 "The number of agents that ask for paths", 1, Game::max_agents},
      GameOption{"frame_ms", number(&Game::frame_ms), always, "MS",
                 "The time that pathfinding may take in each frame", 1e-6, 1e4},
      GameOption{"fps", number(&Game::fps), unless_simulated, "N", "Frames a second (default: 60)",
                 0.1, 1000},
      GameOption{"ask_every", number(&Game::ask_every), unless_simulated, "SECONDS",
                 "How often each agent asks for a path, on average (default: 1)", 1e-3, 3600},
      GameOption{"edit_every", number(&Game::edit_every), unless_simulated, "SECONDS",
                 "How often a door opens or shuts (default: never)", 1e-3, 3600},
      GameOption{"goals", whole(&Game::goals), unless_simulated, "N",
                 "All agents share N goals (default: each request has its own)", 1, 4096},
      GameOption{"range", number(&Game::range), unless_simulated, "CELLS",
                 "The farthest that a goal is, in a straight line (default: anywhere)", 1, 1e6},
      GameOption{
          "seconds", number(&Game::seconds), unless_simulated, "S",
          "Play this much of the game, however long it takes (default: about 1,000 requests)", 0.01,
          3600},
      GameOption{"seed", whole(&Game::seed), always, "K",
                 "One seed gives one stream of requests and edits (default: 1)"},
      GameOption{"wait_ms", number(&Game::wait_ms), always, "MS",
                 "The longest wait for 99% of the paths (default: 100)", 1e-6, 1e7},
      GameOption{"memory_mb", number(&Game::memory_mb), always, "MB",
                 "The most memory that the pathfinder may hold (default: any)", 0, 1e9},
      GameOption{"load_ms", number(&Game::load_ms), always, "MS",
                 "The longest that it may take to set up for the level (default: 3000)", 0, 1e9},
      GameOption{"max_excess", number(&Game::max_excess), always, "PERCENT",
                 "How much more than the best paths its own may cost, on average (default: 5)", 0,
                 1e9},
  };
  return table;
}

void check_game(const Game& game, bool is_simulated) {
  if (!game.frame_ms) throw InputError("give --frame-ms, the time that each frame has for paths");
  if (!game.agents && !is_simulated)
    throw InputError("give --agents, the number of agents that ask for paths");
  for (const GameOption& option : game_option_table()) {
    if (!option.access.is_set(game)) continue;
    if (is_simulated && !option.has(in_simulations)) {
      throw InputError(fmt::format("{} does not go with a simulation, whose own settings decide it",
                                   option.flag()));
    }
    if (option.access.kind != ValueKind::number) continue;
    const double value = std::get<double>(option.access.get(game));
    if (std::isnan(value) || value < option.least || value > option.most) {
      throw InputError(fmt::format("{} takes a number from {:.10g} to {:.10g}, not {}",
                                   option.flag(), option.least, option.most, value));
    }
  }
}

double frames_a_second(const Game& game) {
  return game.fps.value_or(std::min(60.0, 1000 / game.frame_ms.value()));
}

Bounds bounds_of(const Game& game, double fps) {
  const double period_ms = 1000 / fps;
  const double frame_ms = game.frame_ms.value();
  if (frame_ms > period_ms * (1 + 1e-9)) {
    throw InputError(
        fmt::format("--frame-ms {} is longer than a whole frame, which takes {:.4g} ms "
                    "at {:.4g} frames a second",
                    frame_ms, period_ms, fps));
  }
  return {.frame_ms = frame_ms,
          .wait_ms = game.wait_ms.value_or(std::max(100.0, 3 * period_ms)),
          .memory_mb = game.memory_mb,
          .load_ms = game.load_ms.value_or(usual_load_ms),
          .max_excess = game.max_excess.value_or(5)};
}

}  // namespace navbench::detail::advice
