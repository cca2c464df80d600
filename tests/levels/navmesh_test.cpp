// What `navmesh` promises beyond the conformance tests, and the check of paths over a level.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>

#include "navbench/algorithms/navmesh/navmesh.hpp"
#include "navbench/core/libraries.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/experiment/queries/level_queries.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/formats/meshes/mesh_world.hpp"
#include "navbench/level/generate.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/tasks.hpp"
#include "navbench/validate/ground_check.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

const Notify ignore = [](const std::string& /*note*/) {};

Results run(const Map& map, const Rules& rules, const std::vector<std::string>& names,
            const QueryRequest& request) {
  const Problem problem{map, map->resolved(rules)};
  return run_experiment(choose_queries(map, {}, rules, request, ignore), rules,
                        choose_algorithms({}, names, problem, ignore),
                        {.repeat = 1, .warm_up = false});
}

World ground_of_level(int seed, double cell_size) {
  return world_of_mesh(std::make_shared<const Mesh>(generate_level({36, 24}, seed)),
                       {.cell_size = cell_size, .walk = true});
}

class Navmesh : public testing::Test {
 protected:
  void SetUp() override {
    if (is_built_in(Library::recast)) return;
    EXPECT_THAT(*Registry().choose("navmesh").refusal({test::grid_of("."), {}}),
                HasSubstr("librecast-dev"));
    GTEST_SKIP() << "built without Recast";
  }
};

World with_random_swamps(World world, Random& random) {
  std::string letters;
  for (int y = 0; y < world.extent().height; ++y) letters += world.grid()->row(y);
  const double share = random.fraction();
  for (char& letter : letters) {
    if (letter == '.' && random.chance(share * share)) letter = random.chance(0.5) ? 'S' : 'G';
  }
  world = Grid(world.extent().width, world.extent().height, letters);
  const Cell middle{world.extent().width / 2, world.extent().height / 2};
  return world.edited({middle - Cell{3, 3}, middle + Cell{3, 3}}, /*blocked=*/false);
}

TEST_F(Navmesh, CoversExactlyTheFreeCellsAndIsNeverWrongUnderAnyRule) {
  for (int seed = 0; seed < 150 && !HasFailure(); ++seed) {
    Random random(seed);
    const World world = with_random_swamps(test::random_world(2, 60, random), random);
    Rules rules;
    if (random.chance(0.5)) rules.terrain = Terrain::parse("S=4,G=0.5");
    if (random.chance(0.3))
      rules.obstacles = {
          {centre_of(test::random_cell(world.extent(), random)), 3 * random.fraction()}};
    const std::string name = fmt::format("navmesh:tile={}", random.between(8, 40));
    double area = 0;
    for (const Polygon& corners : polygons_of(Engine(world, rules, Registry().choose(name)))) {
      for (std::size_t i = 2; i < corners.size(); ++i) {
        const Position a = corners[i - 1] - corners[0];
        const Position b = corners[i] - corners[0];
        area += std::abs(a.x * b.y - a.y * b.x) / 2;
      }
    }
    double free = 0;
    for_each_cell({{}, {59, 59}},
                  [&](Cell cell) { free += world.is_free(cell, rules.terrain) ? 1 : 0; });
    EXPECT_EQ(area, free) << seed;
    if (random.chance(0.3) && std::min(world.extent().width, world.extent().height) >= 5)
      rules.radius = 1.6 * random.fraction();
    const Results results = run(world, rules, {name, "astar"}, {.random = 25, .seed = seed});
    EXPECT_THAT(describe_faults(results.runs), IsEmpty()) << seed;
    EXPECT_EQ(summarize(results.runs[0]).found, summarize(results.runs[1]).found) << seed;
  }
}

TEST_F(Navmesh, GoesRoundDearTerrainAndObstaclesThatMove) {
  const Query query{{0, 2}, {6, 2}};
  const World swamp = test::grid_of("......./..SSS../..SSS../..SSS../.......");
  const Choice choice = Registry().choose("navmesh");
  EXPECT_NEAR(*Engine(swamp, {.terrain = Terrain::parse("S=10")}, choice).search(query).cost,
              3 + 3 * std::sqrt(2), 1e-4);
  Engine engine(swamp, {}, choice);
  for (const double x : {3, 2}) {
    engine.avoid({{{x, 2}, 0.9}});
    EXPECT_EQ(engine.search(query).through_obstacle, false);
  }
  engine.avoid({});
  EXPECT_EQ(engine.search(query).cost, 6);
}

TEST_F(Navmesh, AFullNodePoolIsADeclaredLimit) {
  // A serpentine, with a polygon for each row of each tile.
  constexpr int side = 1041;
  std::string letters;
  for_each_cell({{}, {side - 1, side - 1}}, [&](Cell at) {
    letters += at.y % 2 == 0 || at.x == (at.y % 4 == 1 ? side - 1 : 0) ? '.' : '@';
  });
  const Results results = run(Grid(side, side, letters), {}, {"navmesh:tile=8"},
                              {.queries = {{{0, 0}, {0, side - 1}}}});
  const QueryRecord& answer = results.runs[0].queries[0];
  EXPECT_EQ(answer.result.status, Status::limit);
  EXPECT_EQ(answer.result.generated, 65535U);
  EXPECT_EQ(answer.fault, "");
  EXPECT_THAT(results_from_json(results_to_json(results)).runs[0].own_limit, HasSubstr("65,535"));
  PathTasks tasks(Grid(side, side, letters), "navmesh:tile=8");
  EXPECT_EQ(tasks.submit({0, 0}, {0, side - 1}).wait().result.status, Status::limit);
}

TEST_F(Navmesh, FromTrianglesSolvesMostQueriesAndFollowsNoEdit) {
  const World world = ground_of_level(1, 0.125);
  Results results = run(world, {}, {}, {.sample = 50});
  EXPECT_THAT(describe_faults(results.runs), IsEmpty());
  EXPECT_EQ(results.runs.back().algo, "navmesh:source=mesh");
  EXPECT_GE(summarize(results.runs.back()).found, 45U);
  EXPECT_EQ(results_from_json(results_to_json(results)).runs.back().level,
            results.runs.back().level);
  EXPECT_THAT(*Registry().choose("navmesh:source=mesh").refusal({world.edited({}, true), {}}),
              HasSubstr("edits"));
}

TEST_F(Navmesh, NoStepIsSoHighThatItJoinsABridgeToTheGroundBelow) {
  const auto mesh = std::make_shared<const Mesh>(generate_level(default_level_size, 1));
  const World world = world_of_mesh(mesh, {.cell_size = 0.18, .walk = true, .max_step = 1.7});
  const Results results = run(world, {}, {"navmesh:source=mesh"}, {.random = 300});
  EXPECT_THAT(describe_faults(results.runs), IsEmpty());
  EXPECT_GT(summarize(results.runs[0]).found, 200U);
}

TEST(GroundCheck, PassesAWalkAndFailsOneThroughAWall) {
  const World world = ground_of_level(1, 0.25);
  const Query query{world.level()->cell_at({1, 0, 11}), world.level()->cell_at({35, 0, 11})};
  const Path walk = Engine(world, {}, Registry().choose("astar")).search(query).path;
  EXPECT_EQ(check_on_ground(world, {}, query, walk).fault, "");
  const Path straight{PathKind::free_segments, {centre_of(query.start), centre_of(query.goal)}};
  EXPECT_THAT(check_on_ground(world, {}, query, straight).fault, HasSubstr("cannot be walked"));
}

/// A hall of 10 by 10 with a wall across most of it. A ramp along one side leads to a floor above.
Map hall_with_gallery() {
  Mesh mesh;
  const auto add = [&](std::array<Position, 4> corners) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), corners.begin(), corners.end());
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
  };
  add({{{0, 0, 0}, {0, 0, 10}, {10, 0, 10}, {10, 0, 0}}});
  add({{{2, 0, 0}, {2, 0, 2}, {8, 3, 2}, {8, 3, 0}}});
  add({{{8, 3, 0}, {8, 3, 2}, {10, 3, 2}, {10, 3, 0}}});
  add({{{0, 3, 2}, {0, 3, 10}, {10, 3, 10}, {10, 3, 2}}});
  add({{{5, 0, 5}, {5, 2.9, 5}, {5, 2.9, 10}, {5, 0, 10}}});
  return map_of_mesh(std::make_shared<const Mesh>(mesh),
                     {.cell_size = 0.25, .walk = true, .all_floors = true});
}

TEST(GroundCheck, FollowsAPathsOwnHeights) {
  const Map map = hall_with_gallery();
  const Level& level = *map->level();
  const auto check = [&](std::vector<Position> points, std::optional<Position> goal = {}) {
    const Query query{level.cell_at(points.front()), level.cell_at(goal.value_or(points.back()))};
    for (Position& point : points) point = level.to_cells(point);
    return check_on_ground(level, {}, query, {PathKind::free_segments, points});
  };
  const auto is_wrong = HasSubstr("cannot be walked as far as");
  const PathCheck climb = check({{1, 0, 1}, {2, 0, 1}, {8, 3, 1}, {9, 3, 1}, {9, 3, 8}, {1, 3, 8}});
  EXPECT_EQ(climb.fault, "");
  EXPECT_EQ(climb.cost, 4 * 23);
  // The same from above, but in the air, and then under the floor that it needs.
  EXPECT_THAT(check({{1, 0, 1}, {2, 3, 1}, {9, 3, 1}, {9, 3, 8}, {1, 3, 8}}).fault, is_wrong);
  EXPECT_THAT(check({{1, 0, 1}, {2, 0, 1}, {8, 3, 1}, {9, 3, 1}, {9, 0, 8}, {1, 3, 8}}).fault,
              is_wrong);
  // Up through the slab, at once or aslant, and there and back.
  EXPECT_THAT(check({{1, 0, 8}, {1, 3, 8}}).fault, is_wrong);
  EXPECT_THAT(check({{1, 0, 4}, {9, 3, 4}}).fault, is_wrong);
  EXPECT_THAT(check({{1, 0, 4}, {1, 3, 4}, {1, 0, 4}}).fault, is_wrong);
  // The wall is on the ground floor alone.
  EXPECT_EQ(check({{1, 3, 8}, {9, 3, 8}}).fault, "");
  EXPECT_THAT(check({{1, 0, 8}, {9, 0, 8}}).fault, is_wrong);
  EXPECT_THAT(check({{1, 0, 4}, {9, 0, 4}}, {{9, 3, 4}}).fault, HasSubstr("the goal's floor"));
  EXPECT_THAT(check({{1, 0, 4}, {NAN, 0, 4}, {9, 0, 4}}).fault, HasSubstr("leaves the map"));
}

TEST_F(Navmesh, OnAllFloorsPathsAndPolygonsHaveTheirHeights) {
  const Map map = hall_with_gallery();
  const Level& level = *map->level();
  Engine engine(map, {}, Registry().choose("navmesh:source=mesh"));
  const Path path = engine.search({level.cell_at({1, 0, 1}), level.cell_at({1, 3, 8})}).path;
  ASSERT_GT(path.points.size(), 2U);
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const Position at = level.to_level(between(path.points[i - 1], path.points[i], 0.5));
    EXPECT_NEAR(at.y, at.z > 2 ? 3 : std::clamp((at.x - 2) / 2, 0.0, 3.0), 0.5) << i;
  }
  std::set<long> heights;
  for (const Polygon& corners : polygons_of(engine)) {
    for (const Position corner : corners) {
      if (level.to_level(corner).z > 3) heights.insert(std::lround(10 * level.to_level(corner).y));
    }
  }
  EXPECT_THAT(heights, testing::ElementsAre(0, 30));
}

TEST_F(Navmesh, JoinsTheStoreysOfSeededBuildingsWhereverTheTilesFall) {
  for (int seed = 0; seed < 5; ++seed) {
    Random random(seed);
    const Map map = map_of_mesh(
        std::make_shared<const Mesh>(generate_storeys({24, 24, 3}, seed)),
        {.cell_size = 0.15 + 0.05 * random.fraction(), .walk = true, .all_floors = true});
    const std::string name = fmt::format("navmesh:source=mesh:tile={}", random.between(8, 60));
    const Results results = run(map, {}, {name}, {.seed = seed, .sample = 20});
    EXPECT_THAT(describe_faults(results.runs), IsEmpty()) << seed;
    EXPECT_EQ(summarize(results.runs[0]).found, 20U) << seed;
  }
}

TEST(LevelQueries, AreAtTheSamePlacesAndFreeAtEveryCellSize) {
  const World fine = ground_of_level(2, 0.2);
  const std::vector<Problem> others{{ground_of_level(2, 0.75), {}}};
  const Workload first = choose_queries(fine, {}, {}, {}, ignore, others);
  const Workload second = moved_to(first, others[0].world());
  ASSERT_EQ(second.scenario.queries.size(), 200U);
  for (const auto& [id, query, reference] : second.scenario.queries) {
    EXPECT_TRUE(second.world().is_free(query.goal, Terrain()));
    const Position apart =
        second.world().level()->frame.to_level(centre_of(query.goal)) -
        fine.level()->frame.to_level(centre_of(first.scenario.queries[id].query.goal));
    EXPECT_LE(std::max(std::abs(apart.x), std::abs(apart.z)), 0.376);
  }
}

}  // namespace
}  // namespace navbench::detail
