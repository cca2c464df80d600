// A* with differential heuristics: by the triangle inequality, two cells are at least as far apart
// as their distances from a landmark differ (Goldberg and Harrelson, 2005; Sturtevant and others,
// "Memory-Based Heuristics for Explicit State Spaces", 2009).
#include <algorithm>

#include "navbench/algorithms/best_first/cell_searcher.hpp"
#include "navbench/algorithms/landmarks/landmark_table.hpp"
#include "navbench/planner/index_planner.hpp"
#include "navbench/search/hooks.hpp"

namespace navbench::detail {
namespace {

constexpr StepCosts costs = StepCosts::in(2);

struct LandmarkOrder {
  static constexpr Hooks hooks{.aim_at = true};
  AStarOrder<GridSpace> plain;
  const LandmarkTable* table;
  GridSpace::Node goal = 0;

  void aim_at(Query query) {
    plain.aim_at(query);
    goal = plain.space.node(query.goal);
  }
  std::int64_t key(GridSpace::Node node, std::int64_t g) const {
    return std::max(plain.key(node, g), g + table->lower_bound(node, goal));
  }
  static bool reopens() { return true; }
};

std::unique_ptr<Planner> prepare(const Problem& problem, const Options& options,
                                 const ProgressCallback& on_progress) {
  using Open = Buckets<Arrival<GridSpace>, FixedRing<costs.astar_bucket(), 2 * costs.dearest()>>;
  const HeuristicKind metric = default_heuristic(problem.rules);
  const auto count = static_cast<std::size_t>(options.number("count"));
  return std::make_unique<IndexPlanner<GridTables, LandmarkTable>>(
      [&] { return GridTables(problem.world(), problem.rules, Pruning::canonical); },
      [&](const GridTables& grid) {
        return LandmarkTable(problem.world(), problem.rules, GridSpace(grid), count, on_progress);
      },
      [metric](const GridTables& grid, const LandmarkTable& table) {
        const GridSpace space(grid);
        return std::make_unique<CellSearcher<GridSpace, LandmarkOrder, Open>>(
            space, LandmarkOrder{{space, {metric, 1, costs.by_axes}}, &table}, Open(),
            costs.straight());
      });
}

Refusal too_large_to_prepare_unasked(const Problem& problem) {
  if (problem.world().extent().cells() <= 20'000'000) return std::nullopt;
  return "stores 32 bytes a cell, and the map has over 20 million";
}

}  // namespace

Algorithm landmarks_algorithm() {
  return {.name = "landmarks",
          .summary = "A* with stored distances from a few landmarks as its heuristic",
          .citation = "Goldberg and Harrelson, 2005; Sturtevant and others, 2009",
          .twin = "boost-astar",
          .options = {{.name = "count",
                       .help = "the number of landmarks, at 4 bytes a cell each",
                       .default_value = "8",
                       .kind = OptionKind::whole_number,
                       .least = 1,
                       .most = 64}},
          .on_voxels = false,
          .not_by_default = too_large_to_prepare_unasked,
          .claims = [](const Rules&, const Options&) { return Claims{.resumable = true}; },
          .prepare = prepare};
}

}  // namespace navbench::detail
