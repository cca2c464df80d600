#include "navbench/sim/play_figures.hpp"

#include "navbench/report/document.hpp"
#include "navbench/results/options_json.hpp"

namespace navbench::detail::sim {
namespace {

using Event = Json::parse_event_t;

PlayFigures::Figure read_figure(std::string name, const JsonNode& parent, const std::string& key,
                                const Json& value) {
  constexpr double largest = 0x1p63;
  if (value.is_null()) return {std::move(name), std::nullopt, ""};
  const JsonNode node = parent[key.c_str()];
  const auto number = node.as<double>();
  if (std::abs(number) >= largest || (number < 0 && !name.starts_with("delay_s")))
    node.refuse("is out of range");
  return {std::move(name), number, value.dump()};
}

/// `ordered` is the same JSON as `node`, with its fields in the file's order.
void read_summary(const JsonNode& node, const Json& ordered, PlayFigures& run) {
  for (const char* needed : {"ticks", "agents", "path_requests", "wrong", "stuck"})
    node[needed].as<std::uint64_t>();
  for (const char* needed : {"search_ns", "update_ns", "wait_s"}) {
    const JsonNode spread = node[needed];
    for (const char* part : {"mean", "p99", "worst"}) spread[part].as<double>();
  }
  for (const auto& [key, value] : ordered.items()) {
    if (!value.is_object()) {
      run.summary.push_back(read_figure(key, node, key, value));
      continue;
    }
    const JsonNode parts = node[key.c_str()];
    for (const auto& [part, figure] : value.items())
      run.summary.push_back(read_figure(fmt::format("{}.{}", key, part), parts, part, figure));
  }
}

PlayFigures read_run(const JsonNode& node, const Json& ordered) {
  PlayFigures run;
  node["title"].into(run.title);
  node["map"].into(run.map);
  node["algo"].into(run.algo);
  node["seed"].into(run.seed);
  node["tick_rate"].into(run.tick_rate);
  node.read("budget", run.budget);
  node.read("budget_ms", run.budget_ms);
  node.read("repeats", run.repeats);
  node.read("reservations", run.reservations);
  node.read("fault", run.fault);
  node.read("fallback", run.fallback);
  if (const auto rules = node.find("rules")) run.rules = options_from_json(rule_table(), *rules);
  const JsonNode groups = node["groups"];
  for (std::size_t i = 0; run.rules && i < groups.size(); ++i) {
    const JsonNode group = groups.item(i);
    double radius = 0;
    group.read("radius", radius);
    if (radius > run.rules->radius)
      run.wider_groups.emplace_back(group["name"].as<std::string>(), radius);
  }
  std::map<std::string, std::string> settings;
  node["settings"].into(settings);
  for (const auto& item : ordered.at("settings").items())
    run.settings.push_back({item.key(), settings.at(item.key())});
  const JsonNode summary = node["summary"];
  read_summary(summary, ordered.at("summary"), run);
  return run;
}

std::vector<PlayFigures> read_runs(std::string_view text) {
  static constexpr int deepest = 16;
  const Json ordered = Json::parse(text, [](int depth, Event /*event*/, const Json& /*parsed*/) {
    if (depth > deepest) throw InputError(fmt::format("the JSON is nested over {} deep", deepest));
    return true;
  });
  const JsonNode::Json json(ordered);
  const JsonNode root(json);
  if (const int schema = root["schema"].as<int>(); schema != 1) {
    throw InputError(
        fmt::format("this simulation has schema {}, but this navbench reads 1", schema));
  }
  const JsonNode context = root["context"];
  const JsonNode list = root["runs"];
  if (list.size() == 0) list.refuse("is empty");
  std::vector<PlayFigures> runs(list.size());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    runs[i] = read_run(list.item(i), ordered.at("runs").at(i));
    context.read("cpu", runs[i].cpu);
    context.read("date", runs[i].date);
  }
  return runs;
}

struct CsvCell {
  std::string title;
  std::string text;
  bool is_number;
};

std::vector<CsvCell> cells_of(const PlayFigures& run) {
  std::vector<CsvCell> cells{{"title", run.title, false},
                             {"map", run.map, false},
                             {"algo", run.algo, false},
                             {"seed", std::to_string(run.seed), true}};
  for (const auto& [key, value] : run.settings) cells.push_back({"set." + key, value, false});
  for (const auto& [name, value, text] : run.summary) cells.push_back({name, text, true});
  cells.insert(
      cells.end(),
      {{"budget", run.budget ? std::to_string(*run.budget) : "", true},
       {"budget_ms", run.budget_ms ? fmt::to_string(*run.budget_ms) : "", true},
       {"repeats", fmt::to_string(run.repeats), false},
       {"reservations", fmt::to_string(run.reservations), false},
       {"rules", run.rules ? dumped(options_to_json(rule_table(), *run.rules)) : "", false}});
  return cells;
}

}  // namespace

std::optional<double> PlayFigures::find(std::string_view name) const {
  const auto found = std::ranges::find(summary, name, &Figure::name);
  return found == summary.end() ? std::nullopt : found->value;
}

double PlayFigures::tick_ns(const std::string& part) const {
  if (has_times_apart()) return (*this)["pathfinding_ns." + part];
  return (*this)["search_ns." + part] + (part == "mean" ? (*this)["update_ns.mean"] : 0);
}

bool holds_simulations(std::string_view json) {
  struct Answer : std::exception {
    explicit Answer(bool verdict) : holds(verdict) {}
    bool holds;
  };
  constexpr int run_field = 3;
  bool in_runs = false;
  const auto look = [&in_runs](int depth, Event event, const Json& parsed) {
    if (event == Event::key && depth == 1) in_runs = parsed == "runs";
    if (event == Event::key && depth == run_field && in_runs) {
      if (parsed == "tick_rate") throw Answer(true);
      if (parsed == "queries") throw Answer(false);
    }
    return depth < run_field;
  };
  try {
    std::ignore = Json::parse(json, look, /*allow_exceptions=*/false);
  } catch (const Answer& answer) {
    return answer.holds;
  }
  return false;
}

std::vector<PlayFigures> read_play_figures(std::string_view json, const std::string& file) {
  try {
    return read_runs(json);
  } catch (const Json::exception& error) {
    // The reader of results describes JSON that is not well formed, with its line.
    results_from_json(json, file);
    throw InputError(file, printable(error.what()));
  } catch (const InputError& error) {
    throw InputError(file, error.cause());
  }
}

std::string figures_as_csv(const std::vector<PlayFigures>& runs) {
  Table table;
  std::map<std::string, std::size_t> places;
  for (const PlayFigures& run : runs) {
    auto& row = table.rows.emplace_back();
    for (auto& [title, text, is_number] : cells_of(run)) {
      const auto [place, is_new] = places.emplace(title, places.size());
      if (is_new) table.columns.push_back({title, is_number});
      if (table.columns[place->second].is_number != is_number) continue;
      row.resize(places.size());
      row[place->second] = std::move(text);
    }
  }
  for (auto& row : table.rows) row.resize(places.size());
  return to_csv(table);
}

}  // namespace navbench::detail::sim
