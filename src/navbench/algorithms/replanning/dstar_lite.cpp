// D* Lite (Koenig and Likhachev, 2002). It searches from the goal, and while the goal stays the
// same it repairs that search as the agent moves, the map changes and obstacles come and go.
//
// Changes wait until the next query, which may well have another goal and not need them.
#include "navbench/algorithms/replanning/dstar_lite.hpp"

#include <algorithm>
#include <optional>

#include "navbench/algorithms/best_first/search_plan.hpp"
#include "navbench/algorithms/replanning/dstar_loop.hpp"
#include "navbench/algorithms/replanning/goal_costs.hpp"
#include "navbench/algorithms/replanning/tolls.hpp"
#include "navbench/domain/cells/grid_path.hpp"
#include "navbench/planner/index_planner.hpp"
#include "navbench/planner/slicer.hpp"

namespace navbench::detail {
namespace {

template <class Loop>
class DStarSearcher final : public Searcher {
 public:
  DStarSearcher(const ReplanningMap& map, const Rules& rules, HeuristicKind metric)
      : loop_(map, rules, metric), extent_(map.world.extent()) {}

  Result search(Query query, const Control& control) override {
    // A search that runs out of memory half way through a step must not be kept.
    const bool is_kept = std::exchange(goal_, std::nullopt) == query.goal;
    loop_.trace_to(control.trace);
    loop_.tolls().take_obstacles(control.prices, changes_);
    work_ += loop_.expanded();
    if (is_kept && is_worth_repairing()) {
      loop_.restart(query.start, changes_);
    } else {
      work_ = 0;
      loop_.start(query);
    }
    changes_.clear();
    goal_ = query.goal;
    return resume(control);
  }

  Result resume(const Control& control) override {
    const std::optional<Cell> goal = std::exchange(goal_, std::nullopt);
    loop_.trace_to(control.trace);
    const Status status =
        Slicer(control).run([&](std::uint64_t slice) { return loop_.advance(slice); });
    goal_ = goal;
    Result result{.status = status, .expanded = loop_.expanded(), .generated = loop_.generated()};
    if (status != Status::found) return result;
    GridPathBuilder path;
    loop_.walk([&](Cell cell) { path.add(cell); });
    // The builder expects the goal first.
    std::move(path).finish(result);
    std::ranges::reverse(result.path.points);
    if (control.prices != nullptr) control.prices->settle(result);
    return result;
  }

  bool follow(const Planner& next, Changes changes) override {
    loop_.follow(graph_of<ReplanningMap>(next));
    changes_.insert(changes_.end(), changes.begin(), changes.end());
    if (!goal_ || changes_.size() > max_changes) forget();
    return true;
  }
  void forget() override {
    goal_.reset();
    changes_.clear();
  }
  std::size_t scratch_bytes() const override { return loop_.bytes(); }

 private:
  /// After more edits than this between two queries, it starts again.
  static constexpr std::size_t max_changes = 4096;
  /// Changes to this many cells are taken in however short the search was.
  static constexpr std::uint64_t few_cells = 4096;

  /// Taking in a changed cell costs about as much as expanding one.
  bool is_worth_repairing() const {
    std::uint64_t cells = 0;
    for_each_change(changes_, extent_, 1, [&](Box box) {
      const Cell sides = box.high - box.low + Cell{1, 1, 1};
      cells += Extent{sides.x, sides.y, sides.z}.cells();
    });
    return cells <= few_cells + work_;
  }

  Loop loop_;
  Extent extent_;
  /// That of the search that is kept, if there is one.
  std::optional<Cell> goal_;
  /// The expansions that have gone into it.
  std::uint64_t work_ = 0;
  std::vector<Box> changes_;
};

template <class Tolls>
std::unique_ptr<Searcher> make_searcher(const ReplanningMap& map, const Rules& rules,
                                        HeuristicKind metric) {
  using Flat = FlatGoalCosts<typename Tolls::Cost, typename Tolls::OnFlatGrid>;
  using Paged = PagedGoalCosts<typename Tolls::Cost>;
  if (map.world.dimensions() == 2 && Flat::suits(map.world.extent()))
    return std::make_unique<DStarSearcher<DStarLoop<Tolls, Flat>>>(map, rules, metric);
  return std::make_unique<DStarSearcher<DStarLoop<Tolls, Paged>>>(map, rules, metric);
}

}  // namespace

std::unique_ptr<Planner> plan_dstar_lite(const Problem& problem, HeuristicKind metric) {
  return std::make_unique<IndexPlanner<ReplanningMap>>(
      [rules = std::make_shared<const Rules>(problem.rules), metric](const ReplanningMap& map) {
        return rules->has_costs() ? make_searcher<RuleTolls>(map, *rules, metric)
                                  : make_searcher<LengthTolls>(map, *rules, metric);
      },
      problem.world(), problem.rules);
}

Algorithm dstar_lite_algorithm() {
  return {
      .name = "dstar-lite",
      .summary = "a search from the goal that is repaired as the agent moves and the map changes",
      .citation = "Koenig and Likhachev, 2002",
      .twin = "boost-astar",
      .honours = replanning_honours(),
      .not_by_default = [](const Problem& problem) -> Refusal {
        if (!floods_large_boxes(problem)) return std::nullopt;
        return "expands every tie, which is slow in a box of over 10 million voxels";
      },
      .claims =
          [](const Rules&, const Options&) {
            return Claims{.resumable = true, .remembers = true, .keeps_goal = true};
          },
      .prepare =
          [](const Problem& problem, const Options&, const ProgressCallback&) {
            return plan_dstar_lite(problem, default_heuristic(problem.rules));
          },
      .revision = 1};
}

}  // namespace navbench::detail
