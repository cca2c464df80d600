// Bodies, any-angle paths, smoothing and the measures of a path's shape.
#include <gmock/gmock.h>

#include <numbers>

#include "navbench/algorithms/theta/cone_sight.hpp"
#include "navbench/domain/cells/quality.hpp"
#include "navbench/experiment/judge.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/search.hpp"
#include "navbench/validate/path_check.hpp"
#include "navbench/world/clearance.hpp"
#include "navbench/world/sight.hpp"
#include "random_costs.hpp"
#include "support/algorithms.hpp"

namespace navbench::detail {
namespace {

using test::grid_of;
using testing::HasSubstr;

constexpr std::array smoothings{Smoothing::collinear, Smoothing::shortcut, Smoothing::bezier,
                                Smoothing::catmull_rom};

/// A few walls, so that a body has room between them.
World roomy_world(int dimensions, Random& random) {
  World world = dimensions == 2 ? test::empty_grid(22, 17) : test::voxels_of({36, 8, 9});
  for (int n = random.between(0, 8); n > 0; --n) {
    const Cell low = test::random_cell(world.extent(), random);
    world = world.edited({low, low + test::random_cell({4, 3, 2}, random)}, /*blocked=*/true);
  }
  return world;
}

/// Measures to every cell that is blocked or just off the map.
double clearance_at(const World& world, Position at) {
  const Extent extent = world.extent();
  const int rim = world.dimensions() - 2;
  const auto gap = [](double a, int b) { return std::max(std::abs(a - b) - 0.5, 0.0); };
  const Terrain terrain;
  double least = INFINITY;
  for (int z = -rim; z < extent.depth + rim; ++z) {
    for (int y = -1; y <= extent.height; ++y) {
      for (int x = -1; x <= extent.width; ++x) {
        if (world.is_free({x, y, z}, terrain)) continue;
        least = std::min(least, std::hypot(gap(at.x, x), gap(at.y, y), gap(at.z, z)));
      }
    }
  }
  return least;
}

TEST(Clearance, MatchesMeasuringToEveryWall) {
  for (int seed = 0; seed < 16; ++seed) {
    Random random(seed);
    const World world = roomy_world(seed % 4 == 0 ? 3 : 2, random);
    const Rules rules{.radius = std::array{0.6, 1.0, 1.5, 2.3, 12.0}[seed % 5]};
    const World passable = passable_world(world, rules);
    for (int i = 0; i < 60; ++i) {
      const Cell cell = test::random_cell(world.extent(), random);
      ASSERT_EQ(passable.is_free(cell, rules.terrain),
                clearance_at(world, centre_of(cell)) >= rules.radius)
          << seed;
    }
    const std::array ends{centre_of(test::random_cell(world.extent(), random)),
                          centre_of(test::random_cell(world.extent(), random))};
    constexpr int samples = 100;
    double sampled = INFINITY;
    for (int i = 0; i <= samples; ++i) {
      sampled =
          std::min(sampled, clearance_at(world, between(ends[0], ends[1], 1.0 * i / samples)));
    }
    const double exact = least_clearance(world, rules.terrain, ends);
    EXPECT_LE(exact, sampled + 1e-9) << seed;
    EXPECT_GE(exact, sampled - distance(ends[0], ends[1]) / samples / 2) << seed;
  }
}

TEST(Sight, IsTheSameBetweenCellsAsBetweenTheirCentres) {
  int clear = 0;
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const World world = test::random_world(2 + seed % 2, 9, random);
    const Sight sight(world, {});
    for (int i = 0; i < 50; ++i) {
      const Cell from = test::random_cell(world.extent(), random);
      const Cell to = test::random_cell(world.extent(), random);
      ASSERT_EQ(sight.is_clear(from, to), sight.is_clear(centre_of(from), centre_of(to))) << seed;
      clear += sight.is_clear(from, to) ? 1 : 0;
    }
  }
  EXPECT_GT(clear, 1000);
}

TEST(Radius, ClosesANarrowDoorToSearchesIslandsAndTheValidator) {
  const World world = grid_of("...@.../......./...@...");
  const Query query{{1, 1}, {5, 1}};
  const Result thin = Pathfinder(world, "astar", {.radius = 0.5}).search(query.start, query.goal);
  EXPECT_EQ(thin.cost, 4);
  const Rules wide{.radius = 0.6};
  const Result stuck = Pathfinder(world, "islands", wide).search(query.start, query.goal);
  EXPECT_EQ(stuck.status, Status::no_path);
  EXPECT_EQ(stuck.expanded, 0U);
  EXPECT_EQ(Pathfinder(world, "astar", wide).search({}, query.goal).status, Status::start_blocked);
  EXPECT_THAT(check_path(world, wide, query, thin.path).fault, HasSubstr("within 0.5 of a wall"));
}

TEST(Shapes, AreLegalAndRightlyPricedUnderAnyRules) {
  const Registry registry;
  int found = 0;
  for (int seed = 0; seed < 600 && !HasFailure(); ++seed) {
    Random random(seed);
    const int dimensions = seed % 5 == 0 ? 3 : 2;
    const bool has_body = seed % 3 == 0;
    const World world =
        has_body ? roomy_world(dimensions, random) : test::random_terrain(dimensions, random);
    const Rules shape{.moves = random.chance(0.2) ? 2 * dimensions : 0,
                      .radius = has_body ? 2 * random.fraction() : 0,
                      .smoothing = smoothings[seed % smoothings.size()]};
    const unsigned mix = random.chance(0.3) ? 0 : random.below(test::cost_mixes);
    const Problem problem{world, test::with_costs(shape, world, mix, random)};
    const World passable = passable_world(world, problem.rules);
    Engine grid_search(world, problem.rules, registry.choose("dijkstra"));
    for (const char* name : {"astar", "theta", "lazy-theta", "octree"}) {
      SCOPED_TRACE(fmt::format("seed {}, {}", seed, name));
      if (registry.choose(name).refusal(problem)) continue;
      Engine engine(world, problem.rules, registry.choose(name));
      for (int i = 0; i < 4; ++i) {
        const Query query{test::random_free_cell(passable, shape, random),
                          test::random_free_cell(passable, shape, random)};
        Result result = engine.search(query);
        EXPECT_EQ(result.status, grid_search.search(query).status);
        EXPECT_EQ(inspect(problem, query, result).fault, "");
        if (result.status != Status::found) continue;
        const Result original = result;
        engine.smooth(result);
        EXPECT_EQ(result.cost, original.cost);
        EXPECT_EQ(smoothing_fault(problem, query, original.path, result), "");
        ++found;
      }
    }
  }
  EXPECT_GT(found, 3000);
}

TEST(AnyAngle, GoesStraightInTheOpenAndRoundASwamp) {
  for (const char* name : {"theta", "lazy-theta"}) {
    EXPECT_EQ(Pathfinder(test::empty_grid(9, 9), name).search({}, {8, 6}).cost, 10);
    EXPECT_EQ(Pathfinder(test::voxels_of({9, 9, 9}), name).search({}, {2, 3, 6}).cost, 7);
    const Rules swamp{.terrain = Terrain::parse("S=10")};
    EXPECT_NEAR(*Pathfinder(grid_of(".S./..."), name, swamp).search({}, {2, 0}).cost, 2.82843,
                1e-5);
    EXPECT_EQ(Pathfinder(grid_of(".S."), name, swamp).search({}, {2, 0}).cost, 11);
    const Rules filter{.obstacles = {{{3, 0}, 1}}, .avoid_cost = 100};
    EXPECT_NEAR(*Pathfinder(grid_of("......."), name, filter).search({}, {6, 0}).cost, 306, 1e-9);
  }
}

/// A few of them are longer, or taller, than the runs that ConeSight keeps.
World world_for_cones(std::uint64_t seed, Random& random) {
  if (seed % 10 > 1) return test::random_world(2, 30, random);
  World world = seed % 10 == 0 ? test::empty_grid(700, 9) : test::empty_grid(9, 700);
  for (int n = random.between(0, 12); n > 0; --n) {
    const Cell wall = test::random_cell(world.extent(), random);
    world = world.edited({wall, wall}, /*blocked=*/true);
  }
  return world;
}

TEST(ConeSight, AgreesWithSightAlongAnyWalkAndAfterEdits) {
  std::array<int, 2> looks{};
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    World world = world_for_cones(seed, random);
    ConeSight cones(world, {});
    std::vector<Box> edits;
    while (edits.size() < seed % 4) {
      const Cell low = test::random_cell(world.extent(), random);
      edits.push_back({low, low + test::random_cell({3, 3}, random)});
      world = world.edited(edits.back(), random.chance(0.5));
    }
    cones.update(world, {}, edits);
    const Sight sight(world, {});
    for (int walk = 0; walk < 20; ++walk) {
      const Cell from = test::random_cell(world.extent(), random);
      Cell at = walk % 2 == 0 ? from : test::random_cell(world.extent(), random);
      Cone cone;
      for (int step = 0; step < 60 && world.is_free(from, {}); ++step) {
        const Cell next = at + test::random_cell({3, 3}, random) - Cell{1, 1};
        if (next == from || !world.is_free(next, {})) continue;
        if (std::exchange(at, next) == from) {
          cone = cones.first_cone(from, at);
          continue;
        }
        const bool is_clear = cones.is_clear(from, at, cone);
        ASSERT_EQ(is_clear, sight.is_clear(from, at)) << "seed " << seed;
        if (!is_clear) cone = {};
        ++looks.at(is_clear ? 1 : 0);
      }
    }
  }
  EXPECT_GT(std::ranges::min(looks), 20'000);
}

TEST(AnyAngle, IsAsShortOnAPlainGridAsWithTheGeneralCode) {
  // A price for a letter that no map here has.
  const Rules general{.terrain = Terrain::parse("S=2")};
  for (const char* name : {"theta", "theta:weight=0", "theta:weight=3", "lazy-theta:weight=1000"}) {
    std::array<double, 2> sums{};
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
      Random random(seed);
      const World world = test::random_world(2, 50, random);
      const Query query{test::random_cell(world.extent(), random),
                        test::random_cell(world.extent(), random)};
      const Result plain = Engine(world, {}, Registry().choose(name)).search(query);
      const Result priced = Engine(world, general, Registry().choose(name)).search(query);
      ASSERT_EQ(plain.status, priced.status) << name << ", seed " << seed;
      sums[0] += plain.cost.value_or(0);
      sums[1] += priced.cost.value_or(0);
    }
    EXPECT_NEAR(sums[0] / sums[1], 1, 0.005) << name;
  }
}

TEST(AnyAngle, EndsAtCorners) {
  const Rules corners{.endpoints = Endpoints::corners};
  for (const char* name : {"theta", "lazy-theta"}) {
    const auto points = [&](const char* picture, Cell start, Cell goal) {
      return Pathfinder(grid_of(picture), name, corners).search(start, goal).path.points;
    };
    using Points = std::vector<Position>;
    EXPECT_EQ(points("..", {1, 0}, {1, 0}), (Points{{0.5, -0.5}}));
    EXPECT_EQ(points("..../....", {}, {3, 1}), (Points{{-0.5, -0.5}, {2.5, 0.5}}));
    // The corner between the two walls must be left through its own cell.
    EXPECT_EQ(points(".@./@../...", {1, 1}, {2, 0}), (Points{{0.5, 0.5}, {2, 1}, {1.5, -0.5}}));
    const Rules wide{.radius = 1, .endpoints = Endpoints::corners};
    EXPECT_THAT(Registry().choose(name).refusal({grid_of(".."), wide}).value_or(""),
                HasSubstr("only without costs"));
  }
}

TEST(Smoothing, KeepsABendAtAWall) {
  const World world = grid_of(".../.@.");
  for (const Smoothing smoothing : smoothings) {
    const Result result = Pathfinder(world, "astar", {.smoothing = smoothing}).search({}, {2, 1});
    EXPECT_EQ(result.cost, 3);
    EXPECT_GT(result.path.points.size(), 2U);
    EXPECT_EQ(check_path(world, {}, {{}, {2, 1}}, result.path).fault, "");
  }
}

TEST(Smoothing, CutsAcrossOpenGroundButNotASwampOrAnObstacle) {
  const World world = grid_of("..SSS../..SSS../.......");
  const auto shortcut = [&](Rules rules, Cell goal) {
    rules.smoothing = Smoothing::shortcut;
    return Pathfinder(world, "astar", rules).search({}, goal).path;
  };
  EXPECT_EQ(shortcut({}, {6, 2}).points.size(), 2U);
  const Rules swamp{.terrain = Terrain::parse("S=9")};
  const Path round = shortcut(swamp, {6, 0});
  EXPECT_NEAR(check_path(world, swamp, {{}, {6, 0}}, round).cost, round.length(), 1e-9);
  const Rules filter{.obstacles = {{{3, 0}, 1}}};
  EXPECT_EQ(check_path(world, filter, {{}, {6, 0}}, shortcut(filter, {6, 0})).exposure, 0);
}

TEST(Smoothing, DoesNotSpendAPenaltyThatTheStepsNeverPaid) {
  // The diagonal from 0,1 to 1,2 grazes the obstacle's reach, though neither end is within it.
  const Rules rules{.terrain = Terrain::parse("S=100"),
                    .obstacles = {{.at = {0, 2}, .radius = 0.5}},
                    .smoothing = Smoothing::shortcut};
  const World world = grid_of(".S../.S../....");
  const Result result = Pathfinder(world, "astar", rules).search({0, 1}, {3, 1});
  const Rules swamp_only{.moves = 8, .terrain = rules.terrain};
  EXPECT_LE(check_path(world, swamp_only, {{0, 1}, {3, 1}}, result.path).cost, *result.cost + 1e-9);
}

TEST(Radius, FitsExactlyWhicheverWayTheWallLies) {
  for (const Cell wall : {Cell{3, 3, 2}, Cell{2, 3, 3}, Cell{3, 2, 3}}) {
    Engine engine(test::voxels_of({5, 5, 5}, {wall}), {.radius = std::sqrt(0.5)},
                  Registry().choose("astar"));
    const Query query{{2, 2, 2}, {1, 1, 1}};
    const Result result = engine.search(query);
    EXPECT_EQ(result.status, Status::found);
    EXPECT_EQ(inspect(engine.problem(), query, result).fault, "");
  }
}

TEST(Smoothing, SpreadsACornerOverACurve) {
  for (const Smoothing smoothing : {Smoothing::bezier, Smoothing::catmull_rom}) {
    const Rules rules{.moves = 4, .turn_cost = 1, .smoothing = smoothing};
    const auto points =
        Pathfinder(test::empty_grid(20, 20), "astar", rules).search({5, 5}, {14, 14}).path.points;
    ASSERT_GT(points.size(), 8U);
    for (std::size_t i = 2; i < points.size(); ++i) {
      EXPECT_LT(degrees_between(points[i - 1] - points[i - 2], points[i] - points[i - 1]), 45);
    }
  }
}

TEST(Smoothing, IsHeldToAccountByTheJudge) {
  const Path bent{PathKind::grid_moves, {{0, 0}, {1, 1}, {2, 0}}};
  const Result straight{.status = Status::found,
                        .path = {PathKind::free_segments, {{0, 0}, {2, 0}}}};
  const Rules rules{.moves = 8, .terrain = Terrain::parse("S=9"), .smoothing = Smoothing::shortcut};
  EXPECT_THAT(smoothing_fault({grid_of(".S./..."), rules}, {{}, {2, 0}}, bent, straight),
              HasSubstr("raised the cost"));
  EXPECT_THAT(smoothing_fault({grid_of(".@./..."), rules}, {{}, {2, 0}}, bent, straight),
              HasSubstr("enters the blocked cell"));
}

TEST(Quality, CountsTurnsTurningAndClearance) {
  const Path path{PathKind::grid_moves, {{2, 2}, {3, 2}, {4, 2}, {5, 3}, {4, 4}}};
  const Quality quality =
      measure_quality(test::empty_grid(9, 9).edited({{2, 4}, {2, 4}}, true), {}, path);
  EXPECT_NEAR(quality.length, 2 + 2 * std::numbers::sqrt2, 1e-12);
  EXPECT_EQ(quality.turns, 2U);
  EXPECT_NEAR(quality.turning_degrees, 135, 1e-9);
  EXPECT_EQ(quality.clearance, 1.5);
}

}  // namespace
}  // namespace navbench::detail
