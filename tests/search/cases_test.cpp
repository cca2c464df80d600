// Small inputs with known answers, one for each kind of fault that pathfinders are known for.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "navbench/planner/engine.hpp"
#include "navbench/search.hpp"
#include "support/algorithms.hpp"
#include "support/worlds.hpp"

namespace navbench {
namespace {

using std::numbers::sqrt2;
using test::empty_grid;
using test::grid_of;
using test::voxels_of;

/// Those that search grids, or with `optimal` only those that promise the optimum there.
std::vector<std::string> grid_algorithms(bool optimal) {
  std::vector<std::string> names = test::runnable_names();
  std::erase_if(names, [optimal](const std::string& name) {
    const detail::Choice choice = detail::Registry().choose(name);
    return !choice.algorithm.on_grids ||
           (optimal && choice.claims({.moves = 8}).guarantee != Guarantee::optimal);
  });
  return names;
}

class OnGrids : public testing::TestWithParam<std::string> {
 protected:
  static Result search(const World& world, Cell start, Cell goal, const Rules& rules = {}) {
    return Pathfinder(world, GetParam(), rules).search(start, goal);
  }
  static bool is_euclidean() {
    return detail::Registry().choose(GetParam()).claims({.moves = 8}).metric == Metric::euclidean;
  }
  static bool accepts(const World& world, const Rules& rules) {
    const detail::Choice choice = detail::Registry().choose(GetParam());
    return !choice.refusal({world, resolved(rules, world.dimensions())});
  }
};
class OptimalOnGrids : public OnGrids {};

TEST_P(OnGrids, CornersAreNotCut) {
  // A free segment may touch the corner.
  EXPECT_EQ(search(grid_of(".@/.."), {0, 0}, {1, 1}).cost,
            GetParam() == "navmesh" || is_euclidean() ? sqrt2 : 2);
  const World crossed = grid_of(".@/@.");
  EXPECT_EQ(search(crossed, {0, 0}, {1, 1}).status, Status::no_path);
  if (accepts(crossed, {.cut_corners = true})) {
    EXPECT_EQ(search(crossed, {0, 0}, {1, 1}, {.cut_corners = true}).cost, sqrt2);
  } else {
    EXPECT_THROW(Pathfinder(crossed, GetParam(), {.cut_corners = true}), InputError);
  }
}

TEST_P(OnGrids, TheStartMayBeTheGoal) {
  const Result result = search(grid_of(".."), {0, 0}, {0, 0});
  EXPECT_EQ(result.cost, 0);
  EXPECT_EQ(result.path.points, std::vector<Position>(1));
  EXPECT_EQ(result.expanded, 0U);
}

TEST_P(OnGrids, EndpointsAreCheckedBeforeAnySearch) {
  const World world = grid_of("@..");
  const Result blocked = search(world, {0, 0}, {2, 0});
  EXPECT_EQ(blocked.status, Status::start_blocked);
  EXPECT_EQ(blocked.expanded, 0U);
  EXPECT_EQ(search(world, {2, 0}, {0, 0}).status, Status::goal_blocked);
  const Result snapped = search(world, {0, 0}, {2, 0}, {.snap_radius = 1});
  EXPECT_EQ(snapped.cost, 1);
  EXPECT_EQ(snapped.snapped, (Query{{1, 0}, {2, 0}}));
}

TEST_P(OnGrids, NothingWrapsOntoTheNextRow) {
  const World world = grid_of("..@./..@.");
  EXPECT_EQ(search(world, {0, 0}, {4, 0}).status, Status::out_of_bounds);
  EXPECT_EQ(search(world, {3, 0}, {0, 1}).status, Status::no_path);
}

TEST_P(OnGrids, NoSearchLeavesStateForTheNext) {
  Pathfinder finder(empty_grid(3, 3), GetParam());
  const Result first = finder.search({0, 0}, {2, 1});
  ASSERT_EQ(first.status, Status::found);
  for (int i = 0; i < 70'000; ++i) ASSERT_EQ(finder.search({0, 0}, {2, 1}), first) << i;
}

TEST_P(OptimalOnGrids, FindsTheOptimum) {
  const auto expect = [](const World& world, Cell goal, double by_moves, double at_any_angle) {
    EXPECT_NEAR(*search(world, {0, 0}, goal).cost, is_euclidean() ? at_any_angle : by_moves, 1e-5);
  };
  const double to_the_corner = std::hypot(1.5, 0.5);
  expect(empty_grid(3, 3), {2, 1}, 2.41421, std::hypot(2, 1));
  expect(grid_of("...../.@.../...../....."), {4, 3}, 5.82843, to_the_corner + std::hypot(2.5, 2.5));
  expect(grid_of("...../.@.../....."), {4, 2}, 4.82843, to_the_corner + std::hypot(2.5, 1.5));
  expect(empty_grid(256, 256), {255, 100}, 296.42136, std::hypot(255, 100));
}

TEST_P(OptimalOnGrids, CutsNoCornerAmongVoxelsEither) {
  const World world = voxels_of({2, 2, 2}, {{1, 0, 0}});
  if (accepts(world, {})) {
    EXPECT_NEAR(*search(world, {0, 0, 0}, {1, 1, 1}).cost, 2.41421, 1e-5);
  } else {
    EXPECT_THROW(Pathfinder(world, GetParam()), InputError);
  }
}

INSTANTIATE_TEST_SUITE_P(Cases, OnGrids, testing::ValuesIn(grid_algorithms(false)),
                         test::name_for_test);
INSTANTIATE_TEST_SUITE_P(Cases, OptimalOnGrids, testing::ValuesIn(grid_algorithms(true)),
                         test::name_for_test);

TEST(Cases, OptionsThatVoidAGuaranteeSaySo) {
  const World world = empty_grid(2, 2);
  const auto guarantee = [&](const char* algorithm, const Rules& rules = {}) {
    return Pathfinder(world, algorithm, rules).claims().guarantee;
  };
  EXPECT_EQ(guarantee("bfs"), Guarantee::fewest_steps);
  EXPECT_EQ(guarantee("astar:heuristic=manhattan"), Guarantee::valid_only);
  EXPECT_EQ(guarantee("astar:heuristic=manhattan", {.moves = 4}), Guarantee::optimal);
  if (test::has_boost) {
    EXPECT_EQ(guarantee("boost-astar:weight=2"), Guarantee::bounded);
  }
}

TEST(Cases, RoundingDoesNotInflateTheSearch) {
  EXPECT_LE(Pathfinder(empty_grid(256, 256)).search({0, 0}, {255, 100}).expanded, 300U);
}

TEST(Cases, ABudgetStopIsNotNoPath) {
  Pathfinder finder(grid_of(".........."));
  const Result whole = finder.search({0, 0}, {9, 0});
  EXPECT_EQ(whole.cost, 9);
  EXPECT_EQ(finder.search({0, 0}, {9, 0}, {.max_expanded = 3}).status, Status::limit);
  EXPECT_EQ(finder.resume(), whole);
  EXPECT_EQ(finder.search({0, 0}, {9, 0}, {.timeout_ms = 0}).status, Status::timeout);
  EXPECT_EQ(finder.resume(), whole);
  EXPECT_EQ(finder.resume().status, Status::error);
}

TEST(Cases, IslandsAnswerWithoutASearch) {
  for (const char* algorithm :
       test::in_this_build({"islands", "boost-islands", "bfs:islands=on"})) {
    const Result result = Pathfinder(grid_of("..@./..@."), algorithm).search({0, 0}, {3, 0});
    EXPECT_EQ(result.status, Status::no_path);
    EXPECT_EQ(result.expanded, 0U);
  }
}

TEST(Cases, CostsDoNotOverflowOnASerpentineGrid) {
  constexpr int side = 2048;
  std::string letters;
  for (int y = 0; y < side; ++y) {
    std::string row(side, y % 2 == 0 ? '.' : '@');
    if (y % 2 == 1) row[y % 4 == 1 ? side - 1 : 0] = '.';
    letters += row;
  }
  const World world = Grid(side, side, letters);
  for (const char* algorithm :
       test::in_this_build({"astar", "dijkstra", "bfs", "greedy", "boost-astar", "bidirectional",
                            "landmarks:count=2", "jps", "jps+", "subgoal-ch", "subgoal-ch:table=0",
                            "hub-labels"})) {
    EXPECT_EQ(Pathfinder(world, algorithm).search({0, 0}, {0, side - 1}).cost,
              side / 2 * (side + 1) - 1)
        << algorithm;
  }
}

TEST(Cases, CostsDoNotOverflowOnASerpentineOfVoxels) {
  constexpr int side = 128;
  VoxelsBuilder builder({side, side, side}, /*blocked=*/true);
  Cell at{};
  int length = 0;
  const auto dig = [&](Cell step, int count) {
    for (; count > 0; --count, ++length) builder.set(at = at + step, false);
  };
  builder.set(at, false);
  for (int z = 0; z < side; z += 2) {
    for (int y = 0; y < side; y += 2) {
      dig({at.x == 0 ? 1 : -1, 0, 0}, side - 1);
      if (y + 2 < side) dig({0, z % 4 == 0 ? 1 : -1, 0}, 2);
    }
    if (z + 2 < side) dig({0, 0, 1}, 2);
  }
  const World world = std::move(builder).build();
  for (const char* algorithm : test::in_this_build({"astar", "dijkstra", "bfs", "boost-astar"})) {
    EXPECT_EQ(Pathfinder(world, algorithm).search({0, 0, 0}, at).cost, length) << algorithm;
  }
}

TEST(Cases, AGridAndOneSearcherTakeAtMost16BytesACell) {
  const World world = empty_grid(512, 512).edited({{256, 1}, {256, 511}}, /*blocked=*/true);
  detail::Engine engine(world, {}, detail::Registry().choose("astar"));
  EXPECT_EQ(engine.search({{0, 511}, {511, 511}}).status, Status::found);
  const std::size_t letters = world.extent().cells();
  EXPECT_LE(letters + engine.preparation().graph_bytes + engine.scratch_bytes(), 16 * letters);
}

TEST(Cases, AMistypedNameGetsTheNearest) {
  const auto message = [](const char* algorithm) -> std::string {
    try {
      Pathfinder(empty_grid(1, 1), algorithm).claims();
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_NE(message("dijstra").find("'dijkstra'"), std::string::npos);
  EXPECT_NE(message("astar:wieght=2").find("'weight'"), std::string::npos);
  EXPECT_NE(message("astar:weight=nan").find("takes a number"), std::string::npos);
}

}  // namespace
}  // namespace navbench
