#include "edits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "data_sets.hpp"
#include "navbench/core/random.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/experiment/queries/generated_replay.hpp"
#include "navbench/experiment/queries/generated_scenario.hpp"
#include "navbench/experiment/replay.hpp"
#include "navbench/load.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/results/statistics.hpp"
#include "navbench/search.hpp"

namespace navbench::bench {
namespace {

using namespace detail;
using Names = std::vector<std::string>;

Results play(const Replay& replay, const Names& algorithms, int repeat) {
  std::vector<Player> players;
  for (const std::string& name : algorithms) players.push_back({Registry().choose(name)});
  return run_replay(replay, {}, players, {.repeat = repeat, .warm_up = repeat > 1});
}

std::string times(double ratio) { return rounded(ratio) + "×"; }
std::string took(std::int64_t ns) { return duration(static_cast<double>(ns)); }

bool check(Replay replay, const Names& algorithms, std::size_t sample) {
  const Stopwatch clock;
  replay.sample = sample;
  const Results results = play(replay, algorithms, 1);
  const std::size_t wrong = count_wrong(results);
  fmt::print("{:<38} {:>6} queries {:>4} wrong {:>5.0f} s  {}\n", replay.name,
             results.runs.front().queries.size(), wrong,
             1e-9 * static_cast<double>(clock.elapsed_ns()), fmt::join(algorithms, " "));
  for (const std::string& fault : describe_faults(results.runs)) fmt::print("  {}\n", fault);
  return wrong == 0;
}

/// All that fit the world, but those named.
Names others(const World& world, const Names& done) {
  Names names;
  const Registry registry;
  for (const std::string& name : registry.names()) {
    if (std::ranges::count(done, name) > 0) continue;
    if (!registry.choose(name).refusal({world, resolved({}, world.dimensions())})) {
      names.push_back(name);
    }
  }
  return names;
}

/// The time of each of these edits to a new octree, the world's own part included.
std::vector<std::int64_t> time_edits(const World& world, std::span<const Edit> edits) {
  Pathfinder finder(world, "octree");
  std::vector<std::int64_t> times_ns;
  for (const Edit& edit : edits) {
    const Stopwatch clock;
    finder.edit({&edit, 1});
    times_ns.push_back(clock.elapsed_ns());
  }
  return times_ns;
}

}  // namespace

bool print_replay_table(int repeat) {
  const Results results = play(load_replay(file_named("dynamic", "dao_arena2.scen")),
                               {"islands", "astar", "jps", "boost-islands"}, repeat);
  Table table{
      {{"dao_arena2"}, {"all searches", true}, {"all updates", true}, {"vs boost-islands", true}}};
  for (const Run& run : results.runs) {
    table.rows.push_back({run.algo, took(summarize(run).time_ns), took(run.updates->time_ns),
                          times(times_faster(run, results.runs.back()))});
  }
  fmt::print("{}", to_markdown({table}));
  return count_wrong(results) == 0;
}

bool print_octree_edit_table(int repeat) {
  constexpr int boxes = 1000;
  constexpr Cell across{7, 7, 7};
  const World world = load_world(file_named("voxel", "A1.3dmap"));
  const auto [width, height, depth] = world.extent();
  std::int64_t build_ns = INT64_MAX;
  for (int pass = 0; pass < repeat; ++pass) {
    const Stopwatch clock;
    const Pathfinder fresh(world, "octree");
    build_ns = std::min(build_ns, clock.elapsed_ns());
  }

  Table table{{{"edits on A1"},
               {"full set-up", true},
               {"mean edit", true},
               {"median edit", true},
               {"first edit", true},
               {"mean edit vs set-up", true}}};
  for (const bool on_walls : {false, true}) {
    Random random(1);
    std::vector<Edit> edits;
    while (std::ssize(edits) < boxes) {
      const Cell low{random.between(0, width - 8), random.between(0, height - 8),
                     random.between(0, depth - 8)};
      if (on_walls && world.is_free(low + Cell{4, 4, 4}, {})) continue;
      edits.push_back({{low, low + across}, true});
    }
    // Freeing each box straight away would spare the recycled tree half of its work.
    for (int i = 0; i < boxes; ++i) edits.push_back({edits[i].box, false});
    std::vector<std::int64_t> best(edits.size(), INT64_MAX);
    for (int pass = 0; pass < repeat; ++pass) {
      std::ranges::transform(time_edits(world, edits), best, best.begin(), std::ranges::min);
    }
    double mean_ns = 0;
    for (const std::int64_t ns : best) mean_ns += static_cast<double>(ns) / (2 * boxes);
    const std::int64_t first_ns = best.front();
    std::ranges::sort(best);
    table.rows.push_back({on_walls ? "on a wall" : "anywhere", took(build_ns), duration(mean_ns),
                          took(best[boxes]), took(first_ns),
                          times(static_cast<double>(build_ns) / mean_ns)});
  }
  fmt::print("{}", to_markdown({table}));
  return true;
}

bool print_flow_field_table(int repeat) {
  constexpr int goals = 10;
  const World world = load_world(file_named("grid", "Aftershock.map"));
  Table table{{{"Aftershock, 1,000 agents"},
               {"astar", true},
               {"flow-field", true},
               {"flow-field vs astar", true}}};
  bool right = true;
  double log_sum = 0;
  for (int seed = 1; seed <= goals; ++seed) {
    Workload workload{"Aftershock", world, generate_scenario(world, 1000, seed)};
    auto& queries = workload.scenario.queries;
    Random random(seed);
    const Cell goal = queries[random.below(queries.size())].query.goal;
    for (ScenarioQuery& entry : queries) entry = {entry.id, {entry.query.start, goal}};
    const Results results = compare(workload, {"astar", "flow-field"}, {.repeat = repeat});
    right &= count_wrong(results) == 0;
    const double ratio = times_faster(results.runs[1], results.runs[0]);
    log_sum += std::log(ratio);
    table.rows.push_back({"to " + to_string(goal, 2), took(summarize(results.runs[0]).time_ns),
                          took(summarize(results.runs[1]).time_ns), times(ratio)});
  }
  table.rows.push_back({"geometric mean", "", "", times(std::exp(log_sum / goals))});
  fmt::print("{}", to_markdown({table}));
  return right;
}

bool check_dynamic() {
  bool right = true;
  const Names in_full{"astar", "islands", "jps"};
  for (const auto& file : files_in("dynamic", ".scen")) {
    const Replay replay = load_replay(file);
    const World& world = replay.scenario.start();
    right &= check(replay, in_full, QueryRequest::all);
    // Most of the others prepare afresh for each query of a sample.
    right &= check(replay, others(world, in_full), world.extent().cells() > 100'000 ? 12 : 100);
  }
  const World voxels = load_world(file_named("voxel", "Complex.3dmap"));
  const Replay drifting = generate_replay("Complex.3dmap, generated", voxels, {},
                                          {.movers = 100, .steps = 60, .agents = 1});
  return check(drifting,
               {"astar", "islands", "bidirectional", "dstar-lite", "octree", "octree:edits=lazy"},
               QueryRequest::all) &&
         right;
}

}  // namespace navbench::bench
