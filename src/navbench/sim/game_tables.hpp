// The runs of a game, for people: a summary of one, or a row for each of several.
#pragma once

#include "navbench/sim/game_runs.hpp"

namespace navbench::detail::sim {

struct TableWishes {
  /// Adds every figure that the first table leaves out.
  bool details = false;
  /// The sentence that says how to ask for those.
  std::string how_to_ask{};
};

/// As a table within 110 columns, or as Markdown or LaTeX.
std::string game_tables(const GameRuns& game, Format format, const TableWishes& wishes);

}  // namespace navbench::detail::sim
