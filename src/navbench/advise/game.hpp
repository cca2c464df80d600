// What a game asks of its pathfinder, and what it can spare. docs/advice.md explains each option.
#pragma once

#include <cstdint>
#include <optional>

#include "navbench/core/option.hpp"

namespace navbench::detail::advice {

/// As the user gave it.
struct Game {
  static constexpr std::uint64_t max_agents = 1'000'000;

  std::optional<std::uint64_t> agents{};
  std::optional<double> frame_ms{};
  std::optional<double> fps{};
  std::optional<double> ask_every{};
  std::optional<double> edit_every{};
  std::optional<std::uint64_t> goals{};
  std::optional<double> range{};
  std::optional<double> seconds{};
  std::optional<std::uint64_t> seed{};
  std::optional<double> wait_ms{};
  std::optional<double> memory_mb{};
  std::optional<double> load_ms{};
  std::optional<double> max_excess{};
};

const OptionTable<Game>& game_option_table();

/// Throws InputError for an option that is missing or out of range, or that a simulation decides.
void check_game(const Game& game, bool is_simulated);

/// 60, or fewer if the budget is longer than a sixtieth of a second.
double frames_a_second(const Game& game);

/// What a search must keep to.
struct Bounds {
  double frame_ms = 0;
  double wait_ms = 0;
  std::optional<double> memory_mb{};
  double load_ms = 0;
  /// In percent.
  double max_excess = 0;

  /// No slice begins after this long. The rest of the budget is for the last slice to end in.
  double tick_ms() const { return 0.75 * frame_ms; }
};

/// The default `load_ms`.
inline constexpr double usual_load_ms = 3000;

/// Throws InputError if the budget is longer than a frame.
Bounds bounds_of(const Game& game, double fps);

}  // namespace navbench::detail::advice
