#include "costs.hpp"

#include <fmt/format.h>

#include <cmath>

#include "data_sets.hpp"
#include "navbench/core/random.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/load.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/results/statistics.hpp"
#include "ratio_table.hpp"

namespace navbench::bench {
namespace {

namespace fs = std::filesystem;

Rules with_obstacles(Extent extent, std::size_t count) {
  Rules rules;
  Random random(1);
  while (rules.obstacles.size() < count) {
    rules.obstacles.push_back(
        {{random.fraction() * extent.width, random.fraction() * extent.height}, 2});
  }
  return rules;
}

double ns_an_expansion(const Results& results) {
  const Summary summary = summarize(results.runs.front());
  return static_cast<double>(summary.time_ns) / static_cast<double>(*summary.expanded);
}

bool check_shapes(const fs::path& map, std::size_t sample) {
  const Stopwatch clock;
  // A map with no scenario of its own gets random queries.
  const auto workload = detail::choose_queries(load_world(map), map, {}, {.sample = sample},
                                               [](const std::string& /*note*/) {});
  std::size_t paths = 0;
  std::vector<std::string> faults;
  const auto check = [&](const std::vector<std::string>& algorithms, Smoothing smoothing) {
    const Results results =
        compare(workload, algorithms, {.repeat = 1, .warm_up = false, .threads = cores()},
                {.smoothing = smoothing});
    for (const Run& run : results.runs) paths += summarize(run).found;
    for (const std::string& fault : detail::describe_faults(results.runs)) faults.push_back(fault);
  };
  check({"theta", "lazy-theta"}, Smoothing::none);
  std::vector<std::string> smoothed{"astar"};
  if (workload.world().dimensions() == 3) smoothed.emplace_back("octree");
  for (const Smoothing smoothing :
       {Smoothing::collinear, Smoothing::shortcut, Smoothing::bezier, Smoothing::catmull_rom}) {
    check(smoothed, smoothing);
  }
  fmt::print("{:<38} {:>6} paths   {:>5} {:>9.0f} s\n", map.filename().string(), paths,
             faults.empty() ? "right" : "WRONG", 1e-9 * clock.elapsed_ns());
  for (const std::string& fault : faults) fmt::print("  {}\n", fault);
  return faults.empty();
}

}  // namespace

bool print_terrain_table(int repeat) {
  const Rules rules{.terrain = Terrain::parse("1=1,2=2,3=3,4=4,5=5")};
  return print_ratios({"whole-number terrain"}, grid_set, [&](detail::Workload workload) {
    workload.map = with_patches(*workload.world().grid());
    const Results results = compare(workload, {"astar", "boost-astar"}, {.repeat = repeat}, rules);
    return Ratios{{times_faster(results.runs[0], results.runs[1])}, detail::count_wrong(results)};
  });
}

bool print_obstacle_table(int repeat) {
  // Obstacles make searches long, and the time of an expansion needs few of them.
  constexpr std::size_t sample = 20;
  return print_ratios({"expansion time, 1,000 obstacles ÷ 1 obstacle"}, sampled(grid_set, sample),
                      [=](const detail::Workload& workload) {
                        const auto among = [&](std::size_t count) {
                          return compare(workload, {"astar"}, {.repeat = repeat},
                                         with_obstacles(workload.world().extent(), count));
                        };
                        const Results one = among(1);
                        const Results many = among(1000);
                        return Ratios{{ns_an_expansion(many) / ns_an_expansion(one)},
                                      detail::count_wrong(one) + detail::count_wrong(many)};
                      });
}

bool print_smoothing_table(int repeat) {
  const auto measure = [=](const detail::Workload& workload) {
    Ratios ratios;
    for (const Smoothing smoothing :
         {Smoothing::shortcut, Smoothing::bezier, Smoothing::catmull_rom}) {
      const Results results =
          compare(workload, {"astar"}, {.repeat = repeat}, {.smoothing = smoothing});
      const Run& run = results.runs.front();
      std::int64_t smooth_ns = 0;
      for (const QueryRecord& record : run.queries) smooth_ns += record.smooth_ns.value_or(0);
      ratios.values.push_back(static_cast<double>(smooth_ns) /
                              static_cast<double>(summarize(run).time_ns));
      ratios.wrong_answers += detail::count_wrong(results);
    }
    return ratios;
  };
  return print_ratios({"shortcut ÷ search", "bezier ÷ search", "catmull-rom ÷ search"}, grid_set,
                      measure);
}

bool check_shapes_on_grids() {
  bool right = true;
  for (const fs::path& map : files_in("grid", ".map")) right &= check_shapes(map, 200);
  return right;
}

bool check_shapes_on_voxels() {
  bool right = true;
  for (const char* name : {"Complex.3dmap", "DB1.3dmap", "A1.3dmap"}) {
    right &= check_shapes(file_named("voxel", name), 100);
  }
  return right;
}

}  // namespace navbench::bench
