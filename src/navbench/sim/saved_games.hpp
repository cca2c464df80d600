// What a report is made from: saved simulations, a benchmark's results, or both.
#pragma once

#include <filesystem>

#include "navbench/report/table_options.hpp"
#include "navbench/sim/game_runs.hpp"
#include "navbench/support/input_file.hpp"

namespace navbench::detail::sim {

class ReportInputs {
 public:
  /// These throw InputError for a file that is neither kind, or is a second file of results.
  void add(const std::filesystem::path& path, const Limits& limits);
  void add(const InputFile& file);

  /// Applies the rows and labels that are asked for to the simulations. Throws InputError for an
  /// unknown name, and for what only a benchmark's results can show if there are none.
  void choose(const TableOptions& options);

  const std::optional<Results>& results() const { return results_; }
  const std::string& results_file() const { return results_file_; }
  const std::vector<PlayFigures>& runs() const { return runs_; }
  /// The runs that have one title and one map are one game, whichever file they came from.
  std::vector<GameRuns> games() const;

 private:
  std::optional<Results> results_;
  std::string results_file_;
  std::vector<PlayFigures> runs_;
};

/// JSON for the HTML report: each game's words, table and the figures of its charts.
std::string digest_of_games(const std::vector<GameRuns>& games);

}  // namespace navbench::detail::sim
