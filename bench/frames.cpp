#include "frames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "data_sets.hpp"
#include "navbench/core/random.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/results/percentile.hpp"
#include "navbench/tasks.hpp"
#include "navbench/towers/benchmark/methods.hpp"

namespace navbench::bench {
namespace {

using detail::duration;

/// Walls across every fourth row, each from the side at which the last left its gap. The last
/// tower of each wall is refused.
std::vector<Cell> serpentine(int side) {
  std::vector<Cell> places;
  for (int y = 2; y < side - 1; y += 4) {
    for (int x = 0; x < side; ++x) places.push_back({y % 8 == 2 ? x : side - 1 - x, y});
  }
  return places;
}

/// Every cell in random order, which leaves only the route.
std::vector<Cell> scattered(int side) {
  std::vector<Cell> places;
  detail::for_each_cell({{}, {side - 1, side - 1}}, [&](Cell cell) { places.push_back(cell); });
  Random random(1);
  for (std::size_t i = places.size() - 1; i > 0; --i)
    std::swap(places[i], places[random.below(i + 1)]);
  places.resize(places.size() / 2);
  return places;
}

/// Ours builds the whole maze. The others, which would take many minutes, check the placements at
/// even intervals along the way, each on the maze as it stood.
bool add_tower_row(detail::Table& table, const std::string& name, const std::vector<Cell>& places,
                   int side) {
  constexpr std::size_t samples = 100;
  const std::vector<Cell> route{{0, 0}, {side - 1, side - 1}};
  const World field = Grid(side, side, std::string(Extent{side, side}.cells(), '.'));
  const auto methods = detail::tower_methods();
  const auto ours =
      detail::compare_tower_methods(field, name, {}, {route, {1, 1}, places}, {methods.front()});
  std::vector<double> means(methods.size());
  means.front() = static_cast<double>(ours.methods[0].place_ns) / places.size();
  bool agree = true;
  Towers towers(field, route);
  const std::size_t interval = places.size() / samples;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const World before = towers.world();
    const Placement answer = towers.place(places[i]);
    if (i % interval != 0 || i / interval >= samples) continue;
    for (std::size_t method = 1; method < methods.size(); ++method) {
      Towers other = detail::make_towers(before, route, {}, methods[method]);
      // This warms its memory, as the placements before would have.
      other.check(places[i]);
      const Stopwatch clock;
      agree &= other.place(places[i]) == answer;
      means[method] += static_cast<double>(clock.elapsed_ns()) / samples;
    }
  }
  auto& row = table.rows.emplace_back(std::vector{name, detail::grouped(places.size())});
  for (const double mean : means) row.push_back(duration(mean));
  row.push_back(detail::rounded(means.back() / means.front()) + "×");
  return agree;
}

constexpr int frames = 600;
constexpr auto frame_time = std::chrono::microseconds(16'667);

/// A burst of requests each half second, and a door that opens or shuts each tenth frame.
struct Game {
  detail::Workload workload = load_workload(file_named("grid", "Aftershock.map"), 2000);

  std::vector<Query> requests(int frame) const {
    constexpr int interval = 30;
    constexpr int bursts = frames / interval;
    std::vector<Query> queries;
    const auto& all = workload.scenario.queries;
    if (frame % interval != 0) return queries;
    for (std::size_t i = frame / interval; i < all.size(); i += bursts)
      queries.push_back(all[i].query);
    return queries;
  }
  static std::optional<Edit> edit(int frame) {
    if (frame % 10 != 0) return std::nullopt;
    return Edit{{{250, 250}, {257, 257}}, frame % 20 == 0};
  }
};

struct Times {
  std::vector<double> frame_ns;
  std::vector<double> latency_ns;

  /// Times `play(frame)` for each frame, at 60 a second.
  template <class Play>
  void run(Play play) {
    for (int frame = 0; frame < frames; ++frame) {
      const auto next = std::chrono::steady_clock::now() + frame_time;
      const Stopwatch clock;
      play(frame);
      frame_ns.push_back(static_cast<double>(clock.elapsed_ns()));
      std::this_thread::sleep_until(next);
    }
  }

  std::vector<std::string> row(const std::string& name) {
    const auto at = [](std::vector<double>& times, int percent) {
      return duration(detail::percentile(times, percent));
    };
    return {name, at(frame_ns, 99), at(frame_ns, 100), at(latency_ns, 50), at(latency_ns, 99)};
  }
};

/// Returns how many paths were found.
std::size_t play_with_tasks(const Game& game, const TaskOptions& options, bool blocks,
                            Times& times) {
  PathTasks tasks(game.workload.world(), "astar", {}, options);
  std::vector<PathTask> pending;
  std::size_t found = 0;
  const auto collect = [&](const TaskResult* answer) {
    if (answer == nullptr) return false;
    times.latency_ns.push_back(static_cast<double>(answer->latency_ns));
    found += answer->result.status == Status::found ? 1 : 0;
    return true;
  };
  times.run([&](int frame) {
    if (const auto edit = Game::edit(frame)) tasks.edit({&*edit, 1});
    for (const auto& [start, goal] : game.requests(frame))
      pending.push_back(tasks.submit(start, goal));
    tasks.tick();
    std::erase_if(pending, [&](const PathTask& task) {
      return collect(blocks ? &task.wait() : task.poll());
    });
  });
  for (const PathTask& task : pending) collect(&task.wait());
  return found;
}

}  // namespace

bool print_tower_table() {
  constexpr int side = 512;
  detail::Table table{{{"maze"}, {"placements", true}}};
  for (const std::string& method : detail::tower_methods()) table.columns.push_back({method, true});
  table.columns.push_back({"incremental vs boost", true});
  bool right = add_tower_row(table, "walls", serpentine(side), side);
  right &= add_tower_row(table, "scattered", scattered(side), side);
  fmt::print("{}", detail::to_markdown({table}));
  return right;
}

bool print_task_table() {
  const Game game;
  detail::Table table{{{"mode"},
                       {"frame time, p99", true},
                       {"worst frame", true},
                       {"latency, median", true},
                       {"latency, p99", true}}};
  std::vector<std::size_t> found;
  const auto add = [&](const std::string& name, const TaskOptions& options, bool blocks) {
    Times times;
    found.push_back(play_with_tasks(game, options, blocks, times));
    table.rows.push_back(times.row(name));
  };
  add("blocking", {.max_open = 1, .slice = UINT32_MAX}, /*blocks=*/true);
  add("sliced, 2 ms a frame", {.frame_ms = 2}, /*blocks=*/false);
  add("one worker", {.workers = 1}, /*blocks=*/false);
  fmt::print("{}", detail::to_markdown({table}));
  return found.front() > 0 && std::ranges::count(found, found.front()) == std::ssize(found);
}

}  // namespace navbench::bench
