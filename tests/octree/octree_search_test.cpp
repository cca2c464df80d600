// `octree` and `boost-octree`, against the validator, Dijkstra's search and each other.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "navbench/algorithms/registry.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/validate/path_check.hpp"
#include "support/algorithms.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using test::voxels_of;

Engine engine_for(const World& world, std::string_view algorithm) {
  return {world, {}, Registry().choose(algorithm)};
}

void expect_legal(const Engine& engine, Query query, const Result& result) {
  ASSERT_EQ(result.status, Status::found) << result.message;
  const PathCheck check =
      check_path(engine.problem().world(), engine.problem().rules, query, result.path);
  EXPECT_EQ(check.fault, "");
  EXPECT_NEAR(check.cost, *result.cost, 1e-6);
}

/// Calls `check(world, queries)` on seeded scenes of odd sizes.
template <class Check>
void on_random_scenes(int count, Check check) {
  for (int seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    const World world = test::random_world(3, seed % 10 == 0 ? 41 : 15, random);
    std::vector<Query> queries(20);
    for (Query& query : queries) {
      query = {test::random_cell(world.extent(), random),
               test::random_cell(world.extent(), random)};
    }
    check(world, queries);
  }
}

class EveryOctree : public testing::TestWithParam<const char*> {};

TEST_P(EveryOctree, GoesStraightWithinOneLeaf) {
  const Result result = engine_for(voxels_of({8, 8, 8}), GetParam()).search({{1, 1, 1}, {2, 1, 1}});
  EXPECT_EQ(result.cost, 1.0);
  EXPECT_EQ(result.path, (Path{PathKind::free_segments, {{1, 1, 1}, {2, 1, 1}}}));
  EXPECT_EQ(result.expanded, 0U);
}

TEST_P(EveryOctree, DoesNotFlyThroughPadding) {
  Engine engine = engine_for(voxels_of({5, 1, 1}, {{2, 0, 0}}), GetParam());
  EXPECT_EQ(engine.search({{0, 0, 0}, {4, 0, 0}}).status, Status::no_path);
}

TEST_P(EveryOctree, DoesNotSqueezeBetweenVoxelsThatTouch) {
  Engine engine = engine_for(voxels_of({2, 2, 1}, {{1, 0, 0}, {0, 1, 0}}), GetParam());
  EXPECT_EQ(engine.search({{0, 0, 0}, {1, 1, 0}}).status, Status::no_path);
}

TEST_P(EveryOctree, StartIsTheGoal) {
  Engine engine = engine_for(voxels_of({2, 2, 2}, {{1, 0, 0}}), GetParam());
  const Result result = engine.search({{0, 1, 1}, {0, 1, 1}});
  EXPECT_EQ(result.cost, 0.0);
  EXPECT_EQ(result.path.points, (std::vector<Position>{{0, 1, 1}}));
}

TEST_P(EveryOctree, StaysLegalAtTheFarEndOfTheLongestMap) {
  constexpr int last = Voxels::max_side - 1;
  Engine engine = engine_for(voxels_of({last + 1, 8, 8}, {{last - 9, 1, 1}}), GetParam());
  const Query query{{0, 1, 1}, {last, 1, 1}};
  expect_legal(engine, query, engine.search(query));
}

TEST_P(EveryOctree, FindsALegalPathWheneverDijkstraDoes) {
  int found = 0;
  int unreachable = 0;
  on_random_scenes(120, [&](const World& world, const std::vector<Query>& queries) {
    Engine reference = engine_for(world, "dijkstra");
    Engine engine = engine_for(world, GetParam());
    for (const Query& query : queries) {
      const Status expected = reference.search(query).status;
      const Result result = engine.search(query);
      if (engine.claims().complete || result.status != Status::no_path) {
        ASSERT_EQ(result.status, expected);
      }
      if (result.status == Status::found) expect_legal(engine, query, result);
      found += result.status == Status::found ? 1 : 0;
      unreachable += expected == Status::no_path ? 1 : 0;
    }
  });
  EXPECT_GT(found, 200);
  EXPECT_GT(unreachable, 20);
}

TEST_P(EveryOctree, ReuseTracingAndSlicingChangeNothing) {
  on_random_scenes(20, [&](const World& world, const std::vector<Query>& queries) {
    Engine reused = engine_for(world, GetParam());
    for (const Query& query : queries) {
      const Result whole = reused.fork().search(query);
      Trace trace;
      const Control control{.budget = {.max_expanded = 3}, .trace = &trace};
      Result sliced = reused.search(query, control);
      ASSERT_EQ(sliced.status == Status::limit, whole.expanded > 3U);
      ASSERT_EQ(sliced.expanded, std::min<std::uint64_t>(*whole.expanded, 3));
      if (!reused.claims().resumable) {
        trace.clear();
        sliced = reused.search(query, {.trace = &trace});
      }
      while (sliced.status == Status::limit) sliced = reused.resume(control);
      ASSERT_EQ(sliced, whole);
      EXPECT_EQ(std::ranges::count(trace, TraceEvent::Kind::expand, &TraceEvent::kind),
                *whole.expanded);
      EXPECT_EQ(trace.size(), *whole.expanded + *whole.generated);
    }
  });
}

TEST_P(EveryOctree, StopsAtATimeOutOrWhenCancelled) {
  Engine engine = engine_for(voxels_of({16, 16, 16}, {{8, 8, 8}}), GetParam());
  const Query query{{0, 0, 0}, {15, 15, 15}};
  EXPECT_EQ(engine.search(query, {.budget = {.timeout_ms = 0}}).status, Status::timeout);
  EXPECT_EQ(engine.search(query, {.cancelled = [] { return true; }}).status, Status::cancelled);
}

INSTANTIATE_TEST_SUITE_P(Options, EveryOctree,
                         testing::ValuesIn(test::in_this_build(
                             {"octree", "octree:shortcut=off", "octree:weight=1.1",
                              "octree:weight=0", "octree:weight=1000", "octree:order=greedy",
                              "octree:min-leaf=2", "octree:route=centres",
                              "octree:route=centres:order=greedy:shortcut=on", "boost-octree",
                              "boost-octree:weight=2:min-leaf=2"})));

TEST(OctreeSearch, CentresAgreeWithBoost) {
  if (!test::has_boost) GTEST_SKIP() << "it needs Boost";
  for (const std::string options : {"", ":min-leaf=2"}) {
    on_random_scenes(100, [&](const World& world, const std::vector<Query>& queries) {
      Engine ours = engine_for(world, "octree:route=centres" + options);
      Engine twin = engine_for(world, "boost-octree" + options);
      ASSERT_NE(ours.claims().exact_on, "");
      ASSERT_EQ(ours.claims().exact_on, twin.claims().exact_on);
      for (const Query& query : queries) {
        EXPECT_NEAR(ours.search(query).cost.value_or(-1), twin.search(query).cost.value_or(-1),
                    1e-6);
      }
    });
  }
}

TEST(OctreeSearch, ClaimsNoMoreThanItKeeps) {
  const auto claims = [](std::string_view typed) { return Registry().choose(typed).claims({}); };
  for (const auto* inexact :
       test::in_this_build({"octree", "octree:route=centres:order=greedy",
                            "boost-octree:weight=1.1", "boost-octree:shortcut=on"})) {
    EXPECT_EQ(claims(inexact).exact_on, "") << inexact;
  }
  if (test::has_boost) {
    EXPECT_NE(claims("boost-octree").exact_on, claims("boost-octree:min-leaf=2").exact_on);
  }
  EXPECT_TRUE(claims("octree").complete);
  EXPECT_FALSE(claims("octree:min-leaf=2").complete);
}

TEST(OctreeSearch, RefusesRulesByName) {
  const auto refusal = [](std::string_view typed, const Rules& rules) {
    return Registry().choose(typed).refusal({voxels_of({2, 2, 2}), rules}).value_or("");
  };
  for (const auto* name : test::in_this_build({"octree", "boost-octree"})) {
    EXPECT_TRUE(refusal(name, {.moves = 6}).starts_with("does not support --moves 6"));
    EXPECT_TRUE(refusal(name, {.cut_corners = true}).starts_with("does not support --cut-corners"));
  }
  EXPECT_TRUE(refusal("octree:order=greedy:weight=2", {}).starts_with("cannot take a weight"));
}

TEST(OctreeSearch, ShortcutsGiveTheStraightLineWhereItIsClear) {
  const World world = voxels_of({32, 32, 32}, {{0, 31, 0}, {20, 3, 28}});
  const Result result = engine_for(world, "octree").search({{1, 2, 3}, {30, 25, 17}});
  EXPECT_EQ(result.path.points, (std::vector<Position>{{1, 2, 3}, {30, 25, 17}}));
}

TEST(OctreeSearch, ACoarseTreeServesAnEndpointBesideAWall) {
  Engine engine = engine_for(voxels_of({16, 16, 16}, {{1, 1, 1}}), "octree:min-leaf=4");
  const Query query{{2, 1, 1}, {15, 15, 15}};
  expect_legal(engine, query, engine.search(query));
}

}  // namespace
}  // namespace navbench::detail
