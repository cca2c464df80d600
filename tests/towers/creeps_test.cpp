// Towers against creeps that have a body, and towers that are sold.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "navbench/core/boxes.hpp"
#include "navbench/towers.hpp"
#include "support/worlds.hpp"
#include "towers/methods.hpp"

namespace navbench {
namespace {

using detail::box_of;
using detail::for_each_cell;
using test::empty_grid;
using test::grid_of;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// By the manual's words, with none of the library's clearance.
bool fits(const World& world, const Rules& rules, Cell at) {
  bool has_room = true;
  for_each_cell(box_of(rules.footprint, at), [&](Cell part) {
    const int reach = rules.radius > 0 ? 3 : 0;
    for_each_cell({{-reach, -reach}, {reach, reach}}, [&](Cell step) {
      const double gap =
          std::hypot(std::max(std::abs(step.x) - 0.5, 0.0), std::max(std::abs(step.y) - 0.5, 0.0));
      if (step == Cell{} || gap < rules.radius)
        has_room &= world.is_free(part + step, rules.terrain);
    });
  });
  return has_room;
}

/// Straight moves join all that diagonal ones do, unless those cut corners.
std::set<Cell> flood(const World& world, const Rules& rules, Cell from) {
  std::set<Cell> wet;
  std::set<Cell> seen;
  for (std::vector<Cell> front{from}; !front.empty();) {
    const Cell cell = front.back();
    front.pop_back();
    if (!seen.insert(cell).second || !fits(world, rules, cell)) continue;
    wet.insert(cell);
    for (const Cell step : {Cell{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) front.push_back(cell + step);
  }
  return wet;
}

Placement by_flooding(const Towers& towers, const Rules& rules, Box box) {
  const World& before = towers.world();
  if (clipped(box, before.extent()) != box) return Placement::outside;
  bool is_free = true;
  for_each_cell(box, [&](Cell cell) { is_free &= before.is_free(cell, rules.terrain); });
  if (!is_free) return Placement::blocked;
  const World after = before.edited(box, true);
  const auto& route = towers.waypoints();
  if (!std::ranges::all_of(route, [&](Cell cell) { return fits(after, rules, cell); })) {
    return Placement::covers_waypoint;
  }
  const auto wet = flood(after, rules, route.front());
  return std::ranges::all_of(route, [&](Cell cell) { return wet.contains(cell); })
             ? Placement::accepted
             : Placement::parts_route;
}

struct Game {
  World world;
  Rules rules{};
  std::vector<Cell> route{};
};

Game random_game(Random& random) {
  for (;;) {
    const Extent size{random.between(8, 18), random.between(8, 14)};
    std::string letters(size.cells(), '.');
    for (char& letter : letters) letter = random.chance(0.02) ? 'T' : "..SG"[random.below(4)];
    Game game{Grid(size.width, size.height, letters), {.moves = random.chance(0.5) ? 4 : 8}};
    const int kind = random.between(0, 4);
    if (kind < 3)
      game.rules.radius = kind == 0 ? 0.5 * random.between(1, 5) : 2.6 * random.fraction();
    if (kind == 2 || kind == 3) game.rules.footprint = {random.between(1, 3), random.between(1, 3)};
    const auto island = flood(game.world, game.rules, test::random_cell(size, random));
    if (island.size() < 10) continue;
    for (int count = random.between(2, 3); count > 0; --count) {
      game.route.push_back(*std::next(island.begin(), random.between(0, std::ssize(island) - 1)));
    }
    return game;
  }
}

TEST(Creeps, EachMethodAgreesWithAFloodAndAFreshStartThroughBuildsAndSales) {
  Random random(1);
  const auto methods = detail::tower_methods();
  int parted = 0;
  int sold = 0;
  for (int round = 0; round < 120; ++round) {
    const auto [world, rules, route] = random_game(random);
    const std::string& method = methods[round % 2 == 0 ? 0 : round / 2 % methods.size()];
    SCOPED_TRACE(method + " in round " + std::to_string(round));
    Towers towers = detail::make_towers(world, route, rules, method);
    std::vector<Box> built;
    for (int i = 0; i < 30; ++i) {
      const Extent size{random.between(1, 3), random.between(1, 2)};
      const Box box = box_of(size, test::random_cell(world.extent(), random));
      const Placement right = by_flooding(towers, rules, box);
      ASSERT_EQ(towers.place(box.low, size), right);
      parted += right == Placement::parts_route ? 1 : 0;
      if (right == Placement::accepted) built.push_back(box);
      if (built.empty() || !random.chance(0.15)) continue;
      std::swap(built[random.below(built.size())], built.back());
      ASSERT_EQ(towers.remove(built.back().high), built.back());
      built.pop_back();
      ++sold;
    }
    ASSERT_THAT(towers.built(), testing::UnorderedElementsAreArray(built));
    Towers fresh(world, route, rules);
    for (const Box box : built) fresh.place(box.low, detail::extent_of(box));
    ASSERT_EQ(towers.world().hash(), fresh.world().hash());
    ASSERT_EQ(towers.forbidden({2, 1}), fresh.forbidden({2, 1}));
    for (const Box box : built) towers.remove(box.low);
    ASSERT_EQ(towers.world().hash(), world.hash());
  }
  EXPECT_GT(parted, 100);
  EXPECT_GT(sold, 200);
}

TEST(Creeps, NeedAGapAsWideAsTheirBody) {
  const World hall = empty_grid(11, 4);
  const std::vector<Cell> route{{1, 1}, {9, 1}};
  EXPECT_EQ(Towers(hall, route).check({5, 1}, {1, 2}), Placement::accepted);
  const Towers wide(hall, route, {.footprint = {2, 2}});
  EXPECT_EQ(wide.check({5, 1}, {1, 2}), Placement::parts_route);
  EXPECT_EQ(wide.check({5, 1}), Placement::accepted);
  EXPECT_EQ(wide.check({2, 2}), Placement::covers_waypoint);
  const Towers round(hall, route, {.radius = 1});
  EXPECT_EQ(round.check({5, 1}), Placement::parts_route);
  EXPECT_EQ(round.check({5, 0}), Placement::accepted);
}

TEST(Creeps, ThatDoNotFitAreRefusedWithTheCause) {
  EXPECT_THAT([] { Towers(empty_grid(9, 9), {{0, 4}, {4, 4}}, {.radius = 1}); },
              ThrowsMessage<InputError>(HasSubstr("waypoint 0,4 is too near a wall")));
  EXPECT_THAT([] { Towers(empty_grid(9, 9), {{4, 4}, {4, 5}}, {.radius = 1e9}); },
              ThrowsMessage<InputError>(HasSubstr("waypoint 4,4 is too near a wall")));
  EXPECT_THAT([] { Towers(grid_of("..@../....."), {{0, 0}, {3, 0}}, {.footprint = {2, 2}}); },
              ThrowsMessage<InputError>(HasSubstr("3,0 that the agent fits through")));
}

TEST(Sales, OfWhatIsNoTowerAreErrorsAndChangeNothing) {
  Towers towers(grid_of("..@./...."), {{0, 0}, {3, 0}});
  ASSERT_EQ(towers.place({1, 0}), Placement::accepted);
  const auto expect_error = [&](Cell at, const std::string& message) {
    const std::string before = towers.world().hash();
    EXPECT_THAT([&] { towers.remove(at); }, ThrowsMessage<InputError>(message));
    EXPECT_EQ(towers.world().hash(), before);
  };
  expect_error({2, 0}, "there is no tower to remove at 2,0: that is a wall of the map");
  expect_error({4, 0}, "there is no tower to remove at 4,0: that is outside the map");
  towers.remove({1, 0});
  expect_error({1, 0}, "there is no tower to remove at 1,0: that cell is free");
}

}  // namespace
}  // namespace navbench
