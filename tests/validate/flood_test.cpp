#include <gtest/gtest.h>

#include "navbench/validate/cell_validator.hpp"
#include "support/oracle.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

TEST(Flood, JoinsWhatAPlainSearchDoesHoweverOftenItIsAsked) {
  int apart = 0;
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const World world = test::random_world(2 + seed % 2, seed % 2 == 0 ? 20 : 7, random);
    const Rules rules = test::random_rules(world.dimensions(), random);
    const Reachability reaches = CellValidator(world).reachability(rules);
    for (int starts = 0; starts < 4; ++starts) {
      const Cell start = test::random_cell(world.extent(), random);
      if (!world.is_free(start, rules.terrain)) continue;
      const auto reached = test::distances_from(world, rules, start);
      for (int goals = 0; goals < 10; ++goals) {
        const Cell goal = test::random_cell(world.extent(), random);
        if (!world.is_free(goal, rules.terrain)) continue;
        ASSERT_EQ(reaches({start, goal}), reached.contains(goal)) << seed;
        apart += reached.contains(goal) ? 0 : 1;
      }
    }
  }
  EXPECT_GT(apart, 100);
}

TEST(Flood, KeepsABodyOutOfANarrowGap) {
  const CellValidator validator(test::grid_of("...@.../......./...@..."));
  EXPECT_TRUE(validator.reachability(resolved({.radius = 0.5}, 2))({{1, 1}, {5, 1}}));
  EXPECT_FALSE(validator.reachability(resolved({.radius = 0.6}, 2))({{1, 1}, {5, 1}}));
}

}  // namespace
}  // namespace navbench::detail
