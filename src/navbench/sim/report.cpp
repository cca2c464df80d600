#include "navbench/sim/report.hpp"

#include <fmt/format.h>

#include <numeric>

#include "navbench/core/text.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/results/context.hpp"
#include "navbench/results/options_json.hpp"
#include "navbench/results/percentile.hpp"

namespace navbench::detail::sim {
namespace {

/// All are 0 if there are no values.
Json spread_of(std::vector<double> values) {
  if (values.empty()) values.push_back(0);
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  return {{"mean", sum / static_cast<double>(values.size())},
          {"p99", percentile(values, 99)},
          {"worst", percentile(values, 100)}};
}

void add_requests(const Play& play, Json& summary) {
  const double seconds = play.scenario.tick_seconds();
  std::array<std::uint64_t, cause_names.size()> asked{};
  std::array<std::uint64_t, cause_names.size()> expanded{};
  std::vector<double> waits;
  std::vector<double> delays;
  std::uint64_t failed = 0;
  for (const Request& request : play.record.requests) {
    ++asked[static_cast<std::size_t>(request.cause)];
    expanded[static_cast<std::size_t>(request.cause)] += request.expanded;
    waits.push_back(request.waited * seconds);
    if (request.delay) delays.push_back(*request.delay * seconds);
    failed += request.status != Status::found && request.status != Status::cancelled ? 1 : 0;
  }
  summary["failed_requests"] = failed;
  for (std::size_t cause = 0; cause < cause_names.size(); ++cause) {
    summary["requests_by_cause"][cause_names[cause]] = asked[cause];
    summary["expanded_by_cause"][cause_names[cause]] =
        play.record.counts_expansions ? Json(expanded[cause]) : Json();
  }
  summary["wait_s"] = spread_of(waits);
  summary["delay_s"] = spread_of(delays);
}

void add_times(const Play& play, Json& summary) {
  const std::vector<Load>& ticks = play.record.ticks;
  const auto add = [&](const char* name, auto field) {
    std::vector<double> times;
    times.reserve(ticks.size());
    for (const Load& load : ticks) times.push_back(static_cast<double>(std::invoke(field, load)));
    summary[name] = spread_of(std::move(times));
  };
  add("search_ns", &Load::search_ns);
  add("update_ns", &Load::update_ns);
  add("other_ns", &Load::other_ns);
  add("smooth_ns", &Load::smooth_ns);
  add("booking_ns", &Load::booking_ns);
  add("pathfinding_ns", &Load::pathfinding_ns);
  const auto over = std::ranges::count_if(
      ticks, [&](const Load& load) { return is_over_budget(load, play.scenario); });
  summary["ticks_over_budget"] = play.scenario.search.budget_ms ? Json(over) : Json();
}

Json summary_of(const Play& play) {
  const Record& record = play.record;
  Json summary{
      {"ticks", record.ticks.size()},
      {"agents", record.groups.size()},
      {"moving_agents", record.movers},
      {"agent_ticks", record.mover_ticks},
      {"path_requests", record.requests.size()},
      {"expanded", record.counts_expansions ? Json(record.total(&Load::expanded)) : Json()},
      {"wall_collisions", record.total(&Load::wall_collisions)},
      {"agent_collisions", record.total(&Load::agent_collisions)},
      {"arrivals", record.arrivals},
      {"catches", record.catches},
      {"towers", record.towers},
      {"towers_refused", record.towers_refused},
      {"towers_sold", record.towers_sold},
      {"stuck", record.stuck},
      {"in_walls", record.in_walls},
      {"wrong", record.wrong}};
  add_requests(play, summary);
  for (std::size_t state = 0; state < state_names.size(); ++state) {
    summary["state_s"][state_names[state]] =
        static_cast<double>(record.time_in_state[state]) / play.scenario.tick_rate;
  }
  add_times(play, summary);
  summary["booking_expanded"] = record.total(&Load::booking_expanded);
  summary["edits"] = record.edits.size();
  summary["setup_ns"] = record.setup_ns;
  summary["index_bytes"] = record.index_bytes;
  summary["entry_wait_s"] = static_cast<double>(record.entry_wait_ticks) / play.scenario.tick_rate;
  summary["waiting"] = record.waiting;
  return summary;
}

/// Booked paths are not smoothed.
Rules rules_of(const Scenario& scenario) {
  Rules rules = scenario.rules();
  if (!scenario.search.reservations) rules.smoothing = scenario.search.rules.smoothing;
  return rules;
}

Json run_of(const Play& play) {
  const Scenario& scenario = play.scenario;
  Json settings = Json::object();
  for (const auto& [key, value] : play.settings) settings[key] = value;
  Json groups = Json::array();
  for (const Group& group : scenario.groups) {
    groups.push_back({{"name", group.name},
                      {"role", to_string(group.role)},
                      {"radius", scenario.rules_of(group).radius}});
  }
  return {{"title", scenario.title},
          {"map", scenario.map_file.filename().string()},
          {"map_hash", scenario.world.hash()},
          {"costs", scenario.terrain().to_string()},
          {"algo", scenario.algo.typed},
          {"seed", scenario.seed},
          {"tick_rate", scenario.tick_rate},
          {"budget", or_null(scenario.search.budget)},
          {"reservations", scenario.search.reservations},
          {"settings", settings},
          {"groups", groups},
          {"fault", or_null(play.record.first_fault)},
          {"fallback", or_null(play.record.fallback)},
          {"summary", summary_of(play)},
          {"budget_ms", or_null(scenario.search.budget_ms)},
          {"repeats", repeats(scenario)},
          {"rules", options_to_json(rule_table(), rules_of(scenario))}};
}

std::string as_json(std::span<const Play> plays) {
  Json runs = Json::array();
  for (const Play& play : plays) runs.push_back(run_of(play));
  const Json all{{"schema", 1},
                 {"context", context_json(current_context(1))},
                 {"summary", runs.front()["summary"]},
                 {"runs", runs}};
  return dumped(all, 2) + "\n";
}

}  // namespace

bool repeats(const Scenario& scenario) {
  return !scenario.search.budget_ms && !scenario.search.rules.budget.timeout_ms;
}

bool is_over_budget(const Load& load, const Scenario& scenario) {
  const auto budget_ms = scenario.search.budget_ms;
  return budget_ms && static_cast<double>(load.pathfinding_ns()) > 1e6 * *budget_ms;
}

std::string render(std::span<const Play> plays, Format format, const TableWishes& wishes) {
  std::string json = as_json(plays);
  if (format == Format::json) return json;
  std::vector<PlayFigures> runs = read_play_figures(json, "");
  if (format == Format::csv) return figures_as_csv(runs);
  return game_tables(GameRuns(std::move(runs)), format, wishes);
}

std::vector<std::string> describe_faults(std::span<const Play> plays) {
  std::vector<std::string> lines;
  for (const auto& [scenario, settings, record] : plays) {
    if (record.wrong == 0) continue;
    lines.push_back(printable(fmt::format("{} got {} wrong, first {}", scenario.algo.typed,
                                          grouped(record.wrong), record.first_fault)));
  }
  return lines;
}

}  // namespace navbench::detail::sim
