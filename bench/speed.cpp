// `./dev bench`: the speed tables of docs/benchmarks.md, which also gives the method.
//
// usage: navbench_speed [--repeat=N] [PART...]
#include <fmt/format.h>

#include <algorithm>
#include <boost/version.hpp>
#include <cmath>
#include <map>

#include "costs.hpp"
#include "data_sets.hpp"
#include "edits.hpp"
#include "frames.hpp"
#include "game_rules.hpp"
#include "graphs.hpp"
#include "indexes.hpp"
#include "levels.hpp"
#include "navbench/core/text.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/results/context.hpp"
#include "navbench/results/statistics.hpp"
#include "scale.hpp"
#include "simulations.hpp"

namespace navbench::bench {
namespace {

using detail::duration;
using detail::rounded;

/// The runs on one map.
struct Measured {
  Results results;
  std::uint64_t cells;

  const Run& operator[](const std::string& algo) const {
    return *std::ranges::find(results.runs, algo, &Run::algo);
  }
};

struct Column {
  std::string title;
  std::function<double(const Measured&)> value;
  std::function<std::string(double)> show = rounded;
};

using Columns = std::vector<Column>;

std::string times(double ratio) { return rounded(ratio) + "×"; }

Column titled(const std::string& title, Column column) {
  column.title = title;
  return column;
}

Column speed_up(const std::string& ours, const std::string& baseline) {
  return {ours + " vs " + baseline,
          [=](const Measured& on) { return times_faster(on[ours], on[baseline]); }, times};
}

Column vs_boost(const std::string& ours, const std::string& baseline = "boost-astar") {
  return titled(ours + " vs Boost", speed_up(ours, baseline));
}

Column time_a_query(const std::string& algo) {
  return {algo + " query time",
          [=](const Measured& on) {
            return static_cast<double>(summarize(on[algo]).time_ns) / on[algo].queries.size();
          },
          duration};
}

Column preparation(const std::string& algo) {
  return {algo + " set-up", [=](const Measured& on) { return on[algo].prepare_ns; }, duration};
}

Column mesh_building(const std::string& algo) {
  return {algo + " set-up", [=](const Measured& on) { return on[algo].build_ns; }, duration};
}

Column index_size(const std::string& algo) {
  return {algo + " index", [=](const Measured& on) { return on[algo].index_bytes; },
          [](double bytes) { return bytes > 0 ? detail::memory(std::llround(bytes)) : "-"; }};
}

Column length(const std::string& algo) {
  return {algo + " length",
          [=](const Measured& on) { return summarize(on[algo]).length_ratio.value(); }};
}

/// Prints a row for each map and the geometric mean, and that of the `first` maps if any are named.
void print_columns(const MapSet& set, const std::vector<Measured>& measured, const Columns& columns,
                   std::size_t first) {
  detail::Table table{{{"map"}}};
  for (const Column& column : columns) table.columns.push_back({column.title, true});
  std::vector<double> log_sums(columns.size());
  std::size_t done = 0;
  const auto add_means = [&](const std::string& title) {
    auto& means = table.rows.emplace_back(1, title);
    for (std::size_t i = 0; i < columns.size(); ++i)
      means.push_back(columns[i].show(std::exp(log_sums[i] / static_cast<double>(done))));
  };
  for (const Measured& on : measured) {
    auto& row = table.rows.emplace_back(1, set.maps[done]);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const double value = columns[i].value(on);
      log_sums[i] += std::log(value);
      row.push_back(columns[i].show(value));
    }
    if (++done == first) add_means(fmt::format("mean of these {}", first));
  }
  add_means("geometric mean");
  fmt::print("{}\n", detail::to_markdown({table}));
}

/// One run on each map gives all the tables. Returns whether every answer was right.
bool print_map_tables(const MapSet& set, const std::vector<std::string>& algorithms,
                      const std::vector<Columns>& tables, const detail::RunOptions& options,
                      std::size_t first = 0) {
  std::vector<Measured> measured;
  bool right = true;
  for (const std::string& name : set.maps) {
    fmt::print(stderr, "{}\n", name);
    const auto workload = load_workload(file_named(set.folder, name + set.extension), set.sample);
    measured.push_back({compare(workload, algorithms, options), workload.world().extent().cells()});
    right &= detail::count_wrong(measured.back().results) == 0;
    for (const Run& run : measured.back().results.runs) {
      if (!run.caveat.empty()) fmt::print("`{}` on {}: {}.\n\n", run.algo, name, run.caveat);
    }
  }
  for (const Columns& columns : tables) print_columns(set, measured, columns, first);
  return right;
}

bool grid_table(int repeat) {
  const std::string textbook = "astar:open=heap:prune=off";
  const Column bytes_a_cell{"astar bytes per cell", [](const Measured& on) {
                              // The 1 is the map's own letter.
                              const Run& run = on["astar"];
                              return 1 + static_cast<double>(run.graph_bytes + run.scratch_bytes) /
                                             static_cast<double>(on.cells);
                            }};
  return print_map_tables(
      grid_set,
      {"astar", textbook, "boost-astar", "dijkstra", "boost-dijkstra", "bfs", "boost-bfs"},
      {Columns{vs_boost("astar"), titled("textbook vs Boost", vs_boost(textbook)),
               vs_boost("dijkstra", "boost-dijkstra"), vs_boost("bfs", "boost-bfs"),
               time_a_query("astar"), bytes_a_cell}},
      {.repeat = repeat});
}

/// A user's octile has the open list and the pruning of `astar:open=heap`.
bool own_astar_table(int repeat) {
  const std::string own = "plugin:path=" NAVBENCH_OCTILE;
  const std::string heap = "astar:open=heap";
  const std::string unpruned = ":prune=off";
  return print_map_tables(
      grid_set, {own, heap, own + unpruned, heap + unpruned, "astar"},
      {Columns{titled("C++ time ÷ " + heap, speed_up(heap, own)),
               titled("the same, both with prune=off", speed_up(heap + unpruned, own + unpruned)),
               titled("C++ time ÷ astar", speed_up("astar", own))}},
      {.repeat = repeat});
}

bool labelling_table() {
  MapSet one_query = grid_set;
  one_query.sample = 1;
  const Column ratio{"labelling vs Boost",
                     [](const Measured& on) {
                       return static_cast<double>(on["boost-islands"].prepare_ns) /
                              static_cast<double>(on["islands"].prepare_ns);
                     },
                     times};
  return print_map_tables(one_query, {"islands", "boost-islands"},
                          {Columns{ratio, titled("labelling time", preparation("islands"))}},
                          {.repeat = 1});
}

bool voxel_table(int repeat) {
  const std::string centres = "octree:route=centres";
  const std::string weighted = "octree:weight=1.1";
  const Column pays_off{
      "queries to pay off",
      [](const Measured& on) {
        const auto queries = detail::queries_to_pay_off(on["octree"], on["astar"]);
        return queries ? std::max(1.0, static_cast<double>(*queries)) : INFINITY;
      },
      [](double queries) { return std::isinf(queries) ? "no gain" : rounded(queries); }};
  return print_map_tables(
      voxel_set, {"astar", "boost-astar", "octree", centres, "boost-octree", weighted},
      {Columns{vs_boost("astar"), vs_boost("octree"),
               titled("weighted vs Boost", vs_boost(weighted)), speed_up("octree", "boost-octree"),
               titled("same route vs boost-octree", speed_up(centres, "boost-octree"))},
       Columns{length("octree"), titled("weighted length", length(weighted)),
               time_a_query("octree"), preparation("octree"), pays_off}},
      {.repeat = repeat});
}

bool jump_table(int repeat) {
  return print_map_tables(
      grid_set, {"boost-astar", "jps", "jps+", "landmarks", "bidirectional"},
      {Columns{vs_boost("jps"), time_a_query("jps"), vs_boost("jps+"), preparation("jps+")},
       Columns{vs_boost("landmarks"), preparation("landmarks"), vs_boost("bidirectional")}},
      {.repeat = repeat});
}

bool navmesh_table(int repeat) {
  return print_map_tables(
      grid_set, {"navmesh", "astar", "theta"},
      {Columns{speed_up("navmesh", "astar"), time_a_query("navmesh"), mesh_building("navmesh"),
               length("navmesh"), speed_up("theta", "astar"), length("theta")}},
      {.repeat = repeat});
}

bool hierarchy_table(int repeat) {
  const auto columns_of = [](const std::string& algo) {
    return Columns{vs_boost(algo), titled("vs astar", speed_up(algo, "astar")),
                   titled("query time", time_a_query(algo)), titled("set-up", preparation(algo)),
                   titled("index", index_size(algo))};
  };
  return print_map_tables(grid_set, {"boost-astar", "astar", "subgoal-ch", "hub-labels"},
                          {columns_of("subgoal-ch"), columns_of("hub-labels")}, {.repeat = repeat});
}

bool best_table(int repeat) {
  const std::vector<std::string> prepared{"jps+", "jps+bb", "subgoal-ch", "hub-labels",
                                          "landmarks"};
  std::vector<std::string> algorithms{"boost-astar"};
  algorithms.insert(algorithms.end(), prepared.begin(), prepared.end());
  const auto best = [&](const Measured& on) {
    double most = 0;
    for (const std::string& algo : prepared) most = std::max(most, vs_boost(algo).value(on));
    return most;
  };
  return print_map_tables(grid_set, algorithms,
                          {Columns{vs_boost("jps+bb"), time_a_query("jps+bb"), index_size("jps+bb"),
                                   Column{"fastest vs Boost", best, times}}},
                          {.repeat = repeat, .index_dir = index_folder()});
}

bool bounds_table() {
  return print_map_tables(peer_set, {"jps+bb"},
                          {Columns{titled("jps+bb set-up on two threads", preparation("jps+bb"))}},
                          {.repeat = 1, .threads = 2});
}

/// The maps on which other people's any-angle searches have been timed come first.
bool any_angle_table(int repeat) {
  MapSet set = peer_set;
  const std::size_t first = set.maps.size();
  for (const std::string& name : grid_set.maps) {
    if (std::ranges::count(set.maps, name) == 0) set.maps.push_back(name);
  }
  const std::string ch = "visibility-ch";
  const std::string twin = "boost-visibility";
  return print_map_tables(
      set, {"boost-astar", "polyanya", ch, twin, "theta", "lazy-theta"},
      {Columns{vs_boost("polyanya"), vs_boost(ch), vs_boost("theta"), vs_boost("lazy-theta")},
       Columns{speed_up("polyanya", twin), speed_up(ch, twin)},
       Columns{mesh_building("polyanya"), preparation(ch), index_size(ch)}},
      {.repeat = repeat}, first);
}

bool cold_table() {
  return print_map_tables(grid_set,
                          {"boost-astar", "astar", "jps", "jps+", "subgoal-ch", "hub-labels"},
                          {Columns{vs_boost("astar"), vs_boost("jps"), vs_boost("jps+"),
                                   vs_boost("subgoal-ch"), vs_boost("hub-labels")}},
                          {.cold = true, .index_dir = index_folder()});
}

int print_tables(std::vector<std::string> arguments) {
  int repeat = 3;
  if (constexpr std::string_view flag = "--repeat=";
      !arguments.empty() && arguments[0].starts_with(flag)) {
    repeat = parse_number<int>(arguments[0].substr(flag.size())).value_or(0);
    arguments.erase(arguments.begin());
  }
  const Context context = detail::current_context(1);
  fmt::print("Machine: {}, {} {}, Boost {}.{}, --repeat={}\n", context.cpu, context.compiler,
             context.flags, BOOST_VERSION / 100'000, BOOST_VERSION / 100 % 1000, repeat);
  return run_parts(
      // These two are first, since memory that another part has freed would hide some of theirs.
      {{"scale", [=] { return print_scale_table(repeat); }},
       {"voxel-memory", print_voxel_memory_table},
       {"grid", [=] { return grid_table(repeat); }},
       {"own-astar", [=] { return own_astar_table(repeat); }},
       {"navmesh", [=] { return navmesh_table(repeat); }},
       {"voxelising", [=] { return print_voxelising_table(repeat); }},
       {"floors", [=] { return print_floors_table(repeat); }},
       {"labelling", labelling_table},
       {"voxel", [=] { return voxel_table(repeat); }},
       {"jumps", [=] { return jump_table(repeat); }},
       {"graph", [=] { return print_graph_table(repeat); }},
       {"terrain", [=] { return print_terrain_table(repeat); }},
       {"obstacles", [=] { return print_obstacle_table(repeat); }},
       {"smoothing", [=] { return print_smoothing_table(repeat); }},
       {"rules-kernels", [=] { return print_kernels_rules(repeat); }},
       {"rules-replanning", [=] { return print_replanning_rules(repeat); }},
       {"rules-octree", [=] { return print_octree_rules(repeat); }},
       {"rules-hpa", [=] { return print_hpa_rules(repeat); }},
       {"rules-navmesh", [=] { return print_navmesh_rules(repeat); }},
       {"rules-body", [=] { return print_body_rules(repeat); }},
       {"sim", [=] { return print_simulation_table(repeat); }},
       {"indexes", [=] { return print_loading_table(repeat); }},
       {"towers", print_tower_table},
       {"tasks", print_task_table},
       {"replay", [=] { return print_replay_table(repeat); }},
       {"octree-edits", [=] { return print_octree_edit_table(repeat); }},
       {"flow-field", [=] { return print_flow_field_table(repeat); }},
       {"hierarchy", [=] { return hierarchy_table(repeat); }},
       {"best", [=] { return best_table(repeat); }},
       {"bounds", bounds_table},
       {"any-angle", [=] { return any_angle_table(repeat); }},
       {"cold", cold_table}},
      arguments);
}

}  // namespace
}  // namespace navbench::bench

int main(int argc, char** argv) { return navbench::bench::print_tables({argv + 1, argv + argc}); }
