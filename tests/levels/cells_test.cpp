// From triangles to voxels, and to a grid of the ground.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

#include "io/files.hpp"
#include "levels/levels.hpp"
#include "navbench/core/random.hpp"
#include "navbench/experiment/queries/workload.hpp"
#include "navbench/level/columns.hpp"
#include "navbench/level/generate.hpp"
#include "navbench/world/islands.hpp"

namespace navbench::detail {
namespace {

using test::refuses;
using testing::ElementsAre;
using testing::HasSubstr;

bool are_joined(const World& world, Position a, Position b, bool cut_corners = false) {
  const Islands islands(BitRows(world, Terrain()), cut_corners);
  const auto id = islands.id(world.level()->cell_at(a));
  return id && id == islands.id(world.level()->cell_at(b));
}

void add_quad(Mesh& mesh, Position corner, Position first, Position second) {
  const auto at = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(),
                       {corner, corner + first, corner + first + second, corner + second});
  mesh.triangles.insert(mesh.triangles.end(), {{at, at + 1, at + 2}, {at, at + 2, at + 3}});
}

/// Four wide, from x = `from` to `to`, and rising by `rise`.
void add_floor(Mesh& mesh, double from, double to, double height, double rise = 0) {
  add_quad(mesh, {from, height, 0}, {0, 0, 4}, {to - from, rise, 0});
}

/// A cube, whose faces point outwards or inwards.
void add_cube(Mesh& mesh, Position low, double side, bool faces_out) {
  const std::array<Position, 3> edges{{{side, 0, 0}, {0, side, 0}, {0, 0, side}}};
  for (int axis = 0; axis < 3; ++axis) {
    Position first = edges.at((axis + 1) % 3);
    Position second = edges.at((axis + 2) % 3);
    if (!faces_out) std::swap(first, second);
    add_quad(mesh, low + edges.at(axis), first, second);
    add_quad(mesh, low + first, first * -1, second);
  }
}

/// A ball with a random radius at each vertex, and at least 1 from its centre to any face.
Mesh random_closed_mesh(Position centre, Random& random) {
  constexpr std::uint32_t rings = 6;
  constexpr std::uint32_t around = 8;
  const std::array poles{2 + random.fraction(), 2 + random.fraction()};
  Mesh mesh;
  for (std::uint32_t ring = 0; ring <= rings; ++ring) {
    for (std::uint32_t i = 0; i < around; ++i) {
      const double down = std::numbers::pi * ring / rings;
      const double turn = 2 * std::numbers::pi * i / around;
      const bool is_pole = ring % rings == 0;
      const double across = is_pole ? 0 : std::sin(down);
      mesh.vertices.push_back(
          centre + Position{across * std::cos(turn), std::cos(down), across * std::sin(turn)} *
                       (is_pole ? poles[ring / rings] : 2 + 3 * random.fraction()));
      if (ring == rings) continue;
      const std::uint32_t here = ring * around + i;
      const std::uint32_t next = ring * around + (i + 1) % around;
      mesh.triangles.insert(mesh.triangles.end(),
                            {{here, next, next + around}, {here, next + around, here + around}});
    }
  }
  return mesh;
}

TEST(Voxelising, NoClosedMeshLeaks) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const Position centre{100 * random.fraction(), -50 * random.fraction(), random.fraction()};
    const Mesh mesh = random_closed_mesh(centre, random);
    LevelOptions options{.cell_size = 0.1 + 0.4 * random.fraction(),
                         .up = seed % 2 ? Up::y : Up::z};
    const World hollow = world_of(mesh, options);
    const Position outside = hollow.level()->frame.origin;
    ASSERT_TRUE(is_free_at(hollow, centre) && is_free_at(hollow, outside)) << seed;
    ASSERT_FALSE(are_joined(hollow, centre, outside, /*cut_corners=*/true)) << seed;
    options.fill = true;
    const World solid = world_of(mesh, options);
    ASSERT_TRUE(!is_free_at(solid, centre) && is_free_at(solid, outside)) << seed;
    ASSERT_EQ(Islands(BitRows(solid, Terrain()), false).count(), 1U) << seed;
  }
}

TEST(Voxelising, BlocksJustWhatTheTrianglesTouchHoweverTheyOverlap) {
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const auto point = [&](double scale) {
      return Position{random.fraction() - 0.5, random.fraction() - 0.5, random.fraction() - 0.5} *
             scale;
    };
    Mesh mesh;
    for (int i = 0; i < 150; ++i) {
      add_quad(mesh, point(8), point(i % 10 == 0 ? 30 : 4), point(i % 2 == 0 ? 3 : 0.1));
    }
    const World world = world_of(mesh, {.cell_size = 1});
    VoxelsBuilder touched(world.extent());
    for_each_triangle(mesh, world.level()->frame, [&](const Triangle& triangle) {
      for_each_column(triangle, [&](int x, int y, double low, double high) {
        touched.fill({{x, y, first_cell_touching(low)}, {x, y, last_cell_touching(high)}}, true);
      });
    });
    ASSERT_EQ(world.hash(), World(std::move(touched).build()).hash()) << seed;
  }
}

TEST(Voxelising, AWallWithNoThicknessTakesOneLayer) {
  Mesh mesh;
  add_quad(mesh, {3, 0, 0}, {0, 2, 0}, {0, 0, 4});
  const World world = world_of(mesh, {.cell_size = 1});
  EXPECT_EQ(world.extent(), (Extent{3, 7, 5}));
  EXPECT_EQ(world.extent().cells() - world.voxels()->count_free(), 15U);
  EXPECT_EQ(world.level()->frame.origin, (Position{2, -1, -1}));
}

TEST(Voxelising, ALevelTurnedToHaveZUpGivesTheSameCells) {
  const Mesh mesh = generate_level({24, 12}, 1);
  Mesh turned = mesh;
  for (Position& at : turned.vertices) at = {at.x, -at.z, at.y};
  for (const bool walk : {false, true}) {
    EXPECT_EQ(world_of(mesh, {.cell_size = 0.5, .walk = walk}).hash(),
              world_of(turned, {.cell_size = 0.5, .up = Up::z, .walk = walk}).hash());
  }
}

TEST(Voxelising, TooSmallACellIsRefusedWithOneThatFits) {
  const auto mesh = std::make_shared<const Mesh>(generate_level({12, 12}, 1));
  const Limits limits = Limits().with("memory=64K");
  EXPECT_TRUE(refuses([&] { world_of_mesh(mesh, {.cell_size = 0.1}, limits); },
                      "--cell-size 0.2 would fit"));
  EXPECT_EQ(world_of_mesh(mesh, {}, limits).level()->frame.cell_size, 0.2);
  EXPECT_TRUE(
      refuses([&] { world_of_mesh(mesh, {.cell_size = 1e-30, .walk = true}); }, "would fit"));
}

TEST(Flying, EndpointsLieWithinTheLevelUnlessAnyAreAskedFor) {
  // A tunnel that is open at both ends, and a far scrap that makes the box large.
  Mesh mesh;
  add_floor(mesh, 0, 30, 0);
  add_floor(mesh, 0, 30, 4);
  for (const double z : {0, 4}) add_quad(mesh, {0, 0, z}, {30, 0, 0}, {0, 4, 0});
  add_quad(mesh, {0, 20, 20}, {1, 0, 0}, {0, 0, 1});
  const World world = world_of(mesh, {.cell_size = 0.5});
  const auto count_inside = [&](const QueryRequest& request) {
    const Workload workload =
        choose_queries(world, "", resolved({}, 3), request, [](const auto&) {});
    return std::ranges::count_if(workload.scenario.queries, [&](const ScenarioQuery& entry) {
      const auto [x, y, z] = world.level()->frame.to_level(centre_of(entry.query.goal));
      return y > 0 && y < 4 && z > 0 && z < 4;
    });
  };
  EXPECT_EQ(count_inside({.sample = 50}), 50);
  EXPECT_LT(count_inside({.random = 50}), 10);
}

TEST(Flying, EndpointsLieInASealedRoomButNotInASolid) {
  const auto count_inside = [](const Mesh& mesh, Up up) {
    const World world = world_of(mesh, {.cell_size = 0.5, .up = up});
    const Workload workload =
        choose_queries(world, "", resolved({}, 3), {.sample = 50}, [](const auto&) {});
    return std::ranges::count_if(workload.scenario.queries, [&](const ScenarioQuery& entry) {
      const auto [x, y, z] = world.level()->frame.to_level(centre_of(entry.query.goal));
      return std::min({x, y, z}) > 0 && std::max({x, y, z}) < 8;
    });
  };
  const auto on_ground = [](std::initializer_list<bool> facings) {
    Mesh mesh;
    add_quad(mesh, {-6, 0, -6}, {0, 0, 20}, {20, 0, 0});
    for (const bool faces_out : facings) add_cube(mesh, {}, 8, faces_out);
    return mesh;
  };
  Mesh lone_box;
  add_cube(lone_box, {}, 8, /*faces_out=*/true);
  for (const Up up : {Up::y, Up::z}) {
    EXPECT_EQ(count_inside(on_ground({true}), up), 0);
    EXPECT_EQ(count_inside(on_ground({false}), up), 50);
    EXPECT_EQ(count_inside(on_ground({true, false}), up), 50);
    EXPECT_EQ(count_inside(lone_box, up), 50);
  }
}

TEST(Walking, KeepsToTheLimitsOnSlopeStepAndHeadroom) {
  const auto can_cross = [](const Mesh& mesh, LevelOptions options) {
    options.walk = true;
    options.cell_size = 0.3;
    return are_joined(world_of(mesh, options), {1, 0, 2}, {11, 0, 2});
  };
  Mesh ramp;
  add_floor(ramp, 0, 4, 0);
  add_floor(ramp, 4, 8, 0, 4);
  add_floor(ramp, 8, 12, 4);
  EXPECT_TRUE(can_cross(ramp, {.max_step = 0.1}));
  EXPECT_FALSE(can_cross(ramp, {.max_slope = 44}));
  Mesh step;
  add_floor(step, 0, 6, 0);
  add_floor(step, 6, 12, 0.5);
  EXPECT_TRUE(can_cross(step, {.max_step = 0.5}));
  EXPECT_FALSE(can_cross(step, {.max_step = 0.45}));
  Mesh beam;
  add_floor(beam, 0, 12, 0);
  Mesh wall = beam;
  add_floor(beam, 5, 7, 1.8);
  EXPECT_TRUE(can_cross(beam, {.headroom = 1.8}));
  EXPECT_FALSE(can_cross(beam, {}));
  add_quad(wall, {6.05, 0, 0}, {0, 1, 0}, {0, 0, 4});
  EXPECT_FALSE(can_cross(wall, {}));
  for (auto& triangle : step.triangles) std::swap(triangle[0], triangle[1]);
  EXPECT_TRUE(can_cross(step, {}));
}

TEST(Walking, WarnsOfSeveralFloorsUntilOneIsPicked) {
  Mesh mesh;
  add_floor(mesh, 0, 8, 0);
  add_floor(mesh, 0, 8, 5);
  std::vector<std::string> warnings;
  const auto height_within = [&](std::optional<std::array<double, 2>> heights) {
    const World world = world_of(mesh, {.cell_size = 1, .walk = true, .heights = heights},
                                 [&](const std::string& warning) { warnings.push_back(warning); });
    return world.level()->points_of({.points = {{2, 2}}}).front().y;
  };
  EXPECT_EQ(height_within({{-1, 1}}), 0);
  EXPECT_EQ(height_within({{4, 6}}), 5);
  EXPECT_TRUE(warnings.empty());
  EXPECT_EQ(height_within({}), 0);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("--heights")));
  EXPECT_TRUE(refuses([&] { height_within({{2, 3}}); }, "floors lie from 0 to 5"));
}

TEST(Walking, WarnsOfALevelThatSeemsToBeInCentimetres) {
  Mesh mesh;
  add_floor(mesh, 0, 6000, 0);
  std::vector<std::string> warnings;
  const auto keep = [&](const std::string& warning) { warnings.push_back(warning); };
  world_of(mesh, {}, keep);
  world_of(mesh, {.walk = true, .headroom = 200}, keep);
  EXPECT_TRUE(warnings.empty());
  world_of(mesh, {.walk = true}, keep);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("6000 units long")));
}

TEST(Walking, APathIsLaidOnTheFloor) {
  Mesh mesh;
  add_floor(mesh, 0, 4, 0);
  add_floor(mesh, 4, 8, 0, 2);
  add_floor(mesh, 8, 12, 2);
  const World world = world_of(mesh, {.cell_size = 0.25, .walk = true});
  const Level& level = *world.level();
  const auto points = level.points_of(
      {.points = {centre_of(level.cell_at({1, 0, 2})), centre_of(level.cell_at({11, 0, 2}))}});
  EXPECT_THAT(points.size(), testing::AllOf(testing::Ge(4U), testing::Le(6U)));
  for (const Position at : points) EXPECT_NEAR(at.y, std::clamp((at.x - 4) / 2, 0.0, 2.0), 0.07);
  EXPECT_EQ(points.back(), (Position{11, 2, 2}));
}

}  // namespace
}  // namespace navbench::detail
