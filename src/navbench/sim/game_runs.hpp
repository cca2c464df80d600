// The runs of one game side by side: what they have in common, and what tells them apart.
#pragma once

#include <algorithm>

#include "navbench/report/document.hpp"
#include "navbench/sim/play_figures.hpp"

namespace navbench::detail::sim {

struct GameRuns {
  struct Row {
    PlayFigures run;
    /// One for each of `titles`.
    std::vector<std::string> labels{};
    /// What a sentence or a chart calls it.
    std::string name{};
    /// Rows that were played under the same settings and conditions have the same number.
    std::size_t variant = 0;
  };

  /// There is at least one run.
  explicit GameRuns(std::vector<PlayFigures> runs);

  /// The game, and then what all its runs were played under.
  Lines heading;
  /// Explains the labels that are only numbers, or are cut short.
  Lines legend;
  /// Of the columns that tell the rows apart.
  std::vector<std::string> titles;
  /// By variant, and then with the least time on paths first.
  std::vector<Row> rows;

  template <class Test>
  bool any(Test test) const {
    return std::ranges::any_of(rows, test, &Row::run);
  }
};

/// "1 agent", "1,200 agents".
std::string counted(double count, std::string_view noun);

/// In characters, as a table prints it.
std::size_t printed_width(std::string_view text);

}  // namespace navbench::detail::sim
