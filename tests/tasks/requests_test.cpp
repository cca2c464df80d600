// Path tasks with their own obstacles, a priority, a footprint or partial paths.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "navbench/algorithms/registry.hpp"
#include "navbench/search.hpp"
#include "navbench/tasks.hpp"
#include "navbench/tasks/task_queue.hpp"
#include "support/algorithms.hpp"
#include "support/worlds.hpp"

namespace navbench {
namespace {

using test::empty_grid;
using test::random_cell;
using Obstacles = std::vector<Obstacle>;

TaskRequest random_request(Extent extent, Random& random) {
  TaskRequest request{random_cell(extent, random), random_cell(extent, random)};
  request.priority = random.between(-1, 1);
  if (random.chance(0.3)) return request;
  Obstacles& own = request.obstacles.emplace();
  for (int n = random.between(0, 3); n > 0; --n) {
    own.push_back({centre_of(random_cell(extent, random)), 2 * random.fraction()});
  }
  return request;
}

TEST(TaskRequests, EachIsAnsweredAsIfAloneInSlicesOnThreadsAndAcrossEdits) {
  int through = 0;
  for (int round = 0; round < 60; ++round) {
    Random random(round);
    const char* algorithm =
        std::array{"astar", test::has_boost ? "boost-astar" : "dijkstra", "octree", "theta"}.at(
            round % 4);
    const World world = test::random_world(round % 4 == 2 ? 3 : 2, 14, random);
    const Rules rules{.obstacles = round % 5 == 0 ? Obstacles{{{3, 3}, 1}} : Obstacles{}};
    PathTasks tasks(world, algorithm, rules,
                    {.workers = round % 3, .max_open = 3, .slice = 2, .expansions_per_tick = 9});
    std::vector<std::pair<TaskRequest, PathTask>> asked;
    for (int i = 0; i < 16; ++i) {
      const TaskRequest request = random_request(world.extent(), random);
      asked.emplace_back(request, tasks.submit(request));
      const Cell cell = random_cell(world.extent(), random);
      if (i % 3 == 0) tasks.edit(std::array{Edit{{cell, cell}, random.chance(0.5)}});
      tasks.tick();
    }
    for (const auto& [request, task] : asked) {
      const TaskResult& answer = task.wait();
      Rules own = rules;
      own.obstacles = request.obstacles.value_or(rules.obstacles);
      // A task that takes the rules' obstacles away keeps the search for costs, whose paths are not
      // those of plain theta. A price for a letter that no map here has asks for that search.
      if (round % 4 == 3 && !rules.obstacles.empty()) own.terrain = Terrain::parse("S=2");
      const Result alone =
          Pathfinder(answer.world, algorithm, own).search(request.start, request.goal);
      EXPECT_EQ(answer.result.status, alone.status) << round;
      EXPECT_NEAR(answer.result.cost.value_or(-1), alone.cost.value_or(-1), 1e-6) << round;
      EXPECT_EQ(answer.result.through_obstacle, alone.through_obstacle) << round;
      if (rules.obstacles.empty()) {
        EXPECT_EQ(answer.result, alone) << round;
      }
      through += alone.through_obstacle == true ? 1 : 0;
    }
  }
  EXPECT_GT(through, 30);
}

TEST(TaskRequests, ObstaclesPrepareOnceForAllTasksAndEdits) {
  std::atomic<int> preparations = 0;
  detail::Choice choice = detail::Registry().choose("octree");
  choice.algorithm.prepare = [&, prepare = choice.algorithm.prepare](const auto&... arguments) {
    ++preparations;
    return prepare(arguments...);
  };
  const auto queue =
      std::make_shared<detail::TaskQueue>(detail::Engine(test::voxels_of({32, 16, 16}), {}, choice),
                                          TaskOptions{.workers = 2, .slice = 4});
  std::vector<PathTask> asked;
  for (int x = 8; x < 24; ++x) {
    asked.push_back(
        queue->submit({{0, 8, 8}, {31, 8, 8}, {}, Obstacles{{centre_of({x, 8, 8}), 2}}}));
    queue->edit(std::array{Edit{{{x, 0, 0}, {x, 0, 0}}}});
  }
  for (const PathTask& task : asked) {
    EXPECT_GT(task.wait().result.cost, 31);
    EXPECT_EQ(task.wait().result.through_obstacle, false);
  }
  EXPECT_EQ(preparations, 2);
}

std::string refusal_of(PathTasks& tasks, const Obstacles& obstacles) {
  try {
    (void)tasks.submit({.start = {0, 0}, .goal = {7, 7}, .obstacles = obstacles});
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(TaskRequests, BadObstaclesAreRefusedAtOnceAndHarmNoOtherTask) {
  PathTasks jumps(empty_grid(8, 8), "jps");
  const std::string refusal = refusal_of(jumps, {{{4, 4}, 1}});
  EXPECT_TRUE(refusal.starts_with("jps ")) << refusal;
  EXPECT_NE(refusal.find("--avoid"), std::string::npos) << refusal;
  EXPECT_EQ(refusal_of(jumps, {}), "");
  EXPECT_EQ(jumps.submit({0, 0}, {7, 0}).wait().result.cost, 7);

  PathTasks tasks(empty_grid(8, 8));
  EXPECT_TRUE(refusal_of(tasks, {{{4, 4}, -1}}).starts_with("an obstacle's radius"));
  EXPECT_TRUE(refusal_of(tasks, {{{4, 4, 4}, 1}}).starts_with("an obstacle on a 2D map"));
}

/// Ticks until all have ended, and gives their places in `asked` in the order of their ends.
std::vector<int> order_of_ends(PathTasks& tasks, const std::vector<PathTask>& asked) {
  std::vector<int> order;
  while (order.size() < asked.size()) {
    tasks.tick();
    for (int i = 0; i < std::ssize(asked); ++i) {
      if (asked[i].poll() != nullptr && std::ranges::count(order, i) == 0) order.push_back(i);
    }
  }
  return order;
}

TaskRequest across(int priority) {
  return {.start = {0, 0}, .goal = {19, 19}, .priority = priority};
}

TEST(TaskRequests, AHigherPriorityGoesFirstAndEqualsInOrderOfArrival) {
  for (const std::size_t max_open : {1, 8}) {
    PathTasks tasks(empty_grid(20, 20), "dijkstra", {},
                    {.max_open = max_open, .slice = 10, .tasks_per_tick = 1});
    std::vector<PathTask> asked;
    for (const int priority : {0, 5, -3, 5, 0, 9}) asked.push_back(tasks.submit(across(priority)));
    EXPECT_EQ(order_of_ends(tasks, asked), (std::vector{5, 1, 3, 0, 4, 2}));
  }
}

TEST(TaskRequests, ALowerOnePausesOrStartsAgainIfThereIsNoRoom) {
  const World world = empty_grid(20, 20);
  const Result alone = Pathfinder(world, "dijkstra").search({0, 0}, {19, 19});
  for (const std::size_t max_open : {1, 2}) {
    PathTasks tasks(world, "dijkstra", {}, {.max_open = max_open, .expansions_per_tick = 50});
    std::vector<PathTask> asked;
    asked.push_back(tasks.submit(across(0)));
    std::uint64_t expanded = tasks.tick().expanded;
    asked.push_back(tasks.submit(across(1)));
    while (asked[1].poll() == nullptr) expanded += tasks.tick().expanded;
    EXPECT_EQ(asked[1].poll()->ticks, (alone.expanded.value() + 49) / 50);
    while (asked[0].poll() == nullptr) expanded += tasks.tick().expanded;
    EXPECT_EQ(expanded, 2 * alone.expanded.value() + (max_open == 1 ? 50 : 0));
    for (const PathTask& task : asked) EXPECT_EQ(task.wait().result, alone);
  }
}

TEST(TaskRequests, AHigherOneDoesNotWaitForALowerWithTheSameGoal) {
  for (const std::size_t max_open : {1, 4}) {
    PathTasks tasks(empty_grid(20, 20), "flow-field", {},
                    {.max_open = max_open, .expansions_per_tick = 5});
    std::vector<PathTask> asked;
    asked.push_back(tasks.submit(across(0)));
    asked.push_back(tasks.submit(across(0)));
    tasks.tick();
    asked.push_back(tasks.submit({.start = {17, 19}, .goal = {19, 19}, .priority = 1}));
    EXPECT_EQ(order_of_ends(tasks, asked), (std::vector{2, 0, 1}));
  }
}

TEST(TaskRequests, AnEditUnderAnyOfTheFootprintCallsForReplanning) {
  PathTasks tasks(empty_grid(12, 8), "astar", {.footprint = {2, 3, 1}});
  const PathTask task = tasks.submit({0, 1}, {9, 1});
  ASSERT_EQ(task.wait().result.cost, 9);
  for (const Cell beside : {Cell{5, 0}, {5, 4}, {11, 2}}) tasks.block({beside, beside});
  EXPECT_FALSE(task.needs_replanning());
  tasks.block({{10, 3}, {10, 3}});
  EXPECT_TRUE(task.needs_replanning());
}

TEST(TaskRequests, LackOfMemoryEndsATaskWithItsAdvice) {
  PathTasks tasks(empty_grid(200, 200), "dijkstra", {.budget = {.max_memory_mb = 0.001}});
  const PathTask task = tasks.submit({0, 0}, {199, 199});
  EXPECT_EQ(task.wait().result.status, Status::limit);
  EXPECT_NE(task.wait().result.message, "");
}

TEST(TaskRequests, PartialPathsComeThroughAsFromOneSearch) {
  int partial = 0;
  for (int round = 0; round < 40; ++round) {
    Random random(round);
    const World world = test::random_world(round % 2 + 2, 12, random);
    Rules rules{.smoothing = round % 5 == 0 ? Smoothing::shortcut : Smoothing::none,
                .partial = true};
    if (round % 3 == 0) rules.budget.max_expanded = 7;
    PathTasks tasks(world, "astar", rules, {.workers = round % 3, .slice = 2});
    Pathfinder finder(world, "astar", rules);
    for (int i = 0; i < 10; ++i) {
      const Query query{random_cell(world.extent(), random), random_cell(world.extent(), random)};
      const Result alone = finder.search(query.start, query.goal);
      EXPECT_EQ(tasks.submit(query.start, query.goal).wait().result, alone) << round;
      partial += alone.partial ? 1 : 0;
    }
  }
  EXPECT_GT(partial, 40);
}

TEST(TaskRequests, ATimeOutBetweenSlicesKeepsThePartialPathAndWatchesIt) {
  PathTasks tasks(empty_grid(40, 1), "astar", {.partial = true}, {.expansions_per_tick = 10});
  const PathTask late = tasks.submit({0, 0}, {39, 0}, {.timeout_ms = 500});
  tasks.tick();
  while (late.poll() == nullptr) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  const Result& result = late.poll()->result;
  EXPECT_EQ(result.status, Status::timeout);
  ASSERT_TRUE(result.partial);
  EXPECT_NEAR(result.path.points.back().x, 10, 1);
  tasks.block({{5, 0}, {5, 0}});
  EXPECT_TRUE(late.needs_replanning());
}

TEST(TaskRequests, HaveTheTimeOfSmoothingReportedApart) {
  for (const Smoothing smoothing : {Smoothing::none, Smoothing::bezier}) {
    PathTasks tasks(empty_grid(40, 20), "astar", {.smoothing = smoothing});
    const PathTask task = tasks.submit({0, 0}, {39, 19});
    EXPECT_EQ(tasks.tick().smooth_ns > 0, smoothing != Smoothing::none);
  }
}

}  // namespace
}  // namespace navbench
