#include "navbench/sim/saved_games.hpp"

#include <fmt/format.h>

#include "navbench/core/text.hpp"
#include "navbench/results/json_text.hpp"
#include "navbench/sim/game_columns.hpp"
#include "navbench/sim/outcome.hpp"
#include "navbench/support/text_reader.hpp"

namespace navbench::detail::sim {
namespace {

Json row_json(const GameRuns::Row& row, const GameColumns& columns) {
  const PlayFigures& run = row.run;
  Json cells = Json::array();
  for (const GameColumn& column : columns)
    cells.push_back({{"value", or_null(column.value(run))}, {"text", column.text(run)}});
  Json figures = Json::object();
  for (const char* name : {"search_ns.mean", "smooth_ns.mean", "booking_ns.mean", "update_ns.mean",
                           "wait_s.mean", "wait_s.p99", "wait_s.worst", "wrong"}) {
    figures[name] = run[name];
  }
  return {{"name", row.name},   {"labels", row.labels},        {"cells", cells},
          {"figures", figures}, {"fault", or_null(run.fault)}, {"cpu", run.cpu},
          {"date", run.date}};
}

}  // namespace

void ReportInputs::add(const std::filesystem::path& path, const Limits& limits) {
  add(as_text(read_input(path, {".json"}, limits, &Limits::results_bytes)));
}

void ReportInputs::add(const InputFile& file) {
  if (holds_simulations(file.bytes)) {
    const std::size_t source = runs_.size();
    for (PlayFigures& run : read_play_figures(file.bytes, file.name))
      runs_.emplace_back(std::move(run)).source = source;
    return;
  }
  Results results = results_from_json(file.bytes, file.name);
  if (results_) {
    throw InputError(file.name,
                     fmt::format("a report takes one file of benchmark results, and {} is one too: "
                                 "join them first with navbench merge",
                                 printable(results_file_)));
  }
  results_ = std::move(results);
  results_file_ = file.name;
}

void ReportInputs::choose(const TableOptions& options) {
  if (results_) {
    options.check_names(*results_);
  } else if (options.is_one_table() || !options.baseline.empty()) {
    throw InputError(
        "--baseline, --columns, --by and --paired are for benchmark results: simulations take "
        "--algo, --label and --details");
  } else {
    std::vector<std::string> algos;
    for (const PlayFigures& run : runs_) {
      if (std::ranges::count(algos, run.algo) == 0) algos.push_back(run.algo);
    }
    options.check_names(algos);
  }
  std::erase_if(runs_, [&](const PlayFigures& run) { return !options.shows_algo(run.algo); });
  for (PlayFigures& run : runs_) run.algo = options.label_of(run.algo);
}

std::vector<GameRuns> ReportInputs::games() const {
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  std::vector<std::vector<PlayFigures>> parts;
  for (const PlayFigures& run : runs_) {
    const auto [place, is_new] = places.emplace(std::pair(run.title, run.map), parts.size());
    if (is_new) parts.emplace_back();
    parts[place->second].push_back(run);
  }
  return {parts.begin(), parts.end()};
}

std::string digest_of_games(const std::vector<GameRuns>& games) {
  Json all = Json::array();
  for (const GameRuns& game : games) {
    const GameColumns columns = main_columns(game);
    Json titles = Json::array();
    for (const GameColumn& column : columns) titles.push_back(column.title);
    Json rows = Json::array();
    for (const GameRuns::Row& row : game.rows) rows.push_back(row_json(row, columns));
    all.push_back({{"title", game.rows.front().run.title},
                   {"heading", game.heading},
                   {"legend", game.legend},
                   {"outcome", describe_outcome(game)},
                   {"caveats", describe_caveats(game)},
                   {"key", key_to(columns)},
                   {"labels", game.titles},
                   {"columns", titles},
                   {"rows", rows}});
  }
  return dumped(all);
}

}  // namespace navbench::detail::sim
