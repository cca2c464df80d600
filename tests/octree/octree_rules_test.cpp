// The octree with a body, among obstacles and under a turn cost, against the validator and floods.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <set>

#include "navbench/algorithms/registry.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/experiment/judge.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/validate/path_check.hpp"
#include "support/algorithms.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using test::random_cell;
using test::voxels_of;

Engine engine_for(const World& world, const Rules& rules, std::string_view algorithm = "octree") {
  return {world, rules, Registry().choose(algorithm)};
}

/// A slab or a block, up to `side` across.
Box random_box(Extent extent, int side, Random& random) {
  const Cell low = random_cell(extent, random);
  Cell span = random_cell({side, side, side}, random);
  if (random.chance(0.6)) span.*cell_axes.at(random.below(3)) = 0;
  return {low, low + span};
}

/// With room for a body.
World roomy_world(int side, int boxes, Random& random) {
  const auto length = [&] { return random.between(side / 2, side); };
  VoxelsBuilder builder({length(), length(), length()});
  for (int n = 0; n < boxes; ++n) {
    builder.fill(random_box(builder.view().extent(), n % 3 == 0 ? side : 3, random), true);
  }
  return std::move(builder).build();
}

Query random_query(const Engine& engine, Random& random) {
  const World& passable = engine.prepared()->passable->cells("a test");
  const auto free_cell = [&] {
    Cell cell = random_cell(passable.extent(), random);
    for (int tries = 0; tries < 30 && !passable.is_free(cell, {}); ++tries) {
      cell = random_cell(passable.extent(), random);
    }
    return cell;
  };
  return {free_cell(), free_cell()};
}

std::vector<Obstacle> random_obstacles(Extent extent, int count, double largest, Random& random) {
  std::vector<Obstacle> obstacles;
  while (std::ssize(obstacles) < count) {
    const Position offset{random.fraction(), random.fraction(), random.fraction()};
    obstacles.push_back(
        {centre_of(random_cell(extent, random)) + offset, largest * random.fraction()});
  }
  return obstacles;
}

Rules random_body(Random& random) {
  const std::array<Rules, 6> bodies{{{.radius = 0.4},
                                     {.radius = 0.8},
                                     {.radius = 1},
                                     {.radius = 1.7},
                                     {.footprint = {2, 2, 2}},
                                     {.footprint = {1, 3, 2}}}};
  return bodies.at(random.below(bodies.size()));
}

/// Holds the answer, smoothed too, to the judge, and its status to a flood. True if it has a path.
bool expect_right(Engine& engine, Query query) {
  Problem problem = engine.problem();
  problem.rules.obstacles = engine.obstacles();
  Result result = engine.search(query);
  EXPECT_EQ(inspect(problem, query, result, {}).fault, "");
  if (result.status == Status::no_path && engine.claims().complete) {
    EXPECT_FALSE(problem.map->validator().reachability(problem.rules)(query));
  }
  if (result.status != Status::found) return false;
  const Path original = result.path;
  engine.smooth(result);
  EXPECT_EQ(smoothing_fault(problem, query, original, result), "");
  return true;
}

/// Edits the world and moves any obstacles between queries.
void expect_right_on_seeded_worlds(std::string_view algorithm,
                                   const std::function<Rules(const World&, Random&)>& rules_for) {
  int found = 0;
  for (int seed = 0; seed < 40 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Random random(seed);
    World world = roomy_world(20, 14, random);
    Rules rules = rules_for(world, random);
    rules.smoothing = static_cast<Smoothing>(seed % 5);
    Engine engine = engine_for(world, rules, algorithm);
    for (int round = 0; round < 4; ++round) {
      for (int i = 0; i < 4; ++i) found += expect_right(engine, random_query(engine, random));
      const Box box = clipped(random_box(world.extent(), 9, random), world.extent());
      world = world.edited(box, random.chance(0.6));
      engine.update(world, {&box, 1});
      if (!rules.obstacles.empty()) engine.avoid(random_obstacles(world.extent(), 4, 3, random));
    }
  }
  EXPECT_GT(found, 200);
}

class OctreeWithABody : public testing::TestWithParam<std::string> {};

TEST_P(OctreeWithABody, KeepsItClearAndFindsEveryWayAlsoAfterEdits) {
  expect_right_on_seeded_worlds(
      GetParam(), [](const World& /*world*/, Random& random) { return random_body(random); });
}

INSTANTIATE_TEST_SUITE_P(Options, OctreeWithABody,
                         testing::Values("octree", "octree:shortcut=off", "octree:order=greedy",
                                         "octree:min-leaf=2", "octree:edits=lazy",
                                         "octree:route=centres",
                                         "octree:route=centres:shortcut=on:edits=lazy",
                                         "boost-octree", "boost-octree:min-leaf=2:shortcut=on"),
                         test::name_for_test);

TEST(OctreeRules, CentresAgreeWithBoostForABody) {
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const World world = roomy_world(24, 14, random);
    const Rules rules = random_body(random);
    Engine ours = engine_for(world, rules, "octree:route=centres");
    Engine twin = engine_for(world, rules, "boost-octree");
    for (int i = 0; i < 10; ++i) {
      const Query query = random_query(ours, random);
      EXPECT_NEAR(ours.search(query).cost.value_or(-1), twin.search(query).cost.value_or(-1), 1e-6);
    }
  }
}

TEST(OctreeRules, ABodyPassesAHoleThatJustFitsIt) {
  const World wall = voxels_of({15, 9, 9}).edited({{7, 0, 0}, {7, 8, 8}}, true);
  const World world = wall.edited({{7, 4, 4}, {7, 6, 6}}, false);
  const Query query{{2, 2, 2}, {12, 2, 2}};
  for (const Rules& fits : {Rules{.radius = 1.5}, Rules{.footprint = {2, 3, 3}}}) {
    Engine engine = engine_for(world, fits);
    EXPECT_TRUE(expect_right(engine, query));
  }
  for (const Rules& wide : {Rules{.radius = 1.6}, Rules{.footprint = {2, 3, 4}}}) {
    EXPECT_EQ(engine_for(world, wide).search(query).status, Status::no_path);
  }
}

Rules random_costs(const World& world, Random& random) {
  Rules rules = random.chance(0.4) ? random_body(random) : Rules();
  const int mix = random.between(1, 3);
  if ((mix & 1) != 0) rules.obstacles = random_obstacles(world.extent(), 4, 3, random);
  if ((mix & 2) != 0) rules.turn_cost = std::array{0.1, 2.0, 50.0}.at(random.below(3));
  if (random.chance(0.3)) rules.avoid_cost = 2.5;
  return rules;
}

class OctreeWithCosts : public testing::TestWithParam<std::string> {};

TEST_P(OctreeWithCosts, GivesTheTrueCostAndFindsEveryWayAlsoAfterEdits) {
  expect_right_on_seeded_worlds(GetParam(), random_costs);
}

TEST_P(OctreeWithCosts, ReuseTracingAndSlicingChangeNothing) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const World world = roomy_world(20, 14, random);
    Engine reused = engine_for(world, random_costs(world, random), GetParam());
    for (int i = 0; i < 5; ++i) {
      const Query query = random_query(reused, random);
      const Result whole = reused.fork().search(query);
      Trace trace;
      const Control control{.budget = {.max_expanded = 3}, .trace = &trace};
      Result sliced = reused.search(query, control);
      ASSERT_EQ(sliced.expanded, std::min<std::uint64_t>(whole.expanded.value(), 3));
      while (sliced.status == Status::limit) sliced = reused.resume(control);
      ASSERT_EQ(sliced, whole);
      EXPECT_EQ(trace.size(), whole.expanded.value() + whole.generated.value());
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Options, OctreeWithCosts,
                         testing::Values("octree", "octree:weight=1.5", "octree:weight=0",
                                         "octree:min-leaf=2", "octree:edits=lazy"),
                         test::name_for_test);

/// Whether straight steps join the two without coming within any obstacle's reach.
bool has_way_round(const World& world, const Rules& rules, Query query) {
  std::set<Cell> seen{query.start};
  for (std::vector<Cell> open{query.start}; !open.empty() && !seen.contains(query.goal);) {
    const Cell from = open.back();
    open.pop_back();
    for (int face = 0; face < 6; ++face) {
      Cell to = from;
      to.*cell_axes.at(face / 2) += face % 2 * 2 - 1;
      if (seen.contains(to)) continue;
      const Path step{PathKind::free_segments, {centre_of(from), centre_of(to)}};
      const PathCheck check = check_path(world, rules, {from, to}, step);
      if (!check.is_legal() || check.exposure > 0) continue;
      seen.insert(to);
      open.push_back(to);
    }
  }
  return seen.contains(query.goal);
}

TEST(OctreeRules, GoesRoundWheneverStraightStepsDo) {
  int steered = 0;
  int forced = 0;
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const World world = roomy_world(14, seed % 12, random);
    Rules rules{.turn_cost = seed % 2 * 2.0, .radius = seed % 5 == 0 ? 1.0 : 0.0};
    Engine plain = engine_for(world, rules);
    rules.obstacles = random_obstacles(world.extent(), 25, 1.8, random);
    Engine engine = engine_for(world, rules);
    for (int i = 0; i < 8; ++i) {
      const Query query = random_query(engine, random);
      const Result result = engine.search(query);
      if (result.status != Status::found) continue;
      if (result.through_obstacle.value()) {
        ++forced;
        EXPECT_FALSE(has_way_round(world, rules, query)) << "seed " << seed;
      } else {
        steered += check_path(world, rules, query, plain.search(query).path).exposure > 0;
      }
    }
  }
  EXPECT_GT(steered, 100);
  EXPECT_GT(forced, 100);
}

TEST(OctreeRules, GoesRoundAnObstacleInsideOneLeafAndFollowsItsMoves) {
  Engine engine = engine_for(voxels_of({256, 256, 256}), {.obstacles = {{{128, 128, 128}, 40}}});
  const Engine::Shared prepared = engine.prepared();
  const Query query{{8, 128, 128}, {248, 128, 128}};
  const Result round = engine.search(query);
  // Two tangents from 120 away to a sphere of radius 60, and the arc between them.
  const double shortest = 2 * std::sqrt(120 * 120 - 60 * 60) + 60 * std::numbers::pi / 3;
  EXPECT_EQ(round.through_obstacle, false);
  EXPECT_GT(round.cost, shortest);
  EXPECT_LT(round.cost, 1.03 * shortest);
  EXPECT_LT(round.expanded, 3000U);

  engine.avoid({{{128, 30, 128}, 40}});
  EXPECT_NEAR(engine.search(query).cost.value(), 240, 1e-9);
  EXPECT_EQ(engine.prepared(), prepared);
}

TEST(OctreeRules, FindsANarrowGapBesideALargeObstacle) {
  // The reach of 42 covers the shaft's section, but for a few voxels in its far corner.
  Engine engine = engine_for(voxels_of({128, 32, 32}), {.obstacles = {{{64, 0.5, 0.5}, 28}}});
  EXPECT_EQ(engine.search({{2, 3, 3}, {125, 3, 3}}).through_obstacle, false);
}

TEST(OctreeRules, LeavesAndEntersAnObstacleByAShortWay) {
  const Rules rules{.obstacles = {{{32, 32, 32}, 8}}};
  Engine engine = engine_for(voxels_of({64, 64, 64}), rules);
  // The one end lies 4 deep, on the side away from the other.
  for (const Query& query : {Query{{24, 32, 32}, {60, 32, 32}}, {{60, 32, 32}, {24, 32, 32}}}) {
    const double exposure = engine.search(query).cost.value() / rules.avoid_cost;
    EXPECT_GT(exposure, 4);
    EXPECT_LT(exposure, 5.01);
  }
}

TEST(OctreeRules, PassesThroughAnObstacleThatIsCheaperThanTheWayRound) {
  const Rules rules{.obstacles = {{{32, 32, 32}, 8}}, .avoid_cost = 0.01};
  const Result result =
      engine_for(voxels_of({64, 64, 64}), rules).search({{8, 32, 32}, {56, 32, 32}});
  EXPECT_NEAR(result.cost.value(), 48 + 24 * 0.01, 1e-9);
}

TEST(OctreeRules, TakesALongerWayWithFewerTurns) {
  // A lane that winds round baffles, and a longer one that goes round them all.
  VoxelsBuilder builder({41, 30, 2}, /*blocked=*/true);
  builder.fill({{0, 0, 0}, {40, 2, 1}}, false);
  for (int x = 4; x < 40; x += 4) builder.fill({{x, x / 4 % 2, 0}, {x, x / 4 % 2 + 1, 1}}, true);
  for (const Box lane :
       {Box{{0, 0, 0}, {0, 29, 1}}, {{0, 29, 0}, {40, 29, 1}}, {{40, 0, 0}, {40, 29, 1}}}) {
    builder.fill(lane, false);
  }
  const World world = std::move(builder).build();
  const auto length = [&](double turn_cost) {
    return engine_for(world, {.turn_cost = turn_cost})
        .search({{0, 1, 0}, {40, 1, 0}})
        .path.length();
  };
  EXPECT_LT(length(0.1), 50);
  EXPECT_GT(length(100), 90);
}

TEST(OctreeRules, CostsLittleMoreThanVoxelMovesAndNeverMoreThanItsPlainPath) {
  for (const int mix : {1, 2, 3}) {
    std::vector<double> ratios;
    for (int seed = 0; seed < 30; ++seed) {
      Random random(seed);
      const World world = roomy_world(28, 40, random);
      Rules rules{.turn_cost = (mix & 2) != 0 ? 2.0 : 0.0};
      if ((mix & 1) != 0) rules.obstacles = random_obstacles(world.extent(), 8, 3, random);
      Engine ours = engine_for(world, rules);
      Engine plain = engine_for(world, {});
      Engine exact = engine_for(world, rules, "astar");
      for (int i = 0; i < 8; ++i) {
        const Query query = random_query(ours, random);
        const Result best = exact.search(query);
        if (!(best.cost > 0) || best.through_obstacle == true) continue;
        const double cost = ours.search(query).cost.value();
        const double unsteered = check_path(world, rules, query, plain.search(query).path).cost;
        EXPECT_LE(cost, unsteered * (1 + 1e-9));
        if (cost < rules.avoid_cost / 1000) ratios.push_back(cost / best.cost.value());
      }
    }
    ASSERT_GT(ratios.size(), 150U);
    EXPECT_LT(std::reduce(ratios.begin(), ratios.end()) / static_cast<double>(ratios.size()), 1);
    EXPECT_LT(std::ranges::max(ratios), 1.3);
  }
}

TEST(OctreeRules, SaysWhatItApproximatesAndRefuses) {
  const Rules turns{.moves = 26, .turn_cost = 2};
  const Rules obstacles{.moves = 26, .obstacles = {{{1, 1, 1}, 1}}};
  const Choice octree = Registry().choose("octree");
  EXPECT_EQ(octree.claims({.radius = 2}).caveat, "");
  EXPECT_TRUE(octree.claims(turns).caveat.starts_with("approximate turns"));
  EXPECT_TRUE(octree.claims(obstacles).caveat.starts_with("approximate avoidance"));
  EXPECT_EQ(octree.claims(obstacles).guarantee, Guarantee::valid_only);
  EXPECT_TRUE(octree.claims(obstacles).complete);
  for (const char* typed :
       {"octree:route=centres", "octree:order=greedy", "octree:shortcut=off", "boost-octree"}) {
    const auto refusal = [&](const Rules& rules) {
      return Registry().choose(typed).refusal({voxels_of({2, 2, 2}), rules}).value_or("");
    };
    EXPECT_NE(refusal(turns).find("--turn-cost"), std::string::npos) << typed;
    EXPECT_NE(refusal(obstacles).find("--avoid"), std::string::npos) << typed;
  }
}

}  // namespace
}  // namespace navbench::detail
