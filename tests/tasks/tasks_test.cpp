// Path tasks: turns, caps, endings, and edits under running searches.
#include "navbench/tasks.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <cmath>
#include <thread>

#include "navbench/search.hpp"
#include "navbench/tasks/edited_region.hpp"
#include "support/algorithms.hpp"
#include "support/oracle.hpp"
#include "support/worlds.hpp"

namespace navbench {
namespace {

using test::empty_grid;
using test::grid_of;

Box cell_box(int x, int y) { return {{x, y}, {x, y}}; }

TEST(PathTasks, AnswerInSlicesAsAPathfinderDoesInOneGo) {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    const World world = test::random_world(round % 2 + 2, 12, random);
    const char* algorithm = test::has_boost && round % 3 == 0 ? "boost-astar" : "astar";
    const Rules rules{.smoothing = round % 5 == 0 ? Smoothing::shortcut : Smoothing::none};
    PathTasks tasks(world, algorithm, rules, {.workers = round % 4, .max_open = 3, .slice = 2});
    std::vector<std::pair<Query, PathTask>> asked;
    for (int i = 0; i < 12; ++i) {
      const Query query{test::random_cell(world.extent(), random),
                        test::random_cell(world.extent(), random)};
      asked.emplace_back(query, tasks.submit(query.start, query.goal));
    }
    Pathfinder finder(world, algorithm, rules);
    for (const auto& [query, task] : asked) {
      EXPECT_EQ(task.wait().result, finder.search(query.start, query.goal)) << round;
    }
  }
}

TEST(PathTasks, ThoseWithOneGoalShareOneFlowField) {
  const World world = empty_grid(40, 40);
  const std::vector<Cell> goals{{0, 0}, {39, 0}, {0, 39}};
  std::uint64_t alone = 0;
  for (const Cell goal : goals) {
    Pathfinder finder(world, "flow-field");
    for (int x = 0; x < 40; ++x) alone += finder.search({x, 20}, goal).expanded.value();
  }
  for (const int workers : {0, 3}) {
    PathTasks tasks(world, "flow-field", {}, {.workers = workers, .slice = 8});
    std::vector<PathTask> asked;
    for (int x = 0; x < 40; ++x) {
      for (const Cell goal : goals) asked.push_back(tasks.submit({x, 20}, goal));
    }
    std::uint64_t expanded = 0;
    for (const PathTask& task : asked) expanded += task.wait().result.expanded.value();
    EXPECT_EQ(expanded, alone);
  }
}

TEST(PathTasks, AWaveToOneGoalSearchesOnceAndHoldsUpNoOther) {
  for (const char* algorithm : {"flow-field", "dstar-lite"}) {
    const World world = empty_grid(200, 200).edited({{100, 0}, {100, 198}}, true);
    PathTasks tasks(world, algorithm, {}, {.slice = 64, .expansions_per_tick = 128});
    std::vector<PathTask> wave;
    wave.reserve(5);
    for (int i = 0; i < 5; ++i) wave.push_back(tasks.submit({0, 0}, {199, 0}));
    const PathTask other = tasks.submit({0, 0}, {0, 1});
    for (int i = 0; i < 3; ++i) tasks.tick();
    EXPECT_NE(other.poll(), nullptr) << algorithm;
    EXPECT_EQ(tasks.tick().pending, wave.size());

    wave[1].cancel();
    EXPECT_GT(wave[0].wait().result.expanded, 0U);
    // This one is next in line, and those behind it must not wait for it.
    wave[2].cancel();
    EXPECT_EQ(wave[4].wait().result.cost, wave[0].wait().result.cost);
    EXPECT_EQ(wave[3].wait().result.expanded, 0U);
  }
}

TEST(PathTasks, MoreGoalsThanSearchersAreAllServed) {
  const World world = empty_grid(12, 12);
  PathTasks tasks(world, "dstar-lite", {}, {.workers = 2, .max_open = 2, .slice = 2});
  std::vector<PathTask> asked;
  asked.reserve(30);
  for (int i = 0; i < 30; ++i) asked.push_back(tasks.submit({11, 0}, {i % 5, 0}));
  for (int i = 0; i < 30; ++i) EXPECT_EQ(asked[i].wait().result.cost, 11 - i % 5);
}

TEST(PathTasks, EndInEachWay) {
  PathTasks tasks(grid_of("..........@."), "astar", {}, {.slice = 2});
  const PathTask found = tasks.submit({0, 0}, {9, 0});
  const PathTask no_path = tasks.submit({0, 0}, {11, 0});
  const PathTask late = tasks.submit({0, 0}, {9, 0}, {.timeout_ms = 0});
  const PathTask limited = tasks.submit({0, 0}, {9, 0}, {.max_expanded = 3});
  const PathTask cancelled = tasks.submit({0, 0}, {9, 0});
  cancelled.cancel();
  EXPECT_EQ(found.poll(), nullptr);
  EXPECT_EQ(found.wait_for(0), nullptr);

  const TickReport report = tasks.tick();
  EXPECT_EQ(report.ended, 5);
  EXPECT_EQ(report.pending, 0);
  EXPECT_EQ(report.expanded, 9 + 10 + 3);
  found.cancel();
  EXPECT_EQ(found.poll()->result.cost, 9);
  EXPECT_EQ(no_path.poll()->result.status, Status::no_path);
  EXPECT_EQ(late.poll()->result.status, Status::timeout);
  EXPECT_EQ(limited.poll()->result.status, Status::limit);
  EXPECT_EQ(limited.poll()->result.expanded, 3);
  EXPECT_EQ(cancelled.poll()->result.status, Status::cancelled);
}

TEST(PathTasks, KeepToTheExpansionsOfATick) {
  PathTasks tasks(empty_grid(101, 1), "astar", {}, {.slice = 7, .expansions_per_tick = 10});
  const PathTask first = tasks.submit({0, 0}, {100, 0});
  const PathTask second = tasks.submit({100, 0}, {0, 0});
  for (int tick = 0; tick < 20; ++tick) EXPECT_EQ(tasks.tick().expanded, 10);
  EXPECT_EQ(first.poll()->result.cost, 100);
  EXPECT_EQ(second.poll()->ticks, 20);
}

TEST(PathTasks, RepayWhatASearchInOneGoOverdrew) {
  if (!test::has_boost) GTEST_SKIP() << "it needs Boost";
  PathTasks tasks(empty_grid(36, 1), "boost-astar", {}, {.expansions_per_tick = 10});
  const PathTask first = tasks.submit({0, 0}, {35, 0});
  const PathTask second = tasks.submit({0, 0}, {35, 0});
  for (const std::uint64_t expanded : {35, 0, 0, 35}) EXPECT_EQ(tasks.tick().expanded, expanded);
}

TEST(PathTasks, KeepToTheTasksOfATick) {
  PathTasks tasks(empty_grid(9, 1), "astar", {}, {.slice = 2, .tasks_per_tick = 3});
  std::vector<PathTask> asked;
  while (asked.size() < 7) asked.push_back(tasks.submit({0, 0}, {8, 0}));
  for (const std::size_t ended : {3, 3, 1, 0}) EXPECT_EQ(tasks.tick().ended, ended);
}

TEST(PathTasks, RunOneSliceInAFrameOfNoTime) {
  PathTasks tasks(empty_grid(9, 1), "astar", {}, {.slice = 3, .frame_ms = 0});
  const PathTask task = tasks.submit({0, 0}, {8, 0});
  for (const std::uint64_t expanded : {3, 3, 2}) EXPECT_EQ(tasks.tick().expanded, expanded);
  EXPECT_EQ(task.poll()->result.cost, 8);
}

TEST(PathTasks, StarveNeitherALongTaskNorAShortOne) {
  PathTasks tasks(empty_grid(201, 1), "astar", {},
                  {.max_open = 2, .slice = 10, .tasks_per_tick = 2, .expansions_per_tick = 20});
  const PathTask far = tasks.submit({0, 0}, {200, 0});
  std::vector<PathTask> near;
  for (int tick = 0; tick < 60; ++tick) {
    near.push_back(tasks.submit({0, 0}, {10, 0}));
    tasks.clear(cell_box(0, 0));
    tasks.tick();
  }
  ASSERT_NE(far.poll(), nullptr);
  EXPECT_LE(far.poll()->ticks, 40);
  for (int i = 0; i < 50; ++i) EXPECT_LE(near[i].poll()->ticks, 2) << i;
}

TEST(PathTasks, WaitWhateverTheCaps) {
  for (const int workers : {0, 2}) {
    PathTasks tasks(empty_grid(50, 1), "astar", {}, {.workers = workers, .expansions_per_tick = 1});
    EXPECT_EQ(tasks.submit({0, 0}, {49, 0}).wait().result.cost, 49);
  }
}

TEST(PathTasks, KeepTheVersionThatTheyBeganOn) {
  PathTasks tasks(empty_grid(9, 1), "astar", {}, {.expansions_per_tick = 2});
  const PathTask before = tasks.submit({0, 0}, {8, 0});
  tasks.tick();
  tasks.block(cell_box(6, 0));
  const PathTask after = tasks.submit({0, 0}, {8, 0});
  EXPECT_EQ(before.wait().result.cost, 8);
  EXPECT_EQ(before.wait().world.version(), 0);
  EXPECT_TRUE(before.needs_replanning());
  EXPECT_EQ(after.wait().result.status, Status::no_path);
  EXPECT_EQ(after.wait().world.version(), 1);
}

TEST(PathTasks, FlagOnlyThePathsThatAnEditTouches) {
  PathTasks tasks(empty_grid(8, 8));
  const PathTask straight = tasks.submit({0, 7}, {7, 7});
  const PathTask diagonal = tasks.submit({0, 0}, {4, 4});
  tasks.tick();
  tasks.block(cell_box(3, 6));
  tasks.block(cell_box(3, 1));
  tasks.block({{-5, -5}, {-1, 20}});
  EXPECT_FALSE(straight.needs_replanning() || diagonal.needs_replanning());
  // The move from 1,1 to 2,2 needs this cell.
  tasks.block(cell_box(2, 1));
  EXPECT_TRUE(diagonal.needs_replanning());
  EXPECT_FALSE(straight.needs_replanning());
  tasks.block(cell_box(3, 7));
  EXPECT_TRUE(straight.needs_replanning());
}

TEST(PathTasks, FlagAPathWhenAnEditTouchesTheBody) {
  PathTasks tasks(empty_grid(9, 9), "astar", {.radius = 1});
  const PathTask task = tasks.submit({1, 4}, {7, 4});
  tasks.tick();
  tasks.block(cell_box(4, 6));
  EXPECT_FALSE(task.needs_replanning());
  tasks.block(cell_box(4, 5));
  EXPECT_TRUE(task.needs_replanning());
}

TEST(PathTasks, AnswerForTheVersionThatTheyNameWhileACellToggles) {
  for (const char* algorithm : test::in_this_build(
           {"astar", "islands", "jps", "boost-astar", "dstar-lite", "flow-field"})) {
    PathTasks tasks(grid_of(".../..."), algorithm, {}, {.workers = 4, .slice = 1});
    std::atomic<bool> done = false;
    std::thread editor([&] {
      for (bool blocked = true; !done; blocked = !blocked) {
        tasks.edit(std::array{Edit{cell_box(1, 0), blocked}});
        std::this_thread::yield();
      }
    });
    std::array<int, 2> seen{};
    while (seen[0] < 20 || seen[1] < 20) {
      const std::uint64_t version = tasks.world().version();
      std::vector<PathTask> asked;
      while (asked.size() < 8) asked.push_back(tasks.submit({0, 0}, {2, 0}));
      for (const PathTask& task : asked) {
        const TaskResult& answer = task.wait();
        EXPECT_GE(answer.world.version(), version);
        EXPECT_EQ(answer.result.cost, answer.world.version() % 2 == 1 ? 4 : 2) << algorithm;
        ++seen.at(answer.world.version() % 2);
      }
    }
    done = true;
    editor.join();
  }
}

TEST(PathTasks, AreRightForTheirVersionsUnderRandomEdits) {
  Random random(2);
  for (int round = 0; round < 24; ++round) {
    const int dimensions = round % 3 == 2 ? 3 : 2;
    const std::array algorithms{"islands", "jps+",       "octree",
                                "jps",     "dstar-lite", "octree:edits=lazy"};
    std::vector versions{test::random_world(dimensions, dimensions == 2 ? 24 : 8, random)};
    const Extent extent = versions[0].extent();
    PathTasks tasks(versions[0], algorithms.at(round % 6), {},
                    {.workers = round / 6, .max_open = 3, .slice = 3, .expansions_per_tick = 20});
    std::vector<std::pair<Query, PathTask>> asked;
    for (int step = 0; step < 30; ++step) {
      const Query query{test::random_cell(extent, random), test::random_cell(extent, random)};
      asked.emplace_back(query, tasks.submit(query.start, query.goal));
      const Cell low = test::random_cell(extent, random);
      tasks.edit(std::array{Edit{{low, low + Cell{1, 1, 1}}, random.chance(0.4)}});
      versions.push_back(tasks.world());
      tasks.tick();
      if (step % 7 == 0) asked.pop_back();
    }
    for (const auto& [query, task] : asked) {
      const auto& [result, searched, latency_ns, ticks] = task.wait();
      const auto costs = test::distances_from(versions.at(searched.version()),
                                              resolved({}, dimensions), query.start);
      ASSERT_EQ(result.status == Status::found, costs.contains(query.goal)) << round;
      if (dimensions == 3 || !result.cost) continue;
      EXPECT_NEAR(*result.cost, costs.at(query.goal), 1e-9);
      if (task.needs_replanning()) continue;
      const Result now = Pathfinder(versions.back()).search(query.start, query.goal);
      EXPECT_LE(now.cost.value_or(INFINITY), *result.cost + 1e-9);
    }
  }
}

TEST(PathTasks, MayOutliveTheirQueue) {
  std::vector<PathTask> asked;
  {
    PathTasks tasks(empty_grid(300, 300), "dijkstra", {},
                    {.workers = 2, .expansions_per_tick = 99});
    while (asked.size() < 20) asked.push_back(tasks.submit({0, 0}, {299, 299}));
    tasks.tick();
  }
  for (const PathTask& task : asked) EXPECT_EQ(task.wait().result.status, Status::cancelled);
}

TEST(PathTasks, ForgetATaskThatIsDropped) {
  PathTasks tasks(empty_grid(9, 1));
  PathTask task = tasks.submit({0, 0}, {8, 0});
  task = tasks.submit({0, 0}, {1, 0});
  EXPECT_EQ(tasks.tick().expanded, 1);
}

TEST(PathTasks, RefuseOptionsOutOfRange) {
  for (const TaskOptions& options : {TaskOptions{.workers = -1},
                                     {.max_open = 0},
                                     {.slice = 0},
                                     {.tasks_per_tick = 0},
                                     {.expansions_per_tick = 0},
                                     {.frame_ms = NAN}}) {
    EXPECT_THROW(PathTasks(empty_grid(2, 2), "astar", {}, options), InputError);
  }
}

TEST(EditedRegion, StaysSmallAndCoversEveryBox) {
  detail::EditedRegion region;
  for (int x = 0; x < 1000; ++x) region.add(std::array{cell_box(x, x % 7)});
  EXPECT_LE(region.boxes().size(), detail::EditedRegion::max_boxes);
  for (int x = 0; x < 1000; ++x) {
    EXPECT_TRUE(detail::touches({.points = {centre_of({x, x % 7})}}, region.boxes(), 0));
  }
}

}  // namespace
}  // namespace navbench
