// Levels with all their floors, against a walk that is worked out voxel by voxel.
#include <gmock/gmock.h>

#include <numbers>
#include <set>

#include "levels/levels.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/formats/ground.hpp"
#include "navbench/level/generate.hpp"
#include "navbench/results/statistics.hpp"
#include "navbench/validate/validator.hpp"
#include "navbench/world/floor_graph.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using testing::HasSubstr;

constexpr LevelOptions all_floors{.walk = true, .all_floors = true};

/// Slabs with holes, flights of stairs and scattered blocks.
Voxels random_building(Random& random) {
  const Extent size{random.between(6, 14), random.between(4, 10), random.between(5, 13)};
  VoxelsBuilder builder(size);
  for (int z = random.between(2, 4); z < size.depth; z += random.between(3, 4))
    builder.fill({{0, 0, z}, {random.between(3, 20), random.between(3, 20), z}}, true);
  for (int flights = random.between(2, 8); flights > 0; --flights) {
    const Cell step = FloorGraph::sides.at(random.below(4)) + Cell{0, 0, 1};
    const Cell width = step.x == 0 ? Cell{random.between(0, 2)} : Cell{0, random.between(0, 2)};
    Cell at = test::random_cell(size, random);
    at.z = random.chance(0.5) ? 0 : at.z;
    for (int steps = random.between(2, 7); steps > 0; --steps, at = at + step) {
      builder.fill({at, at + width + Cell{0, 0, 3}}, false);
      builder.fill({at, at + width}, true);
    }
  }
  for (auto blocks = random.below(size.cells() / 25); blocks > 0; --blocks)
    builder.set(test::random_cell(size, random), true);
  return std::move(builder).build();
}

/// The agent is two voxels tall, and steps up or down one if there is room for its head.
struct BruteForce {
  Voxels voxels;
  bool has_diagonals;

  bool is_air(Cell cell) const { return voxels.is_free(cell) || (cell.z >= voxels.extent().depth); }
  bool stands(Cell cell) const {
    return voxels.is_free(cell) && is_air(cell + Cell{0, 0, 1}) &&
           !voxels.is_free(cell - Cell{0, 0, 1});
  }
  std::optional<Cell> step(std::optional<Cell> from, Cell by) const {
    if (!from || by == Cell{}) return from;
    for (by.z = -1; by.z <= 1; ++by.z) {
      const Cell to = *from + by;
      const Cell lower = by.z > 0 ? *from : to;
      if (stands(to) && (by.z == 0 || is_air(lower + Cell{0, 0, 2}))) return to;
    }
    return std::nullopt;
  }
  std::map<Cell, double> costs_from(Cell start) const {
    std::map<Cell, double> costs;
    for (std::set<std::pair<double, Cell>> open{{0, start}}; !open.empty();) {
      const auto [cost, cell] = open.extract(open.begin()).value();
      if (!costs.emplace(cell, cost).second) continue;
      for_each_cell({{-1, -1}, {1, 1}}, [&, from = cell, so_far = cost](Cell by) {
        const auto to = step(step(from, {by.x, 0}), {0, by.y});
        const bool is_diagonal = by.x != 0 && by.y != 0;
        if (to && to == step(step(from, {0, by.y}), {by.x, 0}) && (has_diagonals || !is_diagonal))
          open.emplace(so_far + (is_diagonal ? std::numbers::sqrt2 : 1), *to);
      });
    }
    return costs;
  }
};

/// With z up. Each voxel is a tile at its top and another at its bottom, joined by a wall, and
/// narrow enough to touch no other cell.
Mesh mesh_of(const Voxels& voxels) {
  Mesh mesh;
  const auto add = [&](Position corner, Position first, Position second) {
    const auto at = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {corner, corner + first, corner + second});
    mesh.triangles.push_back({at, at + 1, at + 2});
  };
  const Extent size = voxels.extent();
  for_each_cell({{0, 0, -1}, {size.width - 1, size.height - 1, size.depth - 1}}, [&](Cell cell) {
    if (voxels.is_free(cell)) return;
    const Position top{cell.x - 0.25, -cell.y - 0.25, cell.z + 1.0};
    add(top, {0.5, 0, 0}, {0, 0.5, 0});
    add(top, {0.5, 0, 0}, {0, 0, -1});
  });
  return mesh;
}

Results run(const Map& map, const Rules& typed, const Scenario& scenario,
            const std::vector<std::string>& names) {
  const Rules rules = map->resolved(typed);
  return run_experiment({"level", map, scenario}, rules,
                        choose_algorithms({}, names, {map, rules}, [](const std::string&) {}),
                        {.repeat = 1, .warm_up = false});
}

const std::vector<std::string> optimal{"astar",
                                       "astar:prune=off",
                                       "astar:open=heap",
                                       "astar:heuristic=euclidean",
                                       "astar:graph=boost",
                                       "dijkstra",
                                       "islands",
                                       "bidirectional",
                                       "boost-astar",
                                       "boost-dijkstra",
                                       "boost-islands"};

TEST(AllFloors, SeededBuildingsMatchABruteForceWalk) {
  Random random(19);
  int climbs = 0;
  for (int trial = 0; trial < 120; ++trial) {
    SCOPED_TRACE(trial);
    const BruteForce walk{random_building(random), trial % 3 != 0};
    const bool is_mesh = trial % 2 == 0;
    LevelOptions options = all_floors;
    options.max_step = 1;
    options.up = Up::z;
    if (is_mesh) options.cell_size = 1;
    const Map map = is_mesh
                        ? map_of_mesh(std::make_shared<const Mesh>(mesh_of(walk.voxels)), options)
                        : ground_of_voxels(walk.voxels, options);
    const auto cell_of = [&](Cell voxel) {
      return is_mesh ? map->level()->cell_at(centre_of({voxel.x, -voxel.y, voxel.z})) : voxel;
    };
    // A mesh also has floors on top of the voxels' box.
    VoxelsBuilder taller({walk.voxels.extent().width, walk.voxels.extent().height,
                          walk.voxels.extent().depth + (is_mesh ? 1 : 0)});
    std::vector<Cell> places;
    for_each_cell({{}, {20, 20, 20}}, [&](Cell cell) {
      taller.set(cell, walk.voxels.extent().contains(cell) && !walk.voxels.is_free(cell));
    });
    const BruteForce truth{std::move(taller).build(), walk.has_diagonals};
    for_each_cell({{}, {20, 20, 20}}, [&](Cell cell) {
      if (truth.stands(cell)) places.push_back(cell);
    });
    ASSERT_EQ(map->floors()->size(), places.size());

    const Cell start = places[random.below(places.size())];
    const auto costs = truth.costs_from(start);
    Scenario scenario;
    for (std::size_t id = 0; id < 20; ++id) {
      const Cell goal = places[random.below(places.size())];
      const double cost = costs.contains(goal) ? costs.at(goal) : ScenarioQuery::unreachable;
      climbs += cost > 0 && std::abs(goal.z - start.z) >= 3 ? 1 : 0;
      scenario.queries.push_back({id, {cell_of(start), cell_of(goal)}, cost});
    }
    for (const auto& answers :
         run(map, {.moves = walk.has_diagonals ? 8 : 4}, scenario, optimal).runs) {
      ASSERT_EQ(summarize(answers).wrong, 0U) << answers.algo;
      for (const QueryRecord& record : answers.queries) {
        ASSERT_NEAR(record.result.cost.value_or(ScenarioQuery::unreachable), *record.reference,
                    1e-9)
            << answers.algo;
      }
    }
  }
  EXPECT_GT(climbs, 200);
}

TEST(AllFloors, EverySearchKeepsItsClaimsWithABody) {
  Random random(20);
  std::vector<std::string> names = optimal;
  names.insert(names.end(), {"bfs", "boost-bfs", "greedy", "astar:weight=2"});
  std::size_t found = 0;
  for (int trial = 0; trial < 60; ++trial) {
    LevelOptions options = all_floors;
    options.max_step = random.between(1, 5);
    const Map map = ground_of_voxels(random_building(random), options);
    const Rules rules{.snap_radius = trial % 2 * 2.0, .radius = random.fraction() * 1.8};
    const Results results = run(map, rules, map->random_queries({}, 25, trial), names);
    ASSERT_EQ(count_wrong(results), 0U) << trial;
    found += summarize(results.runs.front()).found;
  }
  EXPECT_GT(found, 200U);
}

TEST(AllFloors, OneFloorGivesTheAnswersOfItsGrid) {
  Random random(21);
  for (int trial = 0; trial < 60; ++trial) {
    const World grid = test::random_world(2, 24, random).edited({}, false);
    VoxelsBuilder builder({grid.extent().width, grid.extent().height, 1});
    for_each_cell({{}, {24, 24}}, [&](Cell cell) { builder.set(cell, !grid.is_free(cell, {})); });
    const Map floors = ground_of_voxels(std::move(builder).build(), all_floors);
    const Rules rules{.radius = random.fraction() * 3};
    const Scenario scenario = floors->random_queries({}, 20, trial);
    const auto ours = run(floors, rules, scenario, {"astar"}).runs.front();
    const auto flat = run(grid, rules, scenario, {"astar"}).runs.front();
    for (std::size_t i = 0; i < scenario.queries.size(); ++i) {
      const QueryRecord& record = ours.queries[i];
      ASSERT_EQ(record.result.status, flat.queries[i].result.status) << trial;
      ASSERT_NEAR(record.result.cost.value_or(0), flat.queries[i].result.cost.value_or(0), 1e-9);
      if (!record.quality || record.quality->turns > 0) continue;
      ASSERT_NEAR(record.quality->clearance, flat.queries[i].quality->clearance, 1e-9) << trial;
    }
  }
}

TEST(AllFloors, TheCheckFindsEachWayToCheat) {
  // A deck at z 3 over x 0 to 2, with stairs down from it along y 0.
  VoxelsBuilder builder({7, 3, 6});
  builder.fill({{0, 0, 2}, {2, 2, 2}}, true);
  builder.fill({{3, 0, 0}, {3, 0, 1}}, true);
  builder.set({4, 0, 0}, true);
  const Map map = ground_of_voxels(std::move(builder).build(), all_floors);
  const auto fault = [&](const std::vector<Cell>& cells, const Rules& rules = {}) {
    Path path;
    for (const Cell cell : cells) path.points.push_back(centre_of(cell));
    return map->validator()
        .check(map->resolved(rules), {cells.front(), cells.back()}, path, false)
        .fault;
  };
  EXPECT_EQ(fault({{0, 0, 3}, {2, 0, 3}, {3, 0, 2}, {4, 0, 1}, {5, 0, 0}}), "");
  EXPECT_THAT(fault({{0, 0, 3}, {0, 0, 0}}), HasSubstr("another floor"));
  EXPECT_THAT(fault({{0, 1, 3}, {2, 1, 0}}), HasSubstr("another floor"));
  EXPECT_THAT(fault({{2, 1, 3}, {3, 1, 0}}), HasSubstr("cannot walk"));
  EXPECT_THAT(fault({{2, 1, 3}, {3, 0, 2}}), HasSubstr("cannot walk"));
  EXPECT_THAT(fault({{0, 0, 3}, {2, 1, 3}}), HasSubstr("no move"));
  EXPECT_THAT(fault({{0, 0, 3}, {1, 1, 3}}, {.moves = 4}), HasSubstr("no move"));
  EXPECT_THAT(fault({{1, 1, 3}, {2, 1, 3}}, {.radius = 1}), HasSubstr("cannot walk"));
  EXPECT_THAT(fault({{0, 0, 1}, {1, 0, 1}}), HasSubstr("cannot stand"));
}

TEST(AllFloors, AGeneratedBuildingIsJoinedFromItsGroundToItsTop) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    LevelOptions options = all_floors;
    options.cell_size = 0.25;
    const Map map =
        map_of_mesh(std::make_shared<const Mesh>(generate_storeys({24, 24, 4}, seed)), options);
    std::vector<std::string> heights;
    for (const Storey& storey : map->floors()->floors().storeys)
      heights.push_back(format_height(*map->level(), storey.usual));
    EXPECT_THAT(heights, testing::ElementsAre("0", "4", "8", "12"));
    const Query query{map->level()->cell_at({1, 0, 1}), map->level()->cell_at({1, 12, 1})};
    EXPECT_TRUE(map->label_islands({}).connected(query)) << seed;
  }
}

}  // namespace
}  // namespace navbench::detail
