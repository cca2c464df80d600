// "May I build here?", by each method, against brute force.
#include "navbench/towers.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/oracle.hpp"
#include "support/worlds.hpp"
#include "towers/methods.hpp"

namespace navbench {
namespace {

using test::empty_grid;
using test::grid_of;

Placement by_brute_force(const Towers& towers, const Rules& rules, Cell at, Extent size) {
  const Box box{at, at + Cell{size.width - 1, size.height - 1}};
  const World& world = towers.world();
  if (clipped(box, world.extent()) != box) return Placement::outside;
  bool is_free = true;
  detail::for_each_cell(box, [&](Cell cell) { is_free &= world.is_free(cell, rules.terrain); });
  if (!is_free) return Placement::blocked;
  const auto& route = towers.waypoints();
  if (std::ranges::any_of(route, [&](Cell cell) { return box.contains(cell); })) {
    return Placement::covers_waypoint;
  }
  const auto reached = test::distances_from(world.edited(box, true), rules, route.front());
  return std::ranges::all_of(route, [&](Cell cell) { return reached.contains(cell); })
             ? Placement::accepted
             : Placement::parts_route;
}

/// Empty if the cell that was drawn is blocked.
std::vector<Cell> random_route(const World& world, const Rules& rules, int count, Random& random) {
  const auto island = test::distances_from(world, rules, test::random_cell(world.extent(), random));
  std::vector<Cell> route;
  while (!island.empty() && std::ssize(route) < count) {
    route.push_back(std::next(island.begin(), random.between(0, std::ssize(island) - 1))->first);
  }
  return route;
}

TEST(Towers, AcceptUntilTheRouteWouldBeSealed) {
  for (const std::string& method : detail::tower_methods()) {
    Towers towers = detail::make_towers(empty_grid(3, 3), {{0, 0}, {2, 2}}, {}, method);
    EXPECT_EQ(towers.place({2, 0}), Placement::accepted);
    EXPECT_EQ(towers.place({1, 1}), Placement::accepted);
    const World before = towers.world();
    const std::vector<Cell> forbidden{{0, 0}, {0, 1}, {0, 2}, {1, 2}, {2, 2}};
    EXPECT_EQ(towers.forbidden(), forbidden) << method;
    EXPECT_EQ(towers.place({0, 2}), Placement::parts_route) << method;
    EXPECT_EQ(towers.world().hash(), before.hash());
    EXPECT_EQ(towers.world().version(), before.version());
    EXPECT_EQ(towers.forbidden(), forbidden) << method;
  }
}

TEST(Towers, AgreeWithBruteForceByEachMethod) {
  Random random(1);
  const auto methods = detail::tower_methods();
  int parted = 0;
  for (int round = 0; round < 240; ++round) {
    const World world = test::random_world(2, 9, random);
    const Rules rules = test::random_rules(2, random);
    const auto route = random_route(world, rules, random.between(2, 4), random);
    if (route.empty()) continue;
    const std::string& method = methods[round % 2 == 0 ? 0 : round / 2 % methods.size()];
    Towers towers = detail::make_towers(world, route, rules, method);
    const auto random_size = [&] { return Extent{random.between(1, 3), random.between(1, 2)}; };
    for (int i = 0; i < 25; ++i) {
      const Cell at = test::random_cell(world.extent(), random);
      const Extent size = i % 2 == 0 ? Extent{1, 1} : random_size();
      const Placement right = by_brute_force(towers, rules, at, size);
      ASSERT_EQ(towers.place(at, size), right) << method << " in round " << round;
      parted += right == Placement::parts_route ? 1 : 0;
    }
    const Extent size = round % 3 == 0 ? random_size() : Extent{1, 1};
    std::vector<Cell> forbidden;
    detail::for_each_cell({{}, {8, 8}}, [&](Cell at) {
      if (by_brute_force(towers, rules, at, size) >= Placement::covers_waypoint) {
        forbidden.push_back(at);
      }
    });
    ASSERT_EQ(towers.forbidden(size), forbidden) << method << " in round " << round;
  }
  EXPECT_GT(parted, 100);
}

TEST(Towers, GuardEveryLegOfALongRoute) {
  std::vector<Cell> route;
  while (route.size() < 140) route.push_back({2 * static_cast<int>(route.size()), 0});
  const Towers towers(empty_grid(281, 1), route);
  EXPECT_EQ(towers.forbidden().size(), 279);
  EXPECT_EQ(towers.check({279, 0}), Placement::accepted);
}

TEST(Towers, RefuseWhatIsNoRoute) {
  const auto message = [](const World& world, const std::vector<Cell>& route) -> std::string {
    try {
      Towers(world, route).check({0, 0}, {0, 1});
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  const World world = grid_of("..@.");
  EXPECT_EQ(message(world, {{0, 0}}), "a route needs at least two waypoints");
  EXPECT_EQ(message(world, {{0, 0}, {2, 0}}), "waypoint 2,0 is on a blocked cell");
  EXPECT_EQ(message(world, {{0, 0}, {0, 1}}), "waypoint 0,1 is outside the map, which is 4x1");
  EXPECT_EQ(message(world, {{0, 0}, {1, 0}, {3, 0}}),
            "there is no path from waypoint 1,0 to waypoint 3,0");
  EXPECT_EQ(message(world, {{0, 0}, {1, 0}}), "a tower is flat and at least 1x1, not 0x1");
  EXPECT_EQ(message(test::voxels_of({2, 2, 2}), {{}, {}}),
            "towers stand on a grid, and this map is 3D");
  EXPECT_THROW(Towers(world, {{0, 0}, {1, 0}}, {.terrain = Terrain::parse("@=2")}), InputError);
}

TEST(Towers, AreOutsideWhateverTheirSize) {
  const Towers towers(empty_grid(3, 3), {{0, 0}, {2, 2}});
  EXPECT_EQ(towers.check({1, 1}, {INT32_MAX, INT32_MAX}), Placement::outside);
  EXPECT_EQ(towers.check({-1, 0}), Placement::outside);
  EXPECT_TRUE(towers.forbidden({INT32_MAX, 1}).empty());
}

}  // namespace
}  // namespace navbench
