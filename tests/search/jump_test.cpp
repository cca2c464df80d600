// The searches that scan words of cells, where words begin and end, and at their own limits.
#include <gtest/gtest.h>

#include "navbench/planner/engine.hpp"
#include "navbench/search.hpp"
#include "navbench/validate/path_check.hpp"
#include "support/algorithms.hpp"
#include "support/worlds.hpp"

namespace navbench {
namespace {

World scattered(int width, int height, Random& random) {
  const double density = std::pow(random.fraction(), 3) * 0.4;
  std::string letters(Extent{width, height}.cells(), '.');
  for (char& letter : letters) letter = random.chance(density) ? '@' : '.';
  World world = Grid(width, height, letters);
  for (int boxes = random.between(0, 12); boxes > 0; --boxes) {
    const Cell low = test::random_cell(world.extent(), random);
    world = world.edited({low, low + test::random_cell({20, 20}, random)}, random.chance(0.7));
  }
  return world;
}

void expect_as_dijkstra(const World& world, const std::string& algo, Random& random, int queries) {
  Pathfinder oracle(world, test::has_boost ? "boost-dijkstra" : "dijkstra");
  Pathfinder finder(world, algo);
  for (; queries > 0; --queries) {
    const Query query{test::random_cell(world.extent(), random),
                      test::random_cell(world.extent(), random)};
    const Result right = oracle.search(query.start, query.goal);
    const Result result = finder.search(query.start, query.goal);
    ASSERT_EQ(result.status, right.status);
    if (!right.cost) continue;
    ASSERT_NEAR(*result.cost, *right.cost, 1e-6);
    ASSERT_EQ(detail::check_path(world, {.moves = 8}, query, result.path).fault, "");
  }
}

class Scanning : public testing::TestWithParam<std::string> {};

TEST_P(Scanning, IsRightAtWidthsAroundWholeWords) {
  Random random(1);
  for (const int length : {31, 32, 33, 62, 63, 64, 65, 66, 96, 126, 127, 128, 129, 130}) {
    for (const int other : {1, 3, 20, 65}) {
      SCOPED_TRACE(std::to_string(length) + " by " + std::to_string(other));
      expect_as_dijkstra(scattered(length, other, random), GetParam(), random, 25);
      expect_as_dijkstra(scattered(other, length, random), GetParam(), random, 25);
    }
  }
}

TEST_P(Scanning, TakesJumpsOfAnyLength) {
  constexpr int width = 100'000;
  World world = test::empty_grid(width, 3);
  for (const int x : {5, 40'000, width - 5})
    world = world.edited({{x, x % 2}, {x, x % 2 + 1}}, true);
  Random random(1);
  expect_as_dijkstra(world, GetParam(), random, 10);
}

INSTANTIATE_TEST_SUITE_P(Words, Scanning,
                         testing::Values("jps", "jps+", "subgoal-ch:table=16",
                                         "subgoal-ch:table=0:max-degree=6:joins=scanned",
                                         "hub-labels"),
                         test::name_for_test);

TEST(JumpTable, KeepsToSixteenBytesACellOnDenseNoise) {
  Random random(1);
  std::string letters(std::size_t{100} * 100, '.');
  for (char& letter : letters) letter = random.chance(0.1) ? '@' : '.';
  const World world = Grid(100, 100, letters);
  const std::size_t bytes =
      detail::Engine(world, {}, detail::Registry().choose("jps+")).preparation().index_bytes;
  EXPECT_LE(bytes, 16 * letters.size());
  EXPECT_GT(bytes, 15 * letters.size());
  expect_as_dijkstra(world, "jps+", random, 100);
}

}  // namespace
}  // namespace navbench
