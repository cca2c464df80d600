#include "navbench/sim/game_columns.hpp"

#include <fmt/format.h>

#include <cmath>

#include "navbench/core/text.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/sim/record.hpp"

namespace navbench::detail::sim {
namespace {

using Show = std::string (*)(double);

std::string whole(double count) { return grouped(std::llround(count)); }
std::string bytes(double size) { return memory(std::llround(size)); }

/// Collects the columns that have something to show.
class ColumnPicker {
 public:
  explicit ColumnPicker(const GameRuns& game) : game_(&game) {}

  void add(std::string title, const std::string& name, Show show, int spare = 0) {
    if (!game_->any([&](const auto& run) { return run.find(name).has_value(); })) return;
    columns.push_back(
        {std::move(title), [name](const auto& run) { return run.find(name); }, show, spare});
  }
  void add_unless_zero(std::string title, const std::string& name, Show show, int spare = 0) {
    if (game_->any([&](const auto& run) { return run[name] > 0; }))
      add(std::move(title), name, show, spare);
  }
  void add_spread(const char* title, const char* name, Show show) {
    if (!game_->any([&](const auto& run) { return run[fmt::format("{}.worst", name)] > 0; }))
      return;
    for (const char* part : {"mean", "p99", "worst"})
      add(fmt::format("{} {}", title, part), fmt::format("{}.{}", name, part), show);
  }

  GameColumns columns;

 private:
  const GameRuns* game_;
};

}  // namespace

std::string shown_ns(double ns) { return ns <= 0 ? "0" : duration(ns); }
std::string shown_seconds(double seconds) { return shown_ns(seconds * 1e9); }

std::string GameColumn::text(const PlayFigures& run) const {
  const auto figure = value(run);
  return figure ? show(*figure) : no_figure;
}

GameColumns main_columns(const GameRuns& game) {
  ColumnPicker picker(game);
  for (const auto& [part, spare] : {std::pair{"mean", 0}, {"p99", 2}, {"worst", 5}}) {
    picker.columns.push_back(
        {part, [name = part](const auto& run) { return run.tick_ns(name); }, shown_ns, spare});
  }
  picker.add("search", "search_ns.mean", shown_ns);
  picker.add_unless_zero("smoothing", "smooth_ns.mean", shown_ns);
  picker.add_unless_zero("reserving", "booking_ns.mean", shown_ns, 1);
  if (game.any([](const auto& run) { return run.find("edits") != 0; }))
    picker.add("updates", "update_ns.mean", shown_ns, 1);
  picker.add("over budget", "ticks_over_budget", whole);
  picker.add("wait p99", "wait_s.p99", shown_seconds);
  picker.add_unless_zero("wrong", "wrong", whole);
  picker.add_unless_zero("failed", "failed_requests", whole, 8);
  picker.add_unless_zero("stuck", "stuck", whole, 3);
  picker.add_unless_zero("waiting", "waiting", whole, 3);
  // Settings change collisions, and algorithms change set-up and memory.
  const bool has_variants = game.rows.back().variant > 0;
  const auto collisions = [](const auto& run) {
    return run["wall_collisions"] + run["agent_collisions"];
  };
  picker.columns.push_back({"collisions", collisions, whole, has_variants ? 4 : 9});
  picker.add("arrivals", "arrivals", whole, has_variants ? 6 : 10);
  picker.add("set-up", "setup_ns", shown_ns, 7);
  picker.add("memory", "index_bytes", bytes, 7);
  return std::move(picker.columns);
}

std::string key_to(const GameColumns& columns) {
  const auto has = [&](const char* title) {
    return std::ranges::count(columns, title, &GameColumn::title) > 0;
  };
  const auto among = [&](std::initializer_list<const char*> titles) {
    Lines shown;
    std::ranges::copy_if(titles, std::back_inserter(shown), has);
    return shown;
  };
  const Lines whole_tick = among({"mean", "p99", "worst"});
  const Lines parts = among({"search", "smoothing", "reserving", "updates"});
  return fmt::format(
      "Pathfinding time per tick is under {}. The parts of the mean are under {}. "
      "{}The wait for a path is in game time.",
      listed(whole_tick), listed(parts), has("over budget") ? "Over budget counts ticks. " : "");
}

std::vector<std::pair<std::string, GameColumns>> detailed_columns(const GameRuns& game) {
  std::vector<std::pair<std::string, GameColumns>> topics;
  ColumnPicker picker(game);
  const auto end_topic = [&](const char* title) {
    if (!picker.columns.empty()) topics.emplace_back(title, std::exchange(picker.columns, {}));
  };
  picker.add_spread("paths", "pathfinding_ns", shown_ns);
  picker.add_spread("search", "search_ns", shown_ns);
  end_topic("time a tick");
  picker.add_spread("smoothing", "smooth_ns", shown_ns);
  picker.add_spread("reserving", "booking_ns", shown_ns);
  end_topic("time a tick after searching");
  picker.add_spread("updates", "update_ns", shown_ns);
  picker.add_spread("all else", "other_ns", shown_ns);
  end_topic("other time a tick");

  picker.add("path requests", "path_requests", whole);
  picker.add_unless_zero("failed", "failed_requests", whole);
  picker.add("wrong answers", "wrong", whole);
  picker.add("expanded", "expanded", whole);
  picker.add_unless_zero("expanded to reserve", "booking_expanded", whole);
  picker.add("ticks over budget", "ticks_over_budget", whole);
  picker.add_spread("wait", "wait_s", shown_seconds);
  picker.add_unless_zero("mean reservation delay", "delay_s.mean", shown_seconds);
  picker.add("set-up", "setup_ns", shown_ns);
  picker.add("memory", "index_bytes", bytes);
  end_topic("cost");

  picker.add("ticks", "ticks", whole);
  picker.add("agents", "agents", whole);
  picker.add("wall collisions", "wall_collisions", whole);
  picker.add("agent collisions", "agent_collisions", whole);
  picker.add("arrivals", "arrivals", whole);
  picker.add_unless_zero("targets caught", "catches", whole);
  picker.add_unless_zero("map edits", "edits", whole);
  picker.add_unless_zero("towers built", "towers", whole);
  picker.add_unless_zero("towers refused", "towers_refused", whole);
  picker.add_unless_zero("towers sold", "towers_sold", whole);
  picker.add("stuck at the end", "stuck", whole);
  picker.add_unless_zero("agent-seconds waiting to enter", "entry_wait_s", rounded);
  picker.add_unless_zero("waiting to enter at the end", "waiting", whole);
  picker.add_unless_zero("in a wall at the end", "in_walls", whole);
  end_topic("play");

  for (const auto& [title, name] : {std::pair{"requests by cause", "requests_by_cause"},
                                    {"expanded by cause", "expanded_by_cause"}}) {
    for (const char* cause : cause_names)
      picker.add_unless_zero(cause, fmt::format("{}.{}", name, cause), whole);
    end_topic(title);
  }
  for (const char* state : state_names)
    picker.add_unless_zero(state, fmt::format("state_s.{}", state), rounded);
  end_topic("agent-seconds by state");
  return topics;
}

}  // namespace navbench::detail::sim
