// The first searches of D* Lite against Boost's A*, with and without terrain.
#include "game_rules.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/results/statistics.hpp"
#include "ratio_table.hpp"

namespace navbench::bench {
namespace {

/// Adds the ratio under these rules. A query with the goal of the one before would be a repair.
void add_first_searches(Ratios& ratios, detail::Workload workload, int repeat, const Rules& rules) {
  auto& queries = workload.scenario.queries;
  const auto goal_of = [](const ScenarioQuery& entry) { return entry.query.goal; };
  queries.erase(std::ranges::unique(queries, {}, goal_of).begin(), queries.end());
  const Results results =
      compare(workload, {"dstar-lite", "boost-astar"}, {.repeat = repeat}, rules);
  ratios.values.push_back(times_faster(results.runs[0], results.runs[1]));
  ratios.wrong_answers += detail::count_wrong(results);
}

}  // namespace

bool print_replanning_rules(int repeat) {
  const std::string title = "dstar-lite vs Boost";
  const Rules terrain{.terrain = Terrain::parse("1=1,2=2,3=3,4=4,5=5")};
  const bool right_on_grids =
      print_ratios({title, "the same, on terrain"}, grid_set, [&](detail::Workload workload) {
        Ratios ratios;
        add_first_searches(ratios, workload, repeat, {});
        workload.map = with_patches(*workload.world().grid());
        add_first_searches(ratios, workload, repeat, terrain);
        return ratios;
      });
  const bool right_in_voxels =
      print_ratios({title + ", in voxels"}, voxel_set, [&](detail::Workload workload) {
        Ratios ratios;
        add_first_searches(ratios, std::move(workload), repeat, {});
        return ratios;
      });
  return right_on_grids && right_in_voxels;
}

}  // namespace navbench::bench
