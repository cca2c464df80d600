// HPA* against our A* on seeded terrain: its speed, its paths' cost, its preparation and its edits.
#include <algorithm>
#include <cmath>

#include "game_rules.hpp"
#include "navbench/core/random.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/results/statistics.hpp"
#include "navbench/search.hpp"
#include "ratio_table.hpp"

namespace navbench::bench {
namespace {

struct CostRatios {
  double mean = 0;
  double worst = 0;
};

CostRatios cost_ratios(const Run& run, const Run& optimal) {
  CostRatios ratios;
  int count = 0;
  for (std::size_t i = 0; i < run.queries.size(); ++i) {
    const double least = optimal.queries[i].result.cost.value_or(0);
    if (least == 0) continue;
    const double ratio = run.queries[i].result.cost.value_or(INFINITY) / least;
    ratios.mean += (ratio - ratios.mean) / ++count;
    ratios.worst = std::max(ratios.worst, ratio);
  }
  return ratios;
}

/// The mean time to block 3×3 cells round a seeded free one, the world's own part included.
double edit_ns(const World& world, const Rules& rules) {
  constexpr int edits = 100;
  Pathfinder finder(world, "hpa", rules);
  Random random(1);
  std::vector<Box> boxes;
  while (std::ssize(boxes) < edits) {
    const Cell cell{random.between(0, world.extent().width - 1),
                    random.between(0, world.extent().height - 1)};
    if (world.is_free(cell, rules.terrain)) boxes.push_back({cell - Cell{1, 1}, cell + Cell{1, 1}});
  }
  const Stopwatch clock;
  for (const Box box : boxes) finder.block(box);
  return static_cast<double>(clock.elapsed_ns()) / edits;
}

}  // namespace

bool print_hpa_rules(int repeat) {
  const Rules rules{.terrain = Terrain::parse("1=1,2=2,3=3,4=4,5=5")};
  return print_ratios(
      {"hpa vs astar", "mean cost ÷ optimum", "worst cost ÷ optimum", "set-up ÷ astar query",
       "edit vs set-up"},
      grid_set, [&](detail::Workload workload) {
        workload.map = with_patches(*workload.world().grid());
        const Results results = compare(workload, {"hpa", "astar"}, {.repeat = repeat}, rules);
        const Run& hpa = results.runs[0];
        const Run& astar = results.runs[1];
        const auto [mean, worst] = cost_ratios(hpa, astar);
        const auto prepare_ns = static_cast<double>(hpa.build_ns + hpa.prepare_ns);
        const double search_ns = static_cast<double>(summarize(astar).time_ns) /
                                 static_cast<double>(astar.queries.size());
        return Ratios{{times_faster(hpa, astar), mean, worst, prepare_ns / search_ns,
                       prepare_ns / edit_ns(workload.world(), rules)},
                      detail::count_wrong(results)};
      });
}

}  // namespace navbench::bench
