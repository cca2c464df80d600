#include "navbench/sim/report.hpp"

#include <fmt/format.h>

#include <numeric>

#include "navbench/core/text.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/results/context.hpp"
#include "navbench/results/json_text.hpp"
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
  for (const auto& [name, field] : {std::pair{"search_ns", &Load::search_ns},
                                    {"update_ns", &Load::update_ns},
                                    {"other_ns", &Load::other_ns}}) {
    std::vector<double> times;
    times.reserve(record.ticks.size());
    for (const Load& load : record.ticks) times.push_back(static_cast<double>(load.*field));
    summary[name] = spread_of(times);
  }
  return summary;
}

Json run_of(const Play& play) {
  const Scenario& scenario = play.scenario;
  Json settings = Json::object();
  for (const auto& [key, value] : play.settings) settings[key] = value;
  Json groups = Json::array();
  for (const Group& group : scenario.groups) {
    groups.push_back({{"name", group.name}, {"role", to_string(group.role)}});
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
          {"summary", summary_of(play)}};
}

std::string as_json(const Json& runs) {
  const Json all{{"schema", 1},
                 {"context", context_json(current_context(1))},
                 {"summary", runs.front()["summary"]},
                 {"runs", runs}};
  return dumped(all, 2) + "\n";
}

/// One row a play.
std::string as_csv(const Json& runs) {
  Table table;
  for (const Json& run : runs) {
    auto& row = table.rows.emplace_back();
    const auto add = [&](const std::string& title, const Json& value) {
      if (table.rows.size() == 1) table.columns.push_back({title, value.is_number()});
      const std::string figure = value.is_null() ? "" : value.dump();
      row.push_back(value.is_string() ? value.get<std::string>() : figure);
    };
    for (const char* key : {"title", "map", "algo", "seed"}) add(key, run[key]);
    for (const auto& [key, value] : run["settings"].items()) add("set." + key, value);
    for (const auto& [key, value] : run["summary"].items()) {
      if (!value.is_object()) {
        add(key, value);
        continue;
      }
      for (const auto& [part, figure] : value.items()) add(fmt::format("{}.{}", key, part), figure);
    }
  }
  return to_csv(table);
}

bool has_varied_settings(const Json& runs) {
  return std::ranges::any_of(
      runs, [&](const Json& run) { return run["settings"] != runs.front()["settings"]; });
}

/// One column a play.
class Figures {
 public:
  explicit Figures(const Json& runs) : runs_(&runs) {}

  void begin(const std::string& title) {
    Table table{{{title}}};
    const bool is_varied = has_varied_settings(*runs_);
    for (std::size_t i = 0; i < runs_->size(); ++i) {
      const std::string algo = (*runs_)[i]["algo"];
      table.columns.push_back({is_varied ? fmt::format("{} ({})", algo, i + 1) : algo, true});
    }
    tables.push_back(std::move(table));
  }

  /// `path` leads into each summary. Unless `always`, a row of zeros is left out.
  void row(const std::string& title, const std::string& path,
           const std::function<std::string(double)>& show, bool always = true) {
    std::vector<std::string> cells{title};
    for (const Json& run : *runs_) {
      const Json& value = run["summary"][Json::json_pointer("/" + path)];
      always = always || (!value.is_null() && value != 0);
      cells.push_back(value.is_null() ? no_figure : show(value.get<double>()));
    }
    if (always) tables.back().rows.push_back(std::move(cells));
  }

  std::vector<Table> tables;

 private:
  const Json* runs_;
};

Lines heading_of(const Json& runs) {
  const Json& first = runs.front();
  Lines lines{
      fmt::format("{}, on {}", first["title"].get<std::string>(), first["map"].get<std::string>())};
  if (std::ranges::all_of(runs, [&](const Json& run) { return run["seed"] == first["seed"]; })) {
    lines.front() += ", with seed " + first["seed"].dump();
  }
  const bool is_varied = has_varied_settings(runs);
  for (std::size_t i = 0; i < (is_varied ? runs.size() : 1); ++i) {
    std::string line = is_varied ? fmt::format("({})", i + 1) : "With";
    for (const auto& [key, value] : runs[i]["settings"].items()) {
      line += fmt::format(" {}={}", key, value.get<std::string>());
    }
    if (!runs[i]["settings"].empty()) lines.push_back(line);
  }
  return lines;
}

Document as_document(const Json& runs) {
  const auto count = [](double value) { return grouped(static_cast<std::uint64_t>(value)); };
  const auto seconds = [](double value) { return value == 0 ? "0" : duration(value * 1e9); };
  Figures figures(runs);
  const auto spread = [&](const char* title, const char* key, const auto& show, bool always) {
    for (const char* part : {"mean", "p99", "worst"}) {
      figures.row(fmt::format("{}, {}", title, part), fmt::format("{}/{}", key, part), show,
                  always);
    }
  };
  figures.begin("cost");
  figures.row("path requests", "path_requests", count);
  figures.row("that failed", "failed_requests", count, false);
  figures.row("wrong answers", "wrong", count);
  figures.row("expanded", "expanded", count);
  spread("search time a tick", "search_ns", duration, true);
  figures.row("index updates a tick, mean", "update_ns/mean", duration);
  figures.row("index updates a tick, worst", "update_ns/worst", duration);
  figures.row("all else a tick, mean", "other_ns/mean", duration);
  spread("wait for a path", "wait_s", seconds, true);
  figures.row("delay by bookings, mean", "delay_s/mean", seconds, false);

  figures.begin("play");
  figures.row("ticks", "ticks", count);
  figures.row("agents", "agents", count);
  figures.row("wall collisions", "wall_collisions", count);
  figures.row("agent collisions", "agent_collisions", count);
  figures.row("arrivals", "arrivals", count);
  figures.row("targets caught", "catches", count, false);
  figures.row("towers built", "towers", count, false);
  figures.row("towers refused", "towers_refused", count, false);
  figures.row("towers sold", "towers_sold", count, false);
  figures.row("stuck at the end", "stuck", count);
  figures.row("in a wall at the end", "in_walls", count, false);

  for (const auto& [title, key] : {std::pair{"requests by cause", "requests_by_cause"},
                                   {"expanded by cause", "expanded_by_cause"}}) {
    figures.begin(title);
    for (const char* cause : cause_names) {
      figures.row(cause, fmt::format("{}/{}", key, cause), count, false);
    }
  }
  figures.begin("agent-seconds by state");
  for (const char* state : state_names) {
    figures.row(state, fmt::format("state_s/{}", state), rounded, false);
  }

  Document document{heading_of(runs)};
  for (Table& table : figures.tables) {
    if (!table.rows.empty()) document.emplace_back(std::move(table));
  }
  for (const Json& run : runs) {
    if (run["fallback"].is_null()) continue;
    document.emplace_back(Lines{fmt::format("{} fell back: {}.", run["algo"].get<std::string>(),
                                            run["fallback"].get<std::string>())});
  }
  return document;
}

}  // namespace

std::string render(std::span<const Play> plays, Format format) {
  Json runs = Json::array();
  for (const Play& play : plays) runs.push_back(run_of(play));
  if (format == Format::json) return as_json(runs);
  return format == Format::csv ? as_csv(runs) : lay_out(as_document(runs), format);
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
