// Which kernel runs under which costs, the way from the fast one to the general one, and the cap on
// a search's memory.
#include <gmock/gmock.h>

#include <set>

#include "body/bodies.hpp"
#include "navbench/core/random.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/search.hpp"
#include "navbench/search/tiered_buckets.hpp"
#include "random_costs.hpp"
#include "support/algorithms.hpp"
#include "support/oracle.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using test::empty_grid;
using test::grid_of;
using testing::HasSubstr;
using testing::ThrowsMessage;

const Rules extreme{.terrain = Terrain::parse(".=1e-4,S=1e8")};

std::string kernel_of(const std::string& algorithm, const Rules& rules) {
  return Registry().choose(algorithm).settings({grid_of(".S."), resolved(rules, 2)}).at("kernel");
}

TEST(Kernel, IsFastButForExtremeValuesAndFunctions) {
  for (const std::string name :
       test::in_this_build({"astar", "dijkstra", "boost-astar", "boost-dijkstra"})) {
    EXPECT_EQ(kernel_of(name, {.turn_cost = 2}), "fast");
    EXPECT_EQ(kernel_of(name, {.terrain = Terrain::parse("S=3.1416")}), "fast");
    EXPECT_EQ(kernel_of(name, {.obstacles = {{{1, 0}, 1}}, .turn_cost = 2}), "fast");
    EXPECT_EQ(kernel_of(name + ":kernel=general", {.turn_cost = 2}), "general");
    EXPECT_EQ(kernel_of(name, extreme), "general");
    EXPECT_EQ(kernel_of(name, {.extra_cost = [](Cell, Cell) { return 1; }}), "general");
    EXPECT_THAT([&] { Pathfinder(grid_of(".S."), name + ":kernel=fast", extreme); },
                ThrowsMessage<InputError>(HasSubstr("use kernel=general")));
  }
}

TEST(Kernel, KeepsStepsOfOneBesideThePenalty) {
  // Every way enters the wall of obstacles once, and then the steps decide.
  Rules rules;
  for (int y = 0; y < 30; ++y) rules.obstacles.push_back({{15, static_cast<double>(y)}, 0.1});
  for (const char* name : test::in_this_build({"astar", "dijkstra", "boost-astar", "landmarks",
                                               "bidirectional", "dstar-lite", "flow-field"})) {
    EXPECT_EQ(Pathfinder(empty_grid(30, 30), name, rules).search({0, 7}, {29, 7}).cost,
              9'999'999 + 29)
        << name;
  }
}

TEST(Kernel, AgreesWithTheGeneralOneAmongFewManyLargeOrStackedObstacles) {
  constexpr Extent map{150, 120};
  constexpr std::array<std::pair<int, double>, 4> crowds{{{1, 12}, {400, 2}, {6, 25}, {70, 0}}};
  for (unsigned seed = 0; seed < 64; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const World world = test::with_boxes(map, 10, random);
    const auto [count, radius] = crowds[seed % crowds.size()];
    Rules rules = test::random_rules(2, random);
    rules.avoid_cost = random.chance(0.5) ? Obstacle::default_cost : random.fraction();
    rules.turn_cost = seed % 3 == 0 ? random.fraction() : 0;
    for (int n = 0; n < count; ++n) {
      const Position at{random.fraction() * map.width, random.fraction() * map.height};
      rules.obstacles.push_back(radius > 0 ? Obstacle{at, radius} : Obstacle{{75, 60}, 10});
    }
    Pathfinder fast(world, "astar:kernel=fast", rules);
    Pathfinder general(world, "astar:kernel=general", rules);
    for (int n = 0; n < 5; ++n) {
      const Cell start = test::random_free_cell(world, {}, random);
      const Cell goal = test::random_free_cell(world, {}, random);
      const double least = general.search(start, goal).cost.value_or(-1);
      EXPECT_NEAR(fast.search(start, goal).cost.value_or(-1), least, 1e-4 + 1e-14 * least);
    }
  }
}

TEST(Kernel, HandsOverARouteWhoseCostsPassItsRange) {
  const World corridor = empty_grid(3000, 1);
  for (const double turn_cost : {0, 2}) {
    const Rules rules{.obstacles = std::vector<Obstacle>(40, {{0, 0}, 5000}),
                      .turn_cost = turn_cost};
    for (const char* name : test::in_this_build(
             {"astar", "boost-astar", "astar:weight=2", "landmarks", "bidirectional"})) {
      SCOPED_TRACE(name);
      if (turn_cost > 0 && name == std::string("bidirectional")) continue;
      Pathfinder finder(corridor, name, rules);
      const Result far = finder.search({}, {2999, 0});
      EXPECT_EQ(far.cost, 2999 * (40 * 9'999'999.0 + 1));
      EXPECT_THAT(far.message, HasSubstr("the general one searched"));
      const Result near = finder.search({}, {3, 0});
      EXPECT_EQ(near.cost, 3 * (40 * 9'999'999.0 + 1));
      EXPECT_EQ(near.message, "");
    }
  }
}

TEST(TieredBuckets, GiveOutKeysInOrderOfBucketHoweverFarApart) {
  constexpr std::int64_t width = 16;
  TieredRing ring(width, 10 * width);
  ring.rounds = false;
  TieredBuckets<std::int64_t> list(ring);
  Random random(1);
  list.reset(0);
  auto open = list.cursor();
  std::multiset<std::int64_t> waiting{0};
  open.push(0, 0, 0);
  for (int pushes = 0; !open.empty();) {
    const std::int64_t key = open.top();
    open.pop();
    ASSERT_EQ(key / width, *waiting.begin() / width);
    waiting.erase(waiting.find(key));
    for (int n = 0; n < 2 && pushes < 5000; ++n, ++pushes) {
      const std::int64_t next = key + random.between(0, random.chance(0.2) ? 100'000 : 200);
      waiting.insert(next);
      open.push(next, next, 0);
    }
  }
  EXPECT_THAT(waiting, testing::IsEmpty());
}

TEST(TieredBuckets, TakeMemoryOnlyForWhatWaitsAtOnce) {
  constexpr std::int64_t crowd = 10'000;
  TieredBuckets<std::int64_t> list(TieredRing(1, 100));
  list.reset(0);
  auto open = list.cursor();
  for (std::int64_t n = 0; n < crowd; ++n) open.push(0, 0, 0);
  while (!open.empty()) {
    const std::int64_t next = open.top() + 1;
    open.pop();
    if (next < 100) open.push(next, next, 0);
  }
  EXPECT_LT(list.bytes(), 4 * crowd * sizeof(std::int64_t));
}

TEST(MemoryCap, EndsASearchAsLimitWithAdviceAndCanBeRaised) {
  const World walled = test::voxels_of({64, 64, 64}).edited({{32, 0, 0}, {32, 63, 62}}, true);
  for (const char* name :
       test::in_this_build({"astar", "astar:kernel=general", "boost-astar", "dijkstra"})) {
    SCOPED_TRACE(name);
    Pathfinder finder(walled, name, {.turn_cost = 2});
    const Result capped = finder.search({}, {63, 0, 0}, {.max_memory_mb = 0.5});
    EXPECT_EQ(capped.status, Status::limit);
    EXPECT_THAT(capped.message, HasSubstr("0.5 MB of memory: raise it with --max-memory-mb"));
  }
  Pathfinder finder(walled, "astar", {.budget = {.max_memory_mb = 0.5}, .turn_cost = 2});
  EXPECT_EQ(finder.search({}, {63, 0, 0}).status, Status::limit);
  EXPECT_EQ(finder.search({}, {63, 0, 0}, {.max_memory_mb = 500}).status, Status::found);
}

}  // namespace
}  // namespace navbench::detail
