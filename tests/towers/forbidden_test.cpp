// The list of forbidden positions, against asking about each position by itself.
#include <gmock/gmock.h>

#include <algorithm>

#include "navbench/core/boxes.hpp"
#include "navbench/towers.hpp"
#include "navbench/world/passable.hpp"
#include "support/oracle.hpp"
#include "support/worlds.hpp"
#include "towers/methods.hpp"

namespace navbench {
namespace {

std::vector<Cell> one_by_one(const Towers& towers, Extent size) {
  std::vector<Cell> positions;
  detail::for_each_cell(detail::box_of(towers.world().extent()), [&](Cell at) {
    const Placement answer = towers.check(at, size);
    if (answer == Placement::covers_waypoint || answer == Placement::parts_route)
      positions.push_back(at);
  });
  return positions;
}

/// Specks, and straight walls that make pockets, rings and islands of wall.
World scattered_walls(Random& random) {
  World world = test::empty_grid(random.between(6, 34), random.between(6, 26));
  for (int walls = random.between(0, 24); walls > 0; --walls) {
    const Cell at = test::random_cell(world.extent(), random);
    const int length = random.chance(0.4) ? 0 : random.between(1, 12);
    const Box wall{at, at + (random.chance(0.5) ? Cell{length, 0} : Cell{0, length})};
    world = world.edited(clipped(wall, world.extent()), true);
  }
  return world;
}

TEST(Forbidden, IsWhatAFloodSaysOfEachPosition) {
  Random random(1);
  int parting = 0;
  for (int round = 0; round < 400; ++round) {
    const World world = scattered_walls(random);
    Rules rules{.moves = random.chance(0.3) ? 4 : 8};
    if (random.chance(0.3)) rules.radius = 2.6 * random.fraction();
    if (random.chance(0.2)) rules.footprint = {random.between(1, 3), random.between(1, 3)};
    rules.cut_corners = rules.moves == 8 && !rules.has_body() && random.chance(0.4);
    const auto island =
        test::distances_from(detail::passable_world(world, rules),
                             {.moves = rules.moves, .cut_corners = rules.cut_corners},
                             test::random_cell(world.extent(), random));
    if (island.empty()) continue;
    std::vector<Cell> route(round % 40 == 0 ? 70 : random.between(2, 4));
    for (Cell& waypoint : route)
      waypoint = std::next(island.begin(), random.between(0, std::ssize(island) - 1))->first;
    Towers towers(world, route, rules);
    Towers flooded = detail::make_towers(world, route, rules, "flood");
    for (int turn = 0; turn < 4; ++turn) {
      const int longest = turn % 2 == 0 ? 3 : 14;
      const Extent size{random.between(1, longest), random.between(1, longest)};
      const std::vector<Cell> right = one_by_one(flooded, size);
      ASSERT_EQ(towers.forbidden(size), right) << "round " << round << ", turn " << turn;
      parting += std::ranges::count(right, Placement::parts_route,
                                    [&](Cell at) { return towers.check(at, size); });
      const Cell at = test::random_cell(world.extent(), random);
      ASSERT_EQ(towers.place(at, size), flooded.place(at, size));
    }
  }
  EXPECT_GT(parting, 1000);
}

// Visiting each tower's cells would take 6e10 steps.
TEST(Forbidden, ServesHugeTowers) {
  const Towers towers(test::empty_grid(1025, 1025), {{0, 0}, {1024, 1024}});
  EXPECT_THAT(towers.forbidden({400, 400}), testing::ElementsAre(Cell{0, 0}, Cell{625, 625}));
  EXPECT_EQ(towers.forbidden({1025, 400}).size(), 626U);
  EXPECT_THAT(towers.forbidden({INT_MAX, INT_MAX}), testing::IsEmpty());
}

TEST(Forbidden, TellsOfItsProgressAndCanBeStopped) {
  for (const std::string& method : detail::tower_methods()) {
    const Towers towers = detail::make_towers(test::empty_grid(6, 6), {{0, 0}, {5, 5}}, {}, method);
    std::vector<double> shares;
    const auto all = towers.forbidden({2, 2}, [&](double share) { shares.push_back(share); });
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_GT(shares.back(), 0.7);
    const auto stop = [](double share) {
      if (share > 0.5) throw std::range_error("enough");
    };
    EXPECT_THROW(towers.forbidden({2, 2}, stop), std::range_error);
    EXPECT_EQ(towers.forbidden({2, 2}), all);
  }
}

}  // namespace
}  // namespace navbench
