// Steps in batches, and pictures that are cropped or shrunk.
#include <gmock/gmock.h>

#include <algorithm>

#include "navbench/algorithms/registry.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/render/clipping.hpp"
#include "navbench/render/panel.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

/// Any time-out makes the slices of a search this short.
constexpr std::ptrdiff_t slice = 512;
constexpr Budget in_short_slices{.timeout_ms = 1e9};

struct Batched {
  Trace steps;
  std::ptrdiff_t most_expansions = 0;
  int beginnings = 0;
};

Batched in_batches(Engine& engine, Query query) {
  Batched seen;
  TraceBatches batches([&](std::span<const TraceEvent> batch, bool begins) {
    if (begins) seen.steps.clear();
    seen.beginnings += begins ? 1 : 0;
    seen.steps.insert(seen.steps.end(), batch.begin(), batch.end());
    seen.most_expansions =
        std::max(seen.most_expansions, std::ranges::count_if(batch, is_expansion));
  });
  const auto pass_on = [&batches] {
    batches.pass_on();
    return false;
  };
  engine.search(query, {.budget = in_short_slices, .cancelled = pass_on, .trace = batches.trace()});
  batches.pass_on();
  return seen;
}

bool are_same(const Trace& a, const Trace& b) {
  return std::ranges::equal(a, b, [](const TraceEvent& x, const TraceEvent& y) {
    return x.kind == y.kind && x.node == y.node && x.parent == y.parent && x.g == y.g;
  });
}

/// Pillars, and a wall that must be walked round.
World pillars(Extent size) {
  World world = size.depth == 1 ? test::empty_grid(size.width, size.height) : test::voxels_of(size);
  for (int y = 1; y + 2 < size.height; y += 3) {
    for (int x = 1 + y % 2; x + 4 < size.width; x += 3)
      world = world.edited({{x, y, 0}, {x, y, size.depth - 1}}, true);
  }
  return world.edited({{size.width - 3, 0, 0}, {size.width - 3, size.height - 2, size.depth - 1}},
                      true);
}

TEST(Batches, HoldEveryStepOfEveryAlgorithmAndOneSliceAtMost) {
  const Registry registry;
  int with_several = 0;
  for (const Extent size : {Extent{48, 48}, Extent{16, 16, 12}}) {
    const World world = pillars(size);
    const Query query{{}, {size.width - 1, 0, size.depth - 1}};
    for (const Rules& rules :
         {Rules(), Rules{.obstacles = {{{9, 9}, 3, world.dimensions()}}}, Rules{.turn_cost = 1}}) {
      for (const std::string& name : registry.names()) {
        const Choice choice = registry.choose(name);
        const Map map(world);
        if (choice.refusal({map, map->resolved(rules)})) continue;
        SCOPED_TRACE(name);
        Engine engine(world, rules, choice);
        Trace whole;
        engine.search(query, {.trace = &whole});
        const Batched batched = in_batches(engine, query);
        EXPECT_TRUE(are_same(batched.steps, whole));
        EXPECT_LE(batched.most_expansions, 2 * slice);
        with_several += std::ranges::count_if(whole, is_expansion) > 2 * slice ? 1 : 0;
      }
    }
  }
  EXPECT_GT(with_several, 30);
}

TEST(Batches, BeginAgainWhenTheGeneralKernelTakesOver) {
  const Rules rules{.obstacles = std::vector<Obstacle>(40, {{0, 0}, 5000})};
  Engine engine(test::empty_grid(3000, 1), rules, Registry().choose("astar"));
  Trace whole;
  engine.search({{}, {2999, 0}}, {.trace = &whole});
  const Batched batched = in_batches(engine, {{}, {2999, 0}});
  EXPECT_EQ(batched.beginnings, 2);
  EXPECT_TRUE(are_same(batched.steps, whole));
}

TEST(Cropping, HoldsThePointsInHalfOfTheMapOrLeavesItWhole) {
  Random random(1);
  int cropped = 0;
  for (int round = 0; round < 2000; ++round) {
    const Extent size{random.between(1, 400), random.between(1, 400), random.between(1, 200)};
    const Box whole{{}, {size.width - 1, size.height - 1, size.depth - 1}};
    const Cell first = test::random_cell(size, random);
    const Box ends = clipped({first, first + test::random_cell({90, 90, 90}, random)}, size);
    const auto part = cells_around(std::array{centre_of(ends.low), centre_of(ends.high)}, whole);
    if (!part) continue;
    ++cropped;
    ASSERT_TRUE(part->contains(ends.low) && part->contains(ends.high));
    ASSERT_EQ(clipped(*part, size), *part);
    const auto [x, y, z] = part->high - part->low;
    ASSERT_LE(std::max({x, y, z}), std::max({size.width, size.height, size.depth}) / 2 + 1);
  }
  EXPECT_GT(cropped, 1000);
  EXPECT_FALSE(cells_around(std::array{Position{5, 5}, Position{200, 5}}, {{}, {255, 255}}));
}

TEST(Cropping, ShowsTheSameCellsAsTheWholePictureAlongEveryAxis) {
  const World world = test::voxels_of({100, 100, 100}, {{52, 61, 70}, {45, 64, 77}, {3, 3, 3}});
  const Query query{{50, 60, 70}, {54, 63, 76}};
  Trace trace;
  const Result result =
      Engine(world, {}, Registry().choose("astar")).search(query, {.trace = &trace});
  for (const int axis : {0, 1, 2}) {
    const View view = View{axis}.around(result.path.points, world.extent());
    ASSERT_TRUE(view.part);
    Panel whole(world, {}, {axis}, 100);
    Panel part(world, {}, view, 100);
    whole.draw_search(query, result, trace);
    part.draw_search(query, result, trace);
    EXPECT_EQ(part.frame().cell_pixels(), 3);
    Box face = *view.part;
    (axis == 0 ? face.high.x : axis == 1 ? face.high.y : face.high.z) = 0;
    for_each_cell(face, [&](Cell cell) {
      ASSERT_EQ(part.tiles().colours[part.frame().tile(centre_of(cell))],
                whole.tiles().colours[whole.frame().tile(centre_of(cell))]);
    });
  }
}

TEST(Cropping, CutsALineWhereItLeavesAndComesBack) {
  const auto parts = clipped_line({{2, 2}, {14, 2}, {14, 6}, {8, 6}, {8, 8}}, {10, 10});
  ASSERT_EQ(parts.size(), 2U);
  EXPECT_DOUBLE_EQ(parts[0].back().x, 10);
  EXPECT_DOUBLE_EQ(parts[1].front().x, 10);
  EXPECT_EQ(parts[1].size(), 3U);
  EXPECT_TRUE(clipped_line({{11, 2}}, {10, 10}).empty());
  EXPECT_EQ(clipped_polygon({{-50, -50}, {90, -50}, {0, 90}}, {10, 10}).size(), 4U);
}

int brightness(Colour colour) { return colour.red + colour.green + colour.blue; }

TEST(Steps, LeaveThinWallsAndVoxelsInSight) {
  const World grid = test::empty_grid(256, 256).edited({{130, 0}, {130, 200}}, true);
  const World voxels = test::voxels_of({16, 16, 8}).edited({{8, 4, 0}, {8, 4, 3}}, true);
  for (const auto& [world, wall, goal] :
       {std::tuple(grid, Position{130, 100}, Cell{255, 0}), {voxels, {8, 4}, {15, 15, 7}}}) {
    Trace trace;
    const Result result =
        Engine(world, {}, Registry().choose("dijkstra")).search({{}, goal}, {.trace = &trace});
    Panel panel(world, {}, {}, 64);
    panel.draw_search({{}, goal}, result, trace);
    const Colour* tile = &panel.tiles().colours[panel.frame().tile(wall)];
    EXPECT_NE(tile[0], palette::wall);
    EXPECT_LT(brightness(tile[0]) + 100, std::min(brightness(tile[-1]), brightness(tile[1])));
  }
}

}  // namespace
}  // namespace navbench::detail
