// The optimal any-angle searches against brute force and published lengths, and the mesh of a grid.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <numbers>

#include "any_angle/tiling.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/validate/validator.hpp"
#include "navbench/world/grid_mesh.hpp"
#include "navbench/world/plane.hpp"
#include "support/algorithms.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using test::grid_of;
using test::Tiling;
using testing::HasSubstr;

constexpr int seeds = 150;

Engine engine_for(const Map& map, const std::string& typed, const Rules& rules = {}) {
  static const Registry registry;
  return {map, rules, registry.choose(typed)};
}

std::vector<Engine> all_engines(const Map& map, const Rules& rules = {}) {
  std::vector<Engine> engines;
  for (const char* name : test::in_this_build({"polyanya", "visibility-ch", "boost-visibility"}))
    engines.push_back(engine_for(map, name, rules));
  if (map->polygons()) engines.push_back(engine_for(map, "polyanya:merge=off"));
  return engines;
}

void expect_length(std::vector<Engine>& engines, const Query& query, double length,
                   double tolerance = 1e-9) {
  for (Engine& engine : engines) {
    SCOPED_TRACE(engine.choice().typed);
    const Result result = engine.search(query);
    ASSERT_EQ(result.status, std::isinf(length) ? Status::no_path : Status::found)
        << result.message;
    if (std::isinf(length)) continue;
    const auto& [map, rules] = engine.problem();
    const PathCheck check = map->validator().check(rules, query, result.path, false);
    ASSERT_EQ(check.fault, "");
    EXPECT_NEAR(check.cost, length, tolerance * length + 1e-12);
    EXPECT_NEAR(result.cost.value_or(-1), length, tolerance * length + 1e-12);
  }
}

double length_on(std::string_view picture, Query query, Endpoints endpoints = Endpoints::centres) {
  return engine_for(grid_of(picture), "polyanya", {.endpoints = endpoints})
      .search(query)
      .cost.value_or(INFINITY);
}

TEST(AnyAngle, SidesAreExact) {
  using any_angle::exact_side;
  const double above = std::nextafter(0.5, 1.0);
  EXPECT_GT(exact_side({12, 12}, {24, 24}, {0.5, above}), 0);
  EXPECT_LT(exact_side({12, 12}, {24, 24}, {above, 0.5}), 0);
  EXPECT_EQ(exact_side({0.1, 0.1}, {1e9, 1e9}, {0.3, 0.3}), 0);
}

TEST(AnyAngle, KeepsToItsSideOfTouchingCells) {
  EXPECT_EQ(length_on(".@/@.", {{0, 0}, {1, 1}}), INFINITY);
  EXPECT_DOUBLE_EQ(length_on(".@/..", {{0, 0}, {1, 1}}), std::numbers::sqrt2);
  // The corner at 2,2 is where the blocked cells touch, and belongs to the cell below and right.
  const std::string_view touching = "..../..@./.@../....";
  EXPECT_DOUBLE_EQ(length_on(touching, {{2, 2}, {1, 1}}, Endpoints::corners), 4);
  EXPECT_DOUBLE_EQ(length_on(touching, {{1, 1}, {2, 2}}, Endpoints::corners), 4);
}

TEST(AnyAngle, GridsMatchBruteForce) {
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const World world = test::random_world(2, 9, random);
    const Tiling tiling(world);
    const bool at_corners = seed % 2 == 0;
    auto engines =
        all_engines(world, {.endpoints = at_corners ? Endpoints::corners : Endpoints::centres});
    const auto point_of = [](Cell cell, int inset) {
      return Cell{Tiling::unit * cell.x + inset, Tiling::unit * cell.y + inset};
    };
    for (int i = 0; i < 8; ++i) {
      const Cell start = test::random_cell(world.extent(), random);
      const Cell goal = test::random_cell(world.extent(), random);
      if (!world.is_free(start, {}) || !world.is_free(goal, {})) continue;
      const int inset = at_corners ? 0 : Tiling::unit / 2;
      expect_length(engines, {start, goal},
                    tiling.shortest(point_of(start, inset), tiling.triangles_at(point_of(start, 1)),
                                    point_of(goal, inset), tiling.triangles_at(point_of(goal, 1))));
    }
  }
}

/// Half are turned and moved, so that rounding puts points that were in line just out of it.
TEST(AnyAngle, MeshesMatchBruteForce) {
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int side = random.between(2, 6);
    const Tiling tiling(side, random);
    const double angle = seed % 2 == 0 ? 0 : 7 * random.fraction();
    const Position across = Position{std::cos(angle), std::sin(angle)} * (1.0 / Tiling::unit);
    const auto place = [&](Cell at) {
      return Position{-10 * angle, 3} + across * at.x + Position{-across.y, across.x} * at.y;
    };
    auto engines = all_engines(tiling.mesh(random, place));
    const auto any_point = [&] {
      const int step = 1 << random.between(0, 2);
      const int most = side * Tiling::unit / step;
      return Cell{step * random.between(0, most), step * random.between(0, most)};
    };
    for (int i = 0; i < 10; ++i) {
      const Cell start = any_point();
      const Cell goal = any_point();
      const auto first = tiling.triangles_at(start);
      const auto last = tiling.triangles_at(goal);
      if (first.empty() || last.empty()) continue;
      expect_length(engines, {{}, {}, Ends{place(start), place(goal)}},
                    tiling.shortest(start, first, goal, last));
    }
  }
}

/// Pillars in rows make many paths tie, and on a turned mesh they nearly tie.
TEST(AnyAngle, SearchesAgreeOnLargerMaps) {
  for (int seed = 0; seed < seeds / 10 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    World world = test::random_world(2, 50, random);
    if (seed % 3 == 0) {
      world = test::empty_grid(24, 24);
      const int period = random.between(2, 5);
      for_each_cell({{}, {23, 23}}, [&](Cell cell) {
        if (cell.x % period == 1 && cell.y % period == 1) world = world.edited({cell, cell}, true);
      });
    }
    auto engines = all_engines(world, {.endpoints = static_cast<Endpoints>(seed % 2)});
    const auto turned = [angle = random.fraction()](Position at) {
      return Position{1000, -0.1} + Position{std::cos(angle), std::sin(angle)} * at.x +
             Position{-std::sin(angle), std::cos(angle)} * at.y;
    };
    PolygonMesh mesh = mesh_of_grid(world, {});
    std::ranges::transform(mesh.vertices, mesh.vertices.begin(), turned);
    auto on_mesh = seed % 2 == 0 && mesh.faces() > 0 ? all_engines(mesh) : std::vector<Engine>();
    for (int i = 0; i < 60; ++i) {
      const Query query{test::random_cell(world.extent(), random),
                        test::random_cell(world.extent(), random)};
      if (!world.is_free(query.start, {}) || !world.is_free(query.goal, {})) continue;
      const double length = engines.back().search(query).cost.value_or(INFINITY);
      expect_length(engines, query, length);
      const Ends ends{turned(centre_of(query.start)), turned(centre_of(query.goal))};
      expect_length(on_mesh, {{}, {}, ends}, length);
    }
  }
}

TEST(AnyAngle, AnIndexThatWouldBeTooLargeSaysWhatRanInstead) {
  Random random(1);
  std::string letters(std::size_t{40} * 40, '.');
  for (char& letter : letters) letter = random.chance(0.2) ? '@' : '.';
  const World noise = Grid(40, 40, letters);
  const Engine whole = engine_for(noise, "visibility-ch");
  EXPECT_EQ(whole.claims().caveat, "");
  // The first leaves room for the graph, and the second does not.
  for (const double mb : {0.9e-6 * static_cast<double>(whole.preparation().index_bytes), 0.001}) {
    std::vector<Engine> cut_short;
    cut_short.push_back(engine_for(noise, fmt::format("visibility-ch:max-mb={}:islands=on", mb)));
    EXPECT_THAT(cut_short[0].claims().caveat, HasSubstr("so polyanya searched"));
    for (const ScenarioQuery& asked : Map(noise)->random_queries({.moves = 8}, 20, 1).queries)
      expect_length(cut_short, asked.query,
                    whole.fork().search(asked.query).cost.value_or(INFINITY));
  }
  if (!test::has_boost) return;
  EXPECT_THAT([&] { engine_for(noise, "boost-visibility:max-mb=0.001"); },
              testing::ThrowsMessage<std::exception>(HasSubstr("max-mb=0.001")));
}

TEST(GridMesh, IsConvexLinkedAndCoversTheFreeCells) {
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const World world = test::random_world(2, seed % 4 == 0 ? 130 : 12, random);
    const PolygonMesh mesh = mesh_of_grid(world, {});
    std::map<std::pair<int, int>, std::pair<int, int>> faces_by_edge;
    double area = 0;
    for (PolygonMesh::Index face = 0; face < mesh.faces(); ++face) {
      for (auto edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge) {
        const auto next = mesh.next_edge(face, edge);
        const auto at = [&](auto index) {
          return any_angle::to_point(mesh.vertices[mesh.edges[index].vertex]);
        };
        ASSERT_GE(cross(at(next) - at(edge), at(mesh.next_edge(face, next)) - at(edge)), 0);
        area += cross(at(edge), at(next)) / 2;
        faces_by_edge[{mesh.edges[edge].vertex, mesh.edges[next].vertex}] = {
            face, mesh.edges[edge].neighbour};
      }
    }
    for (const auto& [ends, faces] : faces_by_edge) {
      const auto back = faces_by_edge.find({ends.second, ends.first});
      ASSERT_EQ(faces.second, back == faces_by_edge.end() ? -1 : back->second.first);
    }
    for_each_cell(clipped({{}, {999, 999}}, world.extent()),
                  [&](Cell cell) { area -= world.is_free(cell, {}) ? 1 : 0; });
    EXPECT_EQ(area, 0);
    EXPECT_EQ(mesh.vertices.size(), count_wall_corners(world, {}));
  }
}

TEST(GridMesh, ARoomIsOneFace) {
  EXPECT_EQ(mesh_of_grid(test::empty_grid(64, 3), {}).faces(), 1);
  EXPECT_EQ(mesh_of_grid(grid_of("@@/@@"), {}).faces(), 0);
}

#ifndef NAVBENCH_CORE_ONLY
TEST(AnyAngle, ReproducesPublishedLengths) {
  const char* root = std::getenv("NAVBENCH_DATA");
  if (root == nullptr || *root == '\0') GTEST_SKIP() << "NAVBENCH_DATA is not set";
  const auto folder = std::filesystem::path(root) / "anyangle";
  const Map map = load_map(folder / "AcrosstheCape.map");
  auto engines = all_engines(map, {.endpoints = Endpoints::corners});
  const Scenario scenario = load_map_scenario(folder / "AcrosstheCape.map.scen", map);
  ASSERT_EQ(scenario.queries.size(), 201);
  for (const ScenarioQuery& asked : scenario.queries)
    expect_length(engines, asked.query, asked.reference.value_or(-1), 1e-6);
}
#endif

}  // namespace
}  // namespace navbench::detail
