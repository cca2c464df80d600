// Every search that gives partial paths or takes several goals, against a plain Dijkstra.
#include <gmock/gmock.h>

#include "costs/least_costs.hpp"
#include "costs/random_costs.hpp"
#include "navbench/experiment/judge.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/planner/goals.hpp"
#include "navbench/search.hpp"
#include "support/algorithms.hpp"

namespace navbench::detail {
namespace {

using test::grid_of;
using testing::HasSubstr;
using Costs = std::map<Cell, double>;

std::vector<std::string> searches() {
  std::vector<std::string> names{
      "astar:open=heap",  "astar:open=list",           "astar:graph=boost",      "astar:weight=2",
      "astar:islands=on", "astar:heuristic=euclidean", "boost-astar:style=stock"};
  for (const std::string& name : test::runnable_names()) {
    const Algorithm algorithm = Registry().choose(name).algorithm;
    if (algorithm.takes_several_goals || std::ranges::count(algorithm.honours, "partial") > 0)
      names.push_back(name);
  }
  return names;
}

struct Trial {
  Problem problem;
  Cell start;
  /// Some are blocked, and some are off the map.
  std::vector<Cell> goals;
  Costs costs;
  Costs steps;

  std::int64_t apart(Cell cell) const {
    std::int64_t least = INT64_MAX;
    for (const Cell goal : goals) {
      if (problem.world().extent().contains(goal))
        least = std::min(least, squared_distance(cell, goal));
    }
    return least;
  }
  Result ask(Engine& engine, Control control = {}) const {
    control.more_goals = std::span(goals).subspan(1);
    return engine.search({start, goals.front()}, control);
  }
};

const std::vector<Trial>& trials() {
  static const std::vector<Trial> all = [] {
    std::vector<Trial> made;
    for (int seed = 0; seed < 160; ++seed) {
      Random random(seed);
      const int dimensions = seed % 5 == 0 ? 3 : 2;
      const World world = test::random_terrain(dimensions, random);
      unsigned mix = seed % 2 == 0 ? 0 : seed % 6 == 1 ? 1 : random.below(test::cost_mixes);
      if (world.extent().cells() > (dimensions == 2 ? 150U : 30U)) mix &= ~unsigned{test::turns};
      Rules rules = test::with_costs(test::random_rules(dimensions, random), world, mix, random);
      rules.partial = seed % 7 < 5;
      const Cell start = test::random_free_cell(world, rules, random);
      if (!world.is_free(start, rules.terrain)) continue;
      const Problem problem{world, rules};
      Trial trial{problem,
                  start,
                  {},
                  test::least_costs(world, rules, start),
                  test::distances_from(world, rules, start, /*in_steps=*/true)};
      for (const int count : {1, 1, 1, 2, 3, 5}) {
        trial.goals.resize(count);
        for (Cell& goal : trial.goals) goal = test::random_cell(world.extent(), random);
        if (count > 2) trial.goals[random.below(2)] = {-1, 0};
        made.push_back(trial);
      }
    }
    return made;
  }();
  return all;
}

class Queries : public testing::TestWithParam<std::string> {
 protected:
  template <class Check>
  static void for_each_trial(Check check) {
    const Choice choice = Registry().choose(GetParam());
    int count = 0;
    for (const Trial& trial : trials()) {
      if (choice.refusal(trial.problem) ||
          (trial.goals.size() > 1 && !choice.algorithm.takes_several_goals))
        continue;
      SCOPED_TRACE(&trial - trials().data());
      Engine engine(trial.problem.map, trial.problem.rules, choice);
      check(trial, engine);
      if (HasFailure()) return;
      ++count;
    }
    EXPECT_GT(count, 10);
  }
};

/// What the search's guarantee is about, if it has one.
void expect_within_guarantee(const Trial& trial, const Claims& claims, const Path& path,
                             const std::vector<Cell>& ends) {
  const Problem& problem = trial.problem;
  const auto end = std::ranges::find(ends, path.points.back(), centre_of);
  ASSERT_NE(end, ends.end());
  const PathCheck check =
      problem.map->validator().check(problem.rules, {trial.start, *end}, path, false);
  ASSERT_EQ(check.fault, "");
  double cost = INFINITY;
  double steps = INFINITY;
  for (const Cell cell : ends) {
    cost = std::min(cost, trial.costs.at(cell));
    steps = std::min(steps, trial.steps.at(cell));
  }
  if (claims.guarantee == Guarantee::optimal) {
    EXPECT_NEAR(check.cost, cost, 1e-5 + 1e-12 * cost);
  } else if (claims.guarantee == Guarantee::fewest_steps) {
    EXPECT_EQ(check.steps, steps);
  } else if (claims.guarantee == Guarantee::bounded) {
    EXPECT_LE(check.cost, claims.bound * cost + 1e-5);
  }
}

void expect_right(const Trial& trial, const Engine& engine, const Result& result) {
  const Rules& rules = trial.problem.rules;
  std::vector<Cell> ends = trial.goals;
  const bool has_free = std::ranges::any_of(
      ends, [&](Cell goal) { return trial.problem.world().is_free(goal, rules.terrain); });
  std::erase_if(ends, [&](Cell goal) { return !trial.costs.contains(goal); });
  const Status due = !ends.empty() ? Status::found
                     : has_free    ? Status::no_path
                                   : Status::goal_blocked;
  ASSERT_EQ(result.status, due) << result.message;
  ASSERT_EQ(result.partial, rules.partial && due != Status::found);
  ASSERT_EQ(result.cost.has_value(), due == Status::found);
  ASSERT_EQ(result.path.points.empty(), !result.cost && !result.partial);
  if (result.partial) {
    std::map<std::int64_t, std::vector<Cell>> by_distance;
    for (const auto& [cell, cost] : trial.costs) by_distance[trial.apart(cell)].push_back(cell);
    ends = by_distance.begin()->second;
  }
  if (!ends.empty()) expect_within_guarantee(trial, engine.claims(), result.path, ends);
}

TEST_P(Queries, EndAtTheCheapestGoalOrTheNearestCell) {
  for_each_trial([](const Trial& trial, Engine& engine) {
    expect_right(trial, engine, trial.ask(engine));
    // With a budget, nothing stands in for a blocked goal.
    expect_right(trial, engine, trial.ask(engine, {.budget = {.max_expanded = 1'000'000}}));
  });
}

TEST_P(Queries, AreAcceptedByTheJudge) {
  for_each_trial([](const Trial& trial, Engine& engine) {
    QueryRecord record{.query = {trial.start, trial.goals.front()}, .result = trial.ask(engine)};
    const Inspection seen =
        inspect(trial.problem, record.query, record.result, {}, engine.several_goals());
    const Claims claims = engine.claims();
    Judge(trial.problem, {}, Lengths::octile)
        .judge(std::array{Entry{&GetParam(), &claims, &seen, &record}});
    EXPECT_EQ(record.fault, "");
  });
}

TEST_P(Queries, StoppedEarlyLeadToTheNearestCellGeneratedAndResume) {
  for_each_trial([](const Trial& trial, Engine& engine) {
    Trace trace;
    Result result =
        trial.ask(engine, {.budget = {.max_expanded = trial.costs.size() % 7}, .trace = &trace});
    if (result.status != Status::limit) return;
    ASSERT_EQ(result.partial, trial.problem.rules.partial);
    if (result.partial) {
      const auto apart = [&](Position at) {
        return trial.apart(
            {static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(at.z)});
      };
      std::int64_t least = INT64_MAX;
      for (const TraceEvent& event : trace) least = std::min(least, apart(event.node));
      EXPECT_EQ(apart(result.path.points.back()), least);
    }
    if (!engine.claims().resumable) return;
    while (result.status == Status::limit) result = engine.resume({.budget = {.max_expanded = 5}});
    expect_right(trial, engine, result);
  });
}

INSTANTIATE_TEST_SUITE_P(Each, Queries, testing::ValuesIn(searches()), test::name_for_test);

TEST(Partial, ABlockedGoalNeedsNoFlood) {
  const World world = test::voxels_of({200, 200, 200}, {{100, 100, 100}});
  Pathfinder finder(world, "astar", {.partial = true});
  for (const Budget budget : {Budget{}, Budget{.max_expanded = 50}, Budget{.timeout_ms = 1e6}}) {
    const Result result = finder.search({90, 100, 100}, {100, 100, 100}, budget);
    EXPECT_EQ(result.status, Status::goal_blocked);
    EXPECT_THAT(result.path.points,
                testing::ElementsAre(Position{90, 100, 100}, Position{99, 100, 100}));
    EXPECT_EQ(result.expanded, 9U);
  }
}

TEST(Partial, NeedsAStartAndAGoalOnTheMap) {
  Pathfinder finder(grid_of(".@."), "astar", {.partial = true});
  EXPECT_EQ(finder.search({1, 0}, {0, 0}),
            (Result{.status = Status::start_blocked, .expanded = 0, .generated = 0}));
  EXPECT_EQ(finder.search({0, 0}, {3, 0}),
            (Result{.status = Status::out_of_bounds, .expanded = 0, .generated = 0}));
}

TEST(Partial, IsSmoothedAndFollowsEdits) {
  Pathfinder finder(test::empty_grid(9, 4), "islands",
                    {.smoothing = Smoothing::shortcut, .partial = true});
  finder.block({{7, 0}, {7, 3}});
  const Result result = finder.search({0, 0}, {8, 2});
  EXPECT_EQ(result.status, Status::no_path);
  EXPECT_EQ(result.path, (Path{PathKind::free_segments, {{0, 0}, {6, 2}}}));
}

TEST(Partial, StopsWhereTheBodyFits) {
  const Result result =
      Pathfinder(test::empty_grid(9, 5), "astar", {.radius = 1.5, .partial = true})
          .search({1, 2}, {8, 2});
  EXPECT_EQ(result.status, Status::goal_blocked);
  EXPECT_EQ(result.path.points.back(), (Position{7, 2}));
}

TEST(SeveralGoals, AreEachSnapped) {
  Pathfinder finder(grid_of("@......"), "astar", {.snap_radius = 1});
  const Result result = finder.search({2, 0}, std::vector<Cell>{{6, 0}, {0, 0}});
  EXPECT_EQ(result.cost, 1);
  EXPECT_EQ(result.snapped, (Query{{2, 0}, {1, 0}}));
}

TEST(SeveralGoals, LeaveNothingBehindForTheNextSearch) {
  for (const char* algo : {"astar", "boost-astar", "islands"}) {
    Pathfinder finder(test::empty_grid(9, 9), algo);
    const Result plain = finder.search({0, 0}, {8, 5});
    EXPECT_EQ(finder.search({0, 0}, std::vector<Cell>{{8, 5}, {2, 0}}).cost, 2);
    EXPECT_EQ(finder.search({0, 0}, {8, 5}), plain);
    EXPECT_THROW(finder.search({0, 0}, std::vector<Cell>()), InputError);
  }
}

TEST(MemoryCap, EndsASearchWithAdviceAndLeavesTheNextOneWhole) {
  for (const char* algo : {"astar:heuristic=zero", "boost-astar:heuristic=zero"}) {
    Pathfinder finder(test::voxels_of({100, 100, 100}), algo,
                      {.budget = {.max_memory_mb = 0.1}, .partial = true});
    const Result result = finder.search({0, 0, 0}, {99, 99, 99});
    EXPECT_EQ(result.status, Status::limit);
    EXPECT_THAT(result.message, HasSubstr("0.1 MB of memory: raise it with --max-memory-mb"));
    EXPECT_TRUE(result.partial);
    EXPECT_EQ(finder.resume().status, Status::error);
    EXPECT_EQ(finder.search({0, 0, 0}, {3, 0, 0}).cost, 3);
  }
}

}  // namespace
}  // namespace navbench::detail
