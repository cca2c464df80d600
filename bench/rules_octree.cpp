// The octree against voxel A*, for a body, among obstacles and under a turn cost.
#include <fmt/format.h>

#include <algorithm>

#include "game_rules.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/results/statistics.hpp"
#include "navbench/world/generate.hpp"
#include "ratio_table.hpp"

namespace navbench::bench {
namespace {

/// One halfway along the straight line of each query, so that many paths must go round.
std::vector<Obstacle> obstacles_in_the_way(const detail::Workload& workload) {
  std::vector<Obstacle> obstacles;
  obstacles.reserve(workload.scenario.queries.size());
  for (const ScenarioQuery& asked : workload.scenario.queries) {
    obstacles.push_back(
        {detail::between(centre_of(asked.query.start), centre_of(asked.query.goal), 0.5), 3});
  }
  return obstacles;
}

/// The mean and the worst ratio of costs, and how often only the octree pays a penalty. A penalty
/// is counted by steps on the one side and by length on the other, so those queries give no ratio.
std::vector<std::string> compare_costs(const Run& octree, const Run& astar) {
  double sum = 0;
  double worst = 0;
  int compared = 0;
  int missed = 0;
  for (std::size_t i = 0; i < astar.queries.size(); ++i) {
    const Result& ours = octree.queries[i].result;
    const Result& best = astar.queries[i].result;
    if (!(best.cost > 0) || !ours.cost || best.through_obstacle == true) continue;
    if (ours.through_obstacle == true) {
      ++missed;
      continue;
    }
    sum += *ours.cost / *best.cost;
    worst = std::max(worst, *ours.cost / *best.cost);
    ++compared;
  }
  return {fmt::to_string(compared), fmt::format("{:.3f}", sum / compared),
          fmt::format("{:.3f}", worst), fmt::to_string(missed)};
}

/// Adds a row for each mix of costs. Returns whether every answer was right.
bool add_steering_rows(detail::Table& table, const std::string& name,
                       const detail::Workload& workload, int repeat) {
  fmt::print(stderr, "{}\n", name);
  const std::vector<Obstacle> obstacles = obstacles_in_the_way(workload);
  const std::vector<std::pair<std::string, Rules>> mixes{
      {"obstacles", {.obstacles = obstacles}},
      {"turn cost 2", {.turn_cost = 2}},
      {"both", {.obstacles = obstacles, .turn_cost = 2}}};
  bool right = true;
  for (const auto& [title, rules] : mixes) {
    const Results results = compare(workload, {"octree", "astar"}, {.repeat = repeat}, rules);
    right &= detail::count_wrong(results) == 0;
    std::vector<std::string> row{
        name, title, detail::rounded(times_faster(results.runs[0], results.runs[1])) + "×"};
    std::ranges::copy(compare_costs(results.runs[0], results.runs[1]), std::back_inserter(row));
    table.rows.push_back(std::move(row));
  }
  return right;
}

bool print_steering(int repeat) {
  constexpr std::size_t sample = 20;
  detail::Table table{{{"map"},
                       {"rules"},
                       {"octree vs astar", true},
                       {"queries compared", true},
                       {"mean cost ÷ astar", true},
                       {"worst", true},
                       {"detours missed", true}}};
  bool right = true;
  for (const std::string name : {"asteroids", "building"}) {
    const World world = detail::generate(detail::find_generator(name), {.size = {64, 64, 64}});
    const auto workload = detail::choose_queries(world, {}, {}, {.random = sample},
                                                 [](const std::string& /*note*/) {});
    right &= add_steering_rows(table, "generated " + name, workload, repeat);
  }
  // On A1, voxel A* takes seconds a query under these rules.
  for (const std::string name : {"Complex", "DB1"}) {
    right &= add_steering_rows(table, name,
                               load_workload(file_named("voxel", name + ".3dmap"), sample), repeat);
  }
  fmt::print("{}", detail::to_markdown({table}));
  return right;
}

bool print_radius(int repeat) {
  return print_ratios(
      {"octree vs astar, radius 2"}, voxel_set, [=](const detail::Workload& workload) {
        const Results results = compare(workload, {"octree", "astar"}, {.repeat = repeat},
                                        {.snap_radius = 5, .radius = 2});
        return Ratios{{times_faster(results.runs[0], results.runs[1])},
                      detail::count_wrong(results)};
      });
}

}  // namespace

bool print_octree_rules(int repeat) {
  const bool right = print_radius(repeat);
  return print_steering(repeat) && right;
}

}  // namespace navbench::bench
