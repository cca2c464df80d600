// The navmesh among obstacles that move, and on maps that are edited.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <thread>

#include "navbench/algorithms/navmesh/navmesh.hpp"
#include "navbench/algorithms/navmesh/refit.hpp"
#include "navbench/algorithms/registry.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/core/libraries.hpp"
#include "navbench/formats/meshes/mesh_world.hpp"
#include "navbench/level/generate.hpp"
#include "navbench/validate/validator.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using testing::HasSubstr;

class LiveNavmesh : public testing::Test {
 protected:
  void SetUp() override {
    if (!is_built_in(Library::recast)) GTEST_SKIP() << "built without Recast";
  }
};

Engine navmesh_on(const World& world, const Rules& rules = {}, int tile = 32) {
  return {world, rules, Registry().choose(fmt::format("navmesh:tile={}", tile))};
}

/// Up to a third of it is walls, and some of the rest is swamp and grass.
Grid random_ground(Extent size, Random& random) {
  const double walls = 0.35 * random.fraction() * random.fraction();
  const double others = random.chance(0.5) ? 0 : 0.3 * random.fraction();
  std::string letters(size.cells(), '.');
  for (char& letter : letters) {
    if (random.chance(others)) letter = random.chance(0.5) ? 'S' : 'G';
    if (random.chance(walls)) letter = '@';
  }
  return {size.width, size.height, letters};
}

/// A few of its cells are walls.
CostArray random_array(Extent size, Random& random) {
  std::vector<double> factors(size.cells());
  for (double& factor : factors) factor = random.chance(0.05) ? INFINITY : random.between(1, 2);
  return {size, factors};
}

Rules random_terrain_and_body(Extent size, Random& random) {
  Rules rules;
  if (random.chance(0.4)) rules.terrain = Terrain::parse("S=4,G=0.5");
  if (random.chance(0.1)) rules.cost_array = random_array(size, random);
  if (random.chance(0.2)) {
    rules.radius = 1.3 * random.fraction();
  } else if (random.chance(0.2)) {
    rules.footprint = {random.between(1, 2), random.between(1, 3)};
  }
  return rules;
}

/// Half of them have round numbers, with which lines meet corners exactly.
std::vector<Obstacle> random_obstacles(Extent size, Random& random) {
  std::vector<Obstacle> obstacles(random.between(1, 6));
  for (Obstacle& obstacle : obstacles) {
    obstacle = {centre_of(test::random_cell(size, random)), 1.0 * random.between(0, 4)};
    if (random.chance(0.5)) continue;
    obstacle.at = obstacle.at + Position{random.fraction(), random.fraction()};
    obstacle.radius *= random.fraction();
  }
  return obstacles;
}

Query random_query(Extent size, Random& random) {
  return {test::random_cell(size, random), test::random_cell(size, random)};
}

/// A flood through the passable cells that no obstacle reaches any part of.
bool is_joined(const Engine& engine, Query query, const std::vector<Obstacle>& obstacles) {
  const auto is_clear = [&](Cell cell) {
    return engine.prepared()->passable->cells().is_free(cell, engine.problem().rules.terrain) &&
           std::ranges::none_of(obstacles, [&](const Obstacle& each) {
             return std::hypot(std::max(std::abs(each.at.x - cell.x) - 0.5, 0.0),
                               std::max(std::abs(each.at.y - cell.y) - 0.5, 0.0)) < each.reach();
           });
  };
  const Extent size = engine.problem().world().extent();
  std::vector<char> seen(size.cells());
  for (std::vector<Cell> front{query.start}; !front.empty();) {
    const Cell cell = front.back();
    front.pop_back();
    if (!size.contains(cell) || std::exchange(seen[cell.y * size.width + cell.x], 1) != 0) continue;
    if (!is_clear(cell)) continue;
    if (cell == query.goal) return true;
    for (const Cell step : {Cell{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) front.push_back(cell + step);
  }
  return false;
}

void expect_true_of_its_path(const Engine& engine, Query query, const Result& result) {
  Rules rules = engine.problem().rules;
  rules.obstacles = engine.obstacles();
  const PathCheck check = engine.problem().map->validator().check(rules, query, result.path,
                                                                  engine.choice().is_over_mesh());
  ASSERT_EQ(check.fault, "");
  if (engine.choice().is_over_mesh()) return;
  EXPECT_NEAR(*result.cost, check.cost, 1e-7 * check.cost);
  EXPECT_EQ(result.through_obstacle, check.exposure > 0);
}

TEST_F(LiveNavmesh, GoesRoundAnObstacleInsideOnePolygon) {
  Engine engine = navmesh_on(test::empty_grid(100, 100), {.obstacles = {{{9, 9}, 1}}}, 128);
  const Engine::Shared prepared = engine.prepared();
  ASSERT_EQ(polygons_of(engine).size(), 1);
  engine.avoid({{{50, 50}, 3}});
  const Result result = engine.search({{10, 50}, {90, 50}});
  EXPECT_EQ(result.through_obstacle, false);
  // The cells that it reaches end 4.5 from the line, and are 7 wide there.
  EXPECT_NEAR(*result.cost, 2 * std::hypot(36.5, 4.5) + 7, 1e-9);
  EXPECT_EQ(engine.prepared(), prepared);
  EXPECT_NEAR(*engine.fork().search({{10, 50}, {90, 50}}).cost, 80, 1e-9);
}

TEST_F(LiveNavmesh, GoesThroughWhenThereIsNoWayRoundOrThePenaltyIsSmall) {
  const Query query{{0, 1}, {29, 1}};
  const Obstacle obstacle{{15, 1}, 4};
  const Result forced =
      navmesh_on(test::empty_grid(30, 3), {.obstacles = {obstacle}}).search(query);
  EXPECT_EQ(forced.through_obstacle, true);
  EXPECT_NEAR(*forced.cost, 29 + 12 * Obstacle::default_cost, 1e-3);
  const World open = test::empty_grid(30, 30);
  EXPECT_EQ(navmesh_on(open, {.obstacles = {obstacle}}).search(query).through_obstacle, false);
  EXPECT_NEAR(*navmesh_on(open, {.obstacles = {obstacle}, .avoid_cost = 0.01}).search(query).cost,
              29.12, 1e-9);
}

TEST_F(LiveNavmesh, DoesNotLeanOffAWallIntoAnObstacle) {
  // The wall's face and the edge of the obstacle's reach lie on one line.
  const World world =
      test::grid_of("......./......./....@../......./......./......./......./......./S......");
  const Query query{{4, 0}, {3, 8}};
  const Rules rules{.terrain = Terrain::parse("S=4"), .obstacles = {{{0.5, 4}, 2}}};
  const Path along{PathKind::free_segments, {{3.5, 1.5}, {3.5, 6.5}}};
  EXPECT_EQ(leaning_to_cheaper(along, {world, rules}, CostModel(world, rules)).points,
            along.points);
  EXPECT_EQ(navmesh_on(world, rules).search(query).through_obstacle, false);
}

TEST_F(LiveNavmesh, FindsEveryWayRoundThatAFloodFinds) {
  int ways_round = 0;
  int forced = 0;
  for (int seed = 0; seed < 150 && !HasFailure(); ++seed) {
    Random random(seed);
    const Extent size{random.between(5, 50), random.between(5, 50)};
    Rules rules = random_terrain_and_body(size, random);
    rules.obstacles = random_obstacles(size, random);
    Engine engine = navmesh_on(random_ground(size, random), rules, random.between(8, 40));
    for (int i = 0; i < 20 && !HasFailure(); ++i) {
      SCOPED_TRACE(fmt::format("seed {}, query {}", seed, i));
      engine.avoid(random_obstacles(size, random));
      const Query query = random_query(size, random);
      const Result result = engine.search(query);
      ASSERT_EQ(result.status == Status::found, is_joined(engine, query, {})) << result.message;
      if (result.status != Status::found) continue;
      expect_true_of_its_path(engine, query, result);
      const bool has_way_round = is_joined(engine, query, engine.obstacles());
      ++(has_way_round ? ways_round : forced);
      EXPECT_FALSE(has_way_round && *result.through_obstacle);
    }
  }
  EXPECT_GT(ways_round, 500);
  EXPECT_GT(forced, 200);
}

TEST_F(LiveNavmesh, ASearchAmongObstaclesResumesAndIsTraced) {
  Random random(3);
  Engine engine =
      navmesh_on(test::empty_grid(40, 40), {.obstacles = random_obstacles({40, 40}, random)}, 8);
  const Query query{{0, 0}, {39, 39}};
  Trace trace;
  const Result whole = engine.search(query, {.trace = &trace});
  EXPECT_EQ(std::ranges::count(trace, TraceEvent::Kind::expand, &TraceEvent::kind), whole.expanded);
  EXPECT_EQ(trace.size(), *whole.expanded + *whole.generated);
  const Control one{.budget = {.max_expanded = 1}};
  Result sliced = engine.search(query, one);
  std::uint64_t slices = 1;
  for (; sliced.status == Status::limit; ++slices) sliced = engine.resume(one);
  EXPECT_EQ(sliced, whole);
  EXPECT_EQ(slices, whole.expanded);
  EXPECT_THAT(engine.claims().caveat, HasSubstr("each cell that it reaches a part of"));
}

TEST_F(LiveNavmesh, FromTrianglesItSteersRoundObstaclesToo) {
  const World world = world_of_mesh(std::make_shared<const Mesh>(generate_level({36, 24}, 1)),
                                    {.cell_size = 0.25, .walk = true});
  const Choice choice = Registry().choose("navmesh:source=mesh");
  Engine plain(world, {}, choice);
  Engine engine(world, {.obstacles = {{{0, 0}, 1}}}, choice);
  Random random(1);
  int tried = 0;
  int avoided = 0;
  while (tried < 60) {
    const Query query = random_query(world.extent(), random);
    const auto points = plain.search(query).path.points;
    if (points.size() < 2 || distance(points[0], points[1]) < 12) continue;
    ++tried;
    engine.avoid({{between(points[0], points[1], 0.5), 1}});
    const Result result = engine.search(query);
    ASSERT_EQ(result.status, Status::found);
    expect_true_of_its_path(engine, query, result);
    avoided += *result.through_obstacle ? 0 : 1;
  }
  EXPECT_GT(avoided, 54);
  EXPECT_THAT(choice.refusal({world, resolved({.footprint = {2, 2}}, 2)}),
              testing::Optional(HasSubstr("--footprint")));
}

TEST_F(LiveNavmesh, AnswersAfterEditsAreThoseOfAFreshMesh) {
  int local_edits = 0;
  for (int seed = 0; seed < 40 && !HasFailure(); ++seed) {
    Random random(seed);
    const Extent size{random.between(5, 50), random.between(5, 50)};
    const int tile = random.between(8, 16);
    Rules rules = random_terrain_and_body(size, random);
    if (random.chance(0.3)) rules.obstacles = random_obstacles(size, random);
    Engine engine = navmesh_on(random_ground(size, random), rules, tile);
    // Some earlier versions stay in use, so that edits both copy a mesh and take a spare one.
    std::vector<Engine> versions;
    for (int i = 0; i < 12; ++i) {
      if (random.chance(0.4)) versions.push_back(engine.fork());
      if (versions.size() > 2) versions.erase(versions.begin());
      const Extent patch{random.between(1, i % 4 == 0 ? 25 : 4), random.between(1, 12)};
      const Box box = box_of(patch, test::random_cell(size, random) - Cell{2, 2});
      const World& before = engine.problem().world();
      const auto lineage = engine.prepared()->lineage;
      engine.update(random.chance(0.6) ? before.edited(box, random.chance(0.6))
                                       : before.patched(box.low, random_ground(patch, random)),
                    {&box, 1});
      local_edits += engine.prepared()->lineage == lineage ? 1 : 0;
      for (Engine* version : {&engine, versions.empty() ? &engine : &versions.front()}) {
        Engine fresh = navmesh_on(version->problem().world(), rules, tile);
        ASSERT_EQ(polygons_of(*version), polygons_of(fresh)) << seed;
        for (int k = 0; k < 10; ++k) {
          const Query query = random_query(size, random);
          ASSERT_EQ(version->search(query), fresh.search(query)) << seed;
        }
      }
    }
  }
  EXPECT_GT(local_edits, 440);
}

TEST_F(LiveNavmesh, AnEditMayBringATerrainOrTakeTheLastOfIt) {
  const Query query{{0, 2}, {6, 2}};
  const World open = test::empty_grid(7, 5);
  const Box box{{2, 1}, {4, 3}};
  Engine engine = navmesh_on(open, {.terrain = Terrain::parse("S=10")});
  engine.update(open.patched(box.low, Grid(3, 3, "SSSSSSSSS")), {&box, 1});
  EXPECT_NEAR(*engine.search(query).cost, 3 + 3 * std::sqrt(2), 1e-4);
  engine.update(open, {&box, 1});
  EXPECT_EQ(engine.search(query).cost, 6);
}

TEST_F(LiveNavmesh, ThreadsSearchTheirVersionWhileItIsEdited) {
  const Query query{{0, 30}, {59, 30}};
  Engine engine = navmesh_on(test::empty_grid(60, 60), {.obstacles = {{{0, 0}, 1}}}, 8);
  std::vector<std::jthread> threads;
  for (int x = 10; x < 50; x += 10) {
    Engine fork = engine.fork();
    fork.avoid({{{1.0 * x, 30}, 2}});
    const Result right = fork.search(query);
    threads.emplace_back([=, own = std::move(fork)]() mutable {
      for (int i = 0; i < 200; ++i) EXPECT_EQ(own.search(query), right);
    });
    for (int y = 20; y < 40; ++y) {
      const Box box{{x + 5, y}, {x + 5, y}};
      engine.update(engine.problem().world().edited(box, /*blocked=*/true), {&box, 1});
    }
  }
}

}  // namespace
}  // namespace navbench::detail
