#include "navbench/sim/game_tables.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "navbench/core/text.hpp"
#include "navbench/report/comparison_report.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/fitting.hpp"
#include "navbench/sim/game_columns.hpp"
#include "navbench/sim/outcome.hpp"

namespace navbench::detail::sim {
namespace {

constexpr std::size_t page_width = ComparisonLayout::width;

Table rows_of(const GameRuns& game, const GameColumns& columns) {
  Table table;
  for (const std::string& title : game.titles) table.columns.push_back({title});
  for (const GameColumn& column : columns) table.columns.push_back({column.title, true});
  for (const GameRuns::Row& row : game.rows) {
    auto& cells = table.rows.emplace_back(row.labels);
    for (const GameColumn& column : columns) cells.push_back(column.text(row.run));
  }
  return table;
}

GameColumns columns_that_fit(const GameRuns& game) {
  GameColumns columns = main_columns(game);
  while (width_of(rows_of(game, columns)) > page_width) {
    const auto last = std::ranges::max_element(columns, {}, &GameColumn::spare);
    if (last->spare == 0) break;
    columns.erase(last);
  }
  return columns;
}

Table times_of(const PlayFigures& run) {
  Table table{{{printed_width(run.algo) < page_width / 2 ? run.algo : ""},
               {"mean", true},
               {"p99", true},
               {"worst", true}}};
  const auto add = [&](const char* title, const std::string& name, auto show) {
    table.rows.push_back(
        {title, show(run[name + ".mean"]), show(run[name + ".p99"]), show(run[name + ".worst"])});
  };
  table.rows.push_back({"time on paths a tick", shown_ns(run.tick_ns("mean")),
                        shown_ns(run.tick_ns("p99")), shown_ns(run.tick_ns("worst"))});
  add("  search", "search_ns", shown_ns);
  if (run["smooth_ns.worst"] > 0) add("  smoothing", "smooth_ns", shown_ns);
  if (run["booking_ns.worst"] > 0) add("  reserving cells", "booking_ns", shown_ns);
  if (run.find("edits") != 0) add("  index updates", "update_ns", shown_ns);
  add("all else a tick", "other_ns", shown_ns);
  add("wait for a path, in game time", "wait_s", shown_seconds);
  return table;
}

Lines counts_of(const PlayFigures& run) {
  Lines work{counted(run["path_requests"], "path request")};
  if (run["failed_requests"] > 0)
    work.back() += fmt::format(" ({} failed)", grouped(std::llround(run["failed_requests"])));
  if (run.find("expanded")) work.push_back(counted(run["expanded"], "expansion"));
  if (run.find("setup_ns")) {
    work.push_back(shown_ns(run["setup_ns"]) + " of set-up");
    work.push_back(memory(std::llround(run["index_bytes"])) + " for the graph and the index");
  }
  Lines play{counted(run["arrivals"], "arrival")};
  if (run["catches"] > 0) play.push_back(counted(run["catches"], "target") + " caught");
  if (run["towers"] > 0) play.push_back(counted(run["towers"], "tower") + " built");
  play.push_back(counted(run["wall_collisions"], "wall collision"));
  play.push_back(counted(run["agent_collisions"], "agent collision"));
  if (run["stuck"] > 0) play.push_back(counted(run["stuck"], "agent") + " stuck");
  if (run["waiting"] > 0)
    play.push_back(counted(run["waiting"], "agent") + " still waiting to enter");
  return {fmt::format("Work: {}.", fmt::join(work, ", ")),
          fmt::format("Play: {}.", fmt::join(play, ", "))};
}

/// One run's figures stand below each other. Several runs take as many tables as their width needs.
void add_details(const GameRuns& game, Document& document) {
  for (const auto& [topic, columns] : detailed_columns(game)) {
    if (game.rows.size() > 1) {
      document.emplace_back(
          Lines{static_cast<char>(std::toupper(topic[0])) + topic.substr(1) + ":"});
      add_fitted(document, rows_of(game, columns), page_width, game.titles.size());
      continue;
    }
    const PlayFigures& run = game.rows.front().run;
    Table table{{{topic}, {"", true}}};
    for (const GameColumn& column : columns) table.rows.push_back({column.title, column.text(run)});
    document.emplace_back(std::move(table));
  }
}

}  // namespace

std::string game_tables(const GameRuns& game, Format format, const TableWishes& wishes) {
  Lines heading = game.heading;
  heading.insert(heading.end(), game.legend.begin(), game.legend.end());
  const std::size_t width = format == Format::table ? page_width : 0;
  Document document;
  add_fitted(document, heading, width);
  Lines notes;
  if (game.rows.size() == 1) {
    document.emplace_back(times_of(game.rows.front().run));
    notes = counts_of(game.rows.front().run);
  } else {
    const GameColumns columns = columns_that_fit(game);
    document.emplace_back(rows_of(game, columns));
    notes = {key_to(columns)};
  }
  if (!wishes.details && !wishes.how_to_ask.empty() && format == Format::table)
    notes.push_back(wishes.how_to_ask);
  std::ranges::move(describe_caveats(game), std::back_inserter(notes));
  add_fitted(document, notes, width);
  if (wishes.details) add_details(game, document);
  add_fitted(document, Lines{fmt::to_string(fmt::join(describe_outcome(game), " "))}, width);
  return lay_out(document, format);
}

}  // namespace navbench::detail::sim
