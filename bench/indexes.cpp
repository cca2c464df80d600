#include "indexes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "data_sets.hpp"
#include "navbench/algorithms/plugin/entry_folder.hpp"
#include "navbench/algorithms/registry.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::bench {
namespace {

namespace fs = std::filesystem;
using namespace detail;
using Names = std::vector<std::string>;

const Names on_grids{"subgoal-ch",       "hub-labels", "jps+bb",   "jps+",
                     "landmarks",        "hpa",        "polyanya", "visibility-ch",
                     "boost-visibility", "navmesh",    "islands"};
const Names on_voxels{"octree", "boost-octree", "islands"};

RunOptions keeping_in(const EntryFolder& folder) {
  return {.repeat = 1,
          .warm_up = false,
          .threads = cores(),
          .index_dir = folder.path(),
          .note = [](const std::string& note) { fmt::print("{}\n", note); }};
}

/// Those that this build has, less any that would take minutes to prepare on the map.
Names that_suit(const Workload& workload, Names names) {
  const Problem problem{workload.map, workload.map->resolved({})};
  const Registry registry;
  std::erase_if(names, [&](const std::string& name) {
    const Choice choice = registry.choose(name);
    const auto& is_slow = choice.algorithm.not_by_default;
    // These two are left out by default on maps where they prepare in seconds.
    const bool is_exempt = name == "navmesh" || name == "jps+bb";
    return choice.refusal(problem) || (!is_exempt && is_slow && is_slow(problem));
  });
  return names;
}

bool check(const Workload& workload, const Names& candidates) {
  const Stopwatch clock;
  const EntryFolder folder;
  const Names names = that_suit(workload, candidates);
  const Results made = compare(workload, names, keeping_in(folder));
  const Results loaded = compare(workload, names, keeping_in(folder));
  std::size_t unlike = 0;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Run& run = loaded.runs[i];
    if (!run.load_ns || run.index_bytes != made.runs[i].index_bytes ||
        !std::ranges::equal(run.queries, made.runs[i].queries, {}, &QueryRecord::result,
                            &QueryRecord::result)) {
      fmt::print("  {} was not loaded, or differs from when it was made\n", run.algo);
      ++unlike;
    }
  }
  fmt::print("{:<38} {:>6} queries {:>4} wrong {:>5.0f} s  {}\n", workload.map_name,
             workload.scenario.queries.size(), count_wrong(loaded), 1e-9 * clock.elapsed_ns(),
             fmt::join(names, " "));
  for (const std::string& fault : describe_faults(loaded.runs)) fmt::print("  {}\n", fault);
  return unlike == 0 && count_wrong(loaded) == 0;
}

Workload random_queries_on(const fs::path& file) {
  const Map map = load_map(file);
  return {file.filename().string(), map, map->random_queries({}, 1000, 1)};
}

bool add_rows(Table& table, const Workload& workload, const Names& candidates, int repeat) {
  bool right = true;
  for (const std::string& name : that_suit(workload, candidates)) {
    const EntryFolder folder;
    const Run made = compare(workload, {name}, keeping_in(folder)).runs.front();
    std::int64_t load_ns = INT64_MAX;
    for (int i = 0; i < repeat; ++i) {
      const Results loaded = compare(workload, {name}, keeping_in(folder));
      load_ns = std::min(load_ns, loaded.runs.front().load_ns.value());
      right &= count_wrong(loaded) == 0;
    }
    // A mesh is all that some keep, and making that counts as building.
    const auto making_ns =
        static_cast<double>(made.prepare_ns > 0 ? made.prepare_ns : made.build_ns);
    table.rows.push_back(
        {workload.map_name, name, duration(making_ns),
         fmt::to_string(made.prepare_threads.value_or(1)), duration(static_cast<double>(load_ns)),
         rounded(making_ns / static_cast<double>(load_ns)) + "×", memory(folder.bytes())});
  }
  return right;
}

}  // namespace

bool print_loading_table(int repeat) {
  Table table{{{"map"},
               {"algorithm"},
               {"set-up", true},
               {"threads", true},
               {"loading", true},
               {"loading vs set-up", true},
               {"file", true}}};
  bool right =
      add_rows(table, load_workload(file_named("grid", "Berlin_0_512.map"), 20), on_grids, repeat);
  right &=
      add_rows(table, load_workload(file_named("voxel", "Complex.3dmap"), 20), on_voxels, repeat);
  fmt::print("{}", to_markdown({table}));
  return right;
}

bool check_loaded_indexes() {
  bool right = true;
  for (const std::string& map : grid_set.maps) {
    Names names = on_grids;
    // It takes minutes on noise, and has a part of its own.
    if (map.starts_with("random")) std::erase(names, "jps+bb");
    right &= check(load_workload(file_named("grid", map + ".map"), grid_set.sample), names);
  }
  for (const std::string& map : voxel_set.maps)
    right &= check(load_workload(file_named("voxel", map + ".3dmap"), 20), on_voxels);
  for (const fs::path& file : files_in("graph", ".gr"))
    right &= check(random_queries_on(file), {"landmarks", "islands", "boost-islands"});
  for (const fs::path& file : files_in("mesh", ".mesh"))
    right &= check(random_queries_on(file), {"polyanya", "visibility-ch", "boost-visibility"});
  return right;
}

}  // namespace navbench::bench
