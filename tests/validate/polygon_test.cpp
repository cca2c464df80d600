// A polygon mesh's validator, and its domain, which must agree with it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "navbench/domain/domain.hpp"
#include "navbench/validate/validator.hpp"
#include "navbench/world/grid_mesh.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using testing::HasSubstr;
using Index = PolygonMesh::Index;
using Points = std::vector<Position>;

/// Links the faces that have two vertices in common.
PolygonMesh linked(Points vertices, const std::vector<std::vector<Index>>& faces) {
  PolygonMesh mesh{.vertices = std::move(vertices)};
  for (const auto& face : faces) {
    for (std::size_t i = 0; i < face.size(); ++i) {
      mesh.edges.push_back({face[i], PolygonMesh::wall});
      for (Index other = 0; other < faces.size(); ++other) {
        const auto has = [&](Index vertex) { return std::ranges::count(faces[other], vertex) > 0; };
        if (&faces[other] != &face && has(face[i]) && has(face[(i + 1) % face.size()]))
          mesh.edges.back().neighbour = other;
      }
    }
    mesh.first_edge.push_back(static_cast<Index>(mesh.edges.size()));
  }
  return mesh;
}

/// Four squares of side 2 from 0,0 to 4,4, with a wall of no thickness from 2,0 to 2,2. A fifth
/// touches them at 4,4.
PolygonMesh rooms(double scale = 1, Position origin = {}) {
  Points vertices{{0, 0}, {2, 0}, {4, 0}, {0, 2}, {2, 2}, {4, 2}, {0, 4},
                  {2, 4}, {4, 4}, {2, 0}, {6, 4}, {6, 6}, {4, 6}};
  for (Position& vertex : vertices) vertex = origin + vertex * scale;
  return linked(vertices,
                {{0, 1, 4, 3}, {9, 2, 5, 4}, {3, 4, 7, 6}, {4, 5, 8, 7}, {8, 10, 11, 12}});
}

Query between_points(Position start, Position goal) { return {{}, {}, Ends{start, goal}}; }

PathCheck check(const Map& map, const Points& points) {
  return map->validator().check({}, between_points(points.front(), points.back()),
                                {PathKind::free_segments, points}, false);
}

TEST(PolygonValidator, TellsLegalPathsFromIllegalOnesInAnyUnitAndPlace) {
  const std::vector<Points> legal{
      {{1, 1}},
      {{1, 1}, {1, 1}},
      {{1, 1}, {2, 2}, {3, 1}},  // Round the wall's end.
      {{1, 1}, {3, 3}},          // Through a vertex.
      {{0, 0}, {0, 4}, {4, 4}},  // Along the outer walls.
      {{1, 1}, {2, 1}, {1, 0}},  // To the wall and back.
      {{1, 1}, {2, 1}, {2, 2}, {2, 1}, {3, 1}},
      {{2, 1}, {3, 1}},  // An endpoint on the wall is on both its sides.
      {{2, 1}, {1, 1}},
      {{4, 4}, {5, 5}},
      {{3, 3}, {4, 4}, {3, 4}}};
  const std::vector<Points> illegal{
      {{1, 1}, {3, 1}},  // Through the wall, straight, with a bend and after sliding along it.
      {{1, 1}, {2, 1}, {3, 1}},
      {{1, 1}, {2, 0.5}, {2, 1.5}, {3, 1}},
      {{1, 0}, {3, 0}},
      {{1, 1}, {2, 1.9999}, {3, 1}},
      {{3, 3}, {5, 5}},  // Where faces touch, likewise.
      {{3, 3}, {4, 4}, {5, 5}},
      {{3, 3}, {4, 4}, {4, 4}, {5, 5}},
      {{4, 3}, {4, 5}},
      {{3, 3}, {5, 3}, {3, 2}},  // Out of every face and back.
      {{3, 3}, {4.0001, 3}, {3, 2}},
      {{1, 3}, {5, 5}}};
  for (const auto& [scale, origin] : {std::pair(1.0, Position()), std::pair(1e-7, Position()),
                                      std::pair(0.3, Position{-1e6, 7e5})}) {
    const Map map = rooms(scale, origin);
    const auto fault_of = [&](Points points) {
      for (Position& point : points) point = origin + point * scale;
      return check(map, points).fault;
    };
    for (const Points& points : legal) EXPECT_EQ(fault_of(points), "") << &points - legal.data();
    for (const Points& points : illegal)
      EXPECT_THAT(fault_of(points), HasSubstr("through a wall")) << &points - illegal.data();
  }
}

TEST(PolygonValidator, HoldsAPathToItsEndsAndPricesIt) {
  const Map map = rooms();
  const auto fault_of = [&](const Path& path) {
    return map->validator().check({}, between_points({1, 1}, {1, 3}), path, false).fault;
  };
  constexpr PathKind free = PathKind::free_segments;
  EXPECT_EQ(fault_of({free, {}}), "is empty");
  EXPECT_THAT(fault_of({PathKind::grid_moves, {{1, 1}, {1, 3}}}), HasSubstr("free segments"));
  EXPECT_THAT(fault_of({free, {{1, 1.001}, {1, 3}}}), HasSubstr("not at the start"));
  EXPECT_THAT(fault_of({free, {{1, 1}, {1, 2.999}}}), HasSubstr("not at the goal"));
  for (const Position stray : Points{{-1, 2}, {NAN, 2}, {1, INFINITY}, {1, 2, 1}})
    EXPECT_THAT(fault_of({free, {{1, 1}, stray, {1, 3}}}), HasSubstr("outside the map"));
  EXPECT_THAT(check(map, {{5, 1}}).fault, HasSubstr("in no face"));
  const PathCheck priced = check(map, {{0, 0}, {3, 4}, {3, 1}});
  EXPECT_EQ(priced.cost, 8);
  EXPECT_FALSE(priced.steps);
}

TEST(PolygonDomain, AgreesWithItsValidatorOnEndpointsAndIslands) {
  const Map map = rooms();
  const std::vector<std::pair<Ends, std::optional<Status>>> statuses{
      {{{0, 0}, {6, 6}}, std::nullopt},
      {{{-1e-13, 1}, {4 + 1e-13, 1}}, std::nullopt},
      {{{5, 1}, {-1e-9, 1}}, Status::out_of_bounds},
      {{{NAN, 1}, {1, 1}}, Status::out_of_bounds},
      {{{5, 1}, {1, 5}}, Status::start_blocked},
      {{{1, 1}, {4 + 1e-9, 1}}, Status::goal_blocked}};
  for (const auto& [ends, status] : statuses) {
    EXPECT_EQ(map->endpoint_fault({}, {{}, {}, ends}), status);
    EXPECT_EQ(map->validator().status_of_endpoints({}, {{}, {}, ends}), status);
  }
  for (const auto& reaches :
       {map->label_islands({}).connected, map->validator().reachability({})}) {
    EXPECT_TRUE(reaches(between_points({1, 1}, {3, 1})));
    EXPECT_TRUE(reaches(between_points({4, 4}, {1, 1})));
    EXPECT_TRUE(reaches(between_points({5, 5}, {4, 4})));
    EXPECT_FALSE(reaches(between_points({3, 3}, {5, 5})));
  }
}

TEST(PolygonDomain, DrawsQueriesEvenlyByArea) {
  // A face of area 6 whose triangles have 2 and 4, and one of area 2.
  const Map map = linked({{0, 0}, {2, 0}, {2, 2}, {0, 4}, {4, 0}}, {{0, 1, 2, 3}, {1, 4, 2}});
  const Scenario scenario = map->random_queries({}, 4000, 1);
  int left = 0;
  int low = 0;
  for (const ScenarioQuery& entry : scenario.queries) {
    ASSERT_EQ(map->validator().status_of_endpoints({}, entry.query), std::nullopt);
    const auto [start, goal] = ends_of(entry.query, {});
    left += start.x < 1 ? 1 : 0;
    low += goal.y < 1 ? 1 : 0;
  }
  EXPECT_NEAR(left / 4000.0, 3.5 / 8, 0.03);
  EXPECT_NEAR(low / 4000.0, 3.5 / 8, 0.03);
  EXPECT_EQ(scenario.queries, map->random_queries({}, 4000, 1).queries);
}

TEST(PolygonDomain, MeasuresAPath) {
  const Map map = rooms();
  const auto measure = [&](const Points& points) {
    return map->quality({}, {PathKind::free_segments, points}).value_or(Quality());
  };
  EXPECT_EQ(measure({{1, 1}, {1, 2}, {1, 2.5}, {1, 2.5}, {3, 2.5}}), (Quality{3.5, 1, 90, 0.5}));
  EXPECT_EQ(measure({{1, 1}, {2, 2}, {3, 1}}).clearance, 0);
  EXPECT_EQ(measure({{3, 3.25}}), (Quality{0, 0, 0, 0.75}));
}

/// The validator of cells works in integers, and knows nothing of faces.
TEST(PolygonValidator, AgreesWithThatOfCellsOnTheMeshOfAGrid) {
  Random random(1);
  int legal = 0;
  int illegal = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const World world = test::random_world(2, 6, random);
    const Map cells = world;
    const Rules rules = cells->resolved({});
    const Map polygons = mesh_of_grid(world, rules.terrain);
    const Reachability reaches_cell = cells->validator().reachability(rules);
    const Reachability reaches_point = polygons->validator().reachability({});
    for (int i = 0; i < 60; ++i) {
      const Query query{test::random_cell(world.extent(), random),
                        test::random_cell(world.extent(), random)};
      if (cells->endpoint_fault(rules, query)) continue;
      Path path{PathKind::free_segments, {centre_of(query.start)}};
      for (int bends = random.between(0, 2); bends > 0; --bends) {
        const Position shift{random.between(-1, 1) / 2.0, random.between(-1, 1) / 2.0};
        path.points.push_back(centre_of(test::random_cell(world.extent(), random)) + shift);
      }
      path.points.push_back(centre_of(query.goal));
      const bool is_legal = cells->validator().check(rules, query, path, false).is_legal();
      ASSERT_EQ(check(polygons, path.points).is_legal(), is_legal) << trial << " " << i;
      ASSERT_EQ(reaches_point(between_points(path.points.front(), path.points.back())),
                reaches_cell(query));
      ++(is_legal ? legal : illegal);
      if (!is_legal) continue;
      ASSERT_NEAR(polygons->quality({}, path).value_or(Quality()).clearance,
                  cells->quality(rules, path).value_or(Quality()).clearance, 1e-9);
    }
  }
  EXPECT_GT(std::min(legal, illegal), 1000);
}

}  // namespace
}  // namespace navbench::detail
