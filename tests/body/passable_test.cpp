// Where an agent can be: the passable map, its edits, random queries and snapping.
#include "navbench/world/passable.hpp"

#include <gmock/gmock.h>

#include <climits>

#include "bodies.hpp"
#include "navbench/core/error.hpp"
#include "navbench/domain/cells/random_queries.hpp"
#include "navbench/domain/domain.hpp"
#include "navbench/experiment/queries/generated_replay.hpp"
#include "navbench/validate/validator.hpp"
#include "navbench/world/bit_rows.hpp"
#include "navbench/world/snap.hpp"

namespace navbench::detail {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

bool have_same_free_cells(const World& a, const World& b) {
  return std::ranges::equal(BitRows(a, {}).words(), BitRows(b, {}).words());
}

/// Long along one axis, so that it has several tiles, words and chunks.
World long_world(int dimensions, Random& random) {
  Cell size{random.between(5, 12), random.between(5, 12), dimensions == 3 ? 8 : 1};
  size.*cell_axes[random.below(dimensions)] = dimensions == 3 ? 75 : 300;
  return test::with_boxes({size.x, size.y, size.z}, random.chance(0.5) ? 2 : 50, random);
}

Rules random_agent(const World& world, Random& random) {
  Rules rules = test::with_body(resolved({}, world.dimensions()), random);
  if (random.chance(0.3)) rules.cost_array = test::random_walls(world.extent(), random);
  return rules;
}

TEST(Passable, IsWhereTheAgentFitsAndTheValidatorAgrees) {
  Random random(1);
  for (int trial = 0; trial < 120; ++trial) {
    const int dimensions = trial % 4 == 0 ? 3 : 2;
    const World world = trial % 3 == 0 ? test::random_world(dimensions, 12, random)
                                       : long_world(dimensions, random);
    const Rules rules = random_agent(world, random);
    const World expected = test::positions_in(world, rules);
    ASSERT_TRUE(have_same_free_cells(passable_world(world, rules), expected)) << trial;
    for (int i = 0; i < 50; ++i) {
      const Cell cell = test::random_cell(world.extent(), random);
      ASSERT_EQ(!Map(world)->validator().status_of_endpoints(rules, {cell, cell}),
                expected.is_free(cell, {}));
    }
  }
}

TEST(Passable, TakesALargeBodyRoundFewWalls) {
  const World world = test::empty_grid(700, 300).edited({{350, 150}, {350, 150}}, true);
  const World round = passable_world(world, {.radius = 100});
  const World box = passable_world(world, {.footprint{200, 70}});
  for_each_cell(box_of(world.extent()), [&](Cell at) {
    const auto gap = [](int cells) { return std::max(std::abs(cells) - 0.5, 0.0); };
    ASSERT_EQ(round.is_free(at, {}), (Box{{100, 100}, {599, 199}}.contains(at) &&
                                      std::hypot(gap(at.x - 350), gap(at.y - 150)) >= 100));
    ASSERT_EQ(box.is_free(at, {}),
              (Box{{}, {500, 230}}.contains(at) && !Box{{151, 81}, {350, 150}}.contains(at)));
  });
  for (const Rules& huge : {Rules{.radius = 1e12}, Rules{.footprint{1 << 20, 1 << 20}}}) {
    EXPECT_FALSE(BitRows(passable_world(world, huge), {}).first_free_from({}));
  }
}

TEST(Passable, FollowsEditsAndSaysWhereItChanged) {
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    World world = long_world(2 + trial % 2, random);
    const Rules rules = random_agent(world, random);
    Map passable = Map(world)->passable(rules);
    for (int round = 0; round < 6; ++round) {
      std::vector<Box> changes(random.between(1, 3));
      for (Box& box : changes) {
        box = test::random_box(world, 8, random);
        world = world.edited(box, random.chance(0.5));
      }
      const World before = passable->cells();
      passable = Map(world)->passable_after(rules, passable, changes);
      ASSERT_EQ(passable->hash(), passable_world(world, rules).hash()) << trial;
      World outside_before = before;
      World outside_now = passable->cells();
      for (const Box box : Map(world)->passable_changes(rules, changes)) {
        outside_before = outside_before.edited(box, true);
        outside_now = outside_now.edited(box, true);
      }
      ASSERT_TRUE(have_same_free_cells(outside_before, outside_now)) << trial;
    }
  }
}

TEST(Passable, AnEditLeavesNoTrailOfChunks) {
  const Rules rules{.moves = 26, .radius = 2};
  const World world = test::voxels_of({128, 128, 128});
  const Box box{{60, 60, 60}, {67, 67, 67}};
  const World first = passable_world(world, rules);
  const World second = passable_after(world.edited(box, true), rules, first, {&box, 1});
  EXPECT_GT(second.voxels()->bytes(), first.voxels()->bytes());
  EXPECT_EQ(passable_after(world, rules, second, {&box, 1}).voxels()->bytes(),
            first.voxels()->bytes());
}

TEST(Footprint, MustSuitTheMap) {
  const auto fault = [](Extent size, int dimensions) {
    return [=] { resolved({.footprint = size}, dimensions); };
  };
  EXPECT_THAT(fault({2, 2, 2}, 2), ThrowsMessage<InputError>(HasSubstr("is WxH, not 2x2x2")));
  EXPECT_THAT(fault({0, 2}, 2), ThrowsMessage<InputError>(HasSubstr("sides of 1 to")));
  EXPECT_THAT(fault({2, 2, INT_MAX}, 3), ThrowsMessage<InputError>(HasSubstr("sides of 1 to")));
}

TEST(CostArray, MayHoldAnythingOnBlockedCellsAndOnlyInfinityOnFreeOnes) {
  const World world = test::grid_of(".@.");
  for (const double odd : {0.0, -1.0, 1e9, -double{INFINITY}, double{NAN}}) {
    const Rules on_wall = Map(world)->resolved({.cost_array{{3, 1}, {2, odd, INFINITY}}});
    EXPECT_EQ(on_wall.cost_array.least(), 2);
    const Map passable = Map(world)->passable(on_wall);
    EXPECT_TRUE(have_same_free_cells(passable->cells(), test::grid_of(".@@")));

    const Box wall{{1, 0}, {1, 0}};
    const Map opened = world.edited(wall, false);
    const auto names_the_cell = ThrowsMessage<InputError>(HasSubstr("on the free cell 1,0"));
    EXPECT_THAT([&] { opened->resolved(on_wall); }, names_the_cell);
    EXPECT_THAT(([&] { opened->passable_after(on_wall, passable, {&wall, 1}); }), names_the_cell);
  }
}

TEST(RandomQueries, AreWhereTheAgentFits) {
  Random random(3);
  for (int trial = 0; trial < 20; ++trial) {
    const World world = test::with_boxes({30, 20, trial % 2 == 0 ? 1 : 12}, 8, random);
    const Rules rules = random_agent(world, random);
    for (const ScenarioQuery& entry : Map(world)->random_queries(rules, 15, trial).queries) {
      EXPECT_TRUE(test::fits(world, rules, entry.query.start));
      EXPECT_TRUE(test::fits(world, rules, entry.query.goal));
    }
  }
  EXPECT_THAT([] { Map(test::empty_grid(3, 3))->random_queries({.radius = 2}, 1, 1); },
              ThrowsMessage<InputError>(HasSubstr("--radius fits nowhere")));
}

TEST(RandomQueries, OfAReplayAreWhereTheAgentFitsAtThatStep) {
  Random random(4);
  const World start = test::with_boxes({60, 60}, 60, random);
  for (const Rules& rules : {Rules{.radius = 1}, Rules{.footprint{3, 2}}}) {
    const Replay replay = generate_replay("made", start, rules, {.steps = 10, .queries = 5});
    World world = start;
    int asked = 0;
    for (const auto& [changes, queries] : replay.scenario.steps()) {
      for (const Change& change : changes) world = change.applied_to(world);
      for (const ScenarioQuery& entry : queries) {
        ++asked;
        EXPECT_TRUE(test::fits(world, rules, entry.query.start));
        EXPECT_TRUE(test::fits(world, rules, entry.query.goal));
      }
    }
    EXPECT_EQ(asked, 50);
  }
}

std::optional<Cell> nearest_of_all(const World& world, Cell from, double radius) {
  std::optional<Cell> nearest;
  const auto away = [from](Cell cell) { return distance(centre_of(from), centre_of(cell)); };
  for_each_cell(box_of(world.extent()), [&](Cell cell) {
    if (!world.is_free(cell, {}) || away(cell) > radius) return;
    if (!nearest || away(cell) < away(*nearest)) nearest = cell;
  });
  return nearest;
}

TEST(Snap, GivesTheFirstOfTheNearestCellsAlsoAfterEdits) {
  Random random(5);
  for (int trial = 0; trial < 40; ++trial) {
    const bool flat = trial % 2 == 0;
    World world = long_world(flat ? 2 : 3, random);
    if (trial % 4 < 2) world = world.edited(box_of(world.extent()), true);
    FreeBounds bounds(world, {});
    for (int round = 0; round < 20; ++round) {
      const int far = std::array{0, 5, 300, 1'000'000'000}[random.below(4)];
      const auto off = [&] { return random.chance(0.5) ? 0 : random.between(-far, far); };
      const Cell from =
          test::random_cell(world.extent(), random) + Cell{off(), off(), flat ? 0 : off()};
      const double radius = std::array{1.0, 5.0, 40.0, 1e10}[random.below(4)];
      const auto expected = nearest_of_all(world, from, radius);
      ASSERT_EQ(nearest_free_cell(world, {}, from, radius), expected) << trial;
      ASSERT_EQ(nearest_free_cell(world, {}, from, radius, &bounds), expected) << trial;
      const Box box = test::random_box(world, 6, random);
      world = world.edited(box, random.chance(0.4));
      bounds = bounds.after(world, {}, {&box, 1});
    }
  }
}

// To read every cell for each of these queries would take an hour.
TEST(Snap, AnswersFromFarOutsideABillionVoxels) {
  const Extent size{1024, 1024, 1024};
  const Cell pocket{1000, 900, 800};
  VoxelsBuilder rock(size, /*blocked=*/true);
  rock.set(pocket, false);
  const auto expect_snaps = [](const World& world, double radius, Cell start, Cell goal) {
    const Rules rules{.moves = 26, .snap_radius = 1e9, .radius = radius};
    const Map passable = Map(world)->passable(rules);
    for (int i = 0; i < 200; ++i) {
      ASSERT_EQ(passable->snapped(rules, {{-90000, -90000, -i}, {500, 600, 5'000'000 + i}}),
                (Query{start, goal}));
    }
  };
  expect_snaps(test::voxels_of(size), 0, {0, 0, 0}, {500, 600, 1023});
  expect_snaps(test::voxels_of(size), 2, {2, 2, 2}, {500, 600, 1021});
  expect_snaps(std::move(rock).build(), 0, pocket, pocket);
}

}  // namespace
}  // namespace navbench::detail
