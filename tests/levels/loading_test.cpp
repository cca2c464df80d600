// Meshes, images and robots' maps, from their files to cells.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <bit>
#include <numbers>

#include "io/files.hpp"
#include "navbench/core/libraries.hpp"
#include "navbench/core/random.hpp"
#include "navbench/io/mesh_file.hpp"
#include "navbench/io/mesh_world.hpp"
#include "navbench/level/columns.hpp"
#include "navbench/level/generate.hpp"
#include "navbench/report/drawing.hpp"
#include "navbench/world/islands.hpp"

namespace navbench::detail {
namespace {

using namespace std::string_literals;
using test::refuses;
using testing::ElementsAre;
using testing::HasSubstr;

std::string rows_of(const World& world) {
  std::string rows(world.grid()->row(0));
  for (int y = 1; y < world.extent().height; ++y) rows.append("/").append(world.grid()->row(y));
  return rows;
}

World world_of(const Mesh& mesh, const LevelOptions& options, const WarningHandler& warn = {}) {
  return world_of_mesh(std::make_shared<const Mesh>(mesh), options, {}, warn);
}

bool is_free_at(const World& world, Position point) {
  return world.is_free(world.level()->cell_at(point), Terrain());
}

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
  EXPECT_EQ(height_within({}), 5);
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

class LevelFiles : public test::Files {
 protected:
  World load_with(const std::string& name, std::string_view bytes,
                  const LevelOptions& options) const {
    return load_world(save(name, bytes), {.level = options});
  }

  /// Without the library, checks that the file's error says what to install.
  bool lacks(Library library, const std::string& name) const {
    if (is_built_in(library)) return false;
    EXPECT_TRUE(refuses([&] { load(name, "x"); }, "on Debian or Ubuntu, lib"));
    return true;
  }

  std::string saved_as(const Mesh& mesh, const std::string& name) const {
    const auto files = format_mesh(mesh, folder / name);
    for (const auto& [path, bytes] : files) save(path, bytes);
    return files.front().bytes;
  }
};

TEST_F(LevelFiles, TheBundledLevelIsWhatTheGeneratorMakes) {
  EXPECT_EQ(saved_as(generate_level(default_level_size, 1), "a.obj"),
            test::contents_of(NAVBENCH_SOURCE_DIR "/maps/level.obj"));
}

TEST_F(LevelFiles, EveryFormatGivesTheSameVoxelsAndRefusesACutOffFile) {
  if (lacks(Library::assimp, "a.obj")) return;
  const Mesh mesh = generate_level({24, 12}, 2);
  for (const std::string_view extension : mesh_extensions) {
    const std::string name = "a" + std::string(extension);
    const std::string bytes = saved_as(mesh, name);
    for (const LevelOptions& options :
         {LevelOptions{.cell_size = 0.25}, {.cell_size = 0.3, .walk = true}}) {
      EXPECT_EQ(load_with(name, bytes, options).hash(), world_of(mesh, options).hash()) << name;
    }
    for (std::size_t size = 0; size < bytes.size() * 9 / 10; size += bytes.size() / 37) {
      // An OBJ file that is cut between two lines is whole, for all that can be told.
      if (extension == ".obj" && size > 0 && bytes[size - 1] == '\n') continue;
      EXPECT_TRUE(refuses([&] { load(name, bytes.substr(0, size)); }, name)) << size;
    }
  }
}

TEST_F(LevelFiles, AFaceWithNoCornersIsRefused) {
  if (lacks(Library::assimp, "a.ply")) return;
  const std::string ply =
      "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float "
      "z\n"
      "element face 2\nproperty list uchar int vertex_indices\nend_header\n"
      "0 0 0\n4 0 0\n0 3 2\n3 0 1 2\n0\n";
  EXPECT_TRUE(refuses([&] { load("a.ply", ply); }, "a face has no corners"));
}

TEST_F(LevelFiles, GltfNodesMoveTheirMeshesAndNameOnlyFilesBeside) {
  if (lacks(Library::assimp, "a.gltf")) return;
  const auto corners =
      std::bit_cast<std::array<char, 36>>(std::array<float, 9>{0, 0, 0, 0, 0, 1, 1, 0, 0});
  save("a.bin", {corners.data(), corners.size()});
  const auto scene = [](const std::string& buffer) {
    return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
      "nodes": [{"translation": [10, 5, 0], "children": [1]}, {"scale": [-2, 1, 3], "mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}],
      "buffers": [{"byteLength": 36, "uri": ")" +
           buffer + "\"}]}";
  };
  const Mesh mesh = *load("a.gltf", scene("a.bin")).level()->mesh;
  EXPECT_THAT(mesh.vertices,
              ElementsAre(Position{10, 5, 0}, Position{10, 5, 3}, Position{8, 5, 0}));
  EXPECT_THAT(mesh.triangles, ElementsAre(ElementsAre(0, 2, 1)));
  EXPECT_TRUE(refuses([&] { load("a.gltf", scene("b.bin")); }, "'b.bin', which is not a file"));
  std::filesystem::create_directory(folder / "in");
  EXPECT_TRUE(refuses([&] { load("in/a.gltf", scene("../a.bin")); }, "outside its folder"));
  save("a.bin", "short");
  EXPECT_TRUE(refuses([&] { load("a.gltf", scene("a.bin")); }, "cut off"));
}

TEST_F(LevelFiles, ObjFaultsNameTheirLine) {
  if (lacks(Library::assimp, "a.obj")) return;
  const std::string corners = "mtllib absent.mtl\r\nv 0 0 0\r\nv 0 0 1\r\nv 1 0 1\r\nv 1 0 0\r\n";
  EXPECT_EQ(load("a.obj", corners + "f 1/1/1 2//1 -2 -1").level()->mesh->triangles.size(), 2U);
  EXPECT_TRUE(
      refuses([&] { load("a.obj", corners + "f 1 2 9\n"); }, "a.obj:6: there is no vertex 9"));
  EXPECT_TRUE(refuses([&] { load("a.obj", corners + "v 1 nan 2\n"); }, "a.obj:6: a coordinate"));
}

TEST_F(LevelFiles, AnObjThatEndsWithinALineIsRefusedIfItShowsACut) {
  if (lacks(Library::assimp, "a.obj")) return;
  std::string start;
  for (int i = 0; i < 120; ++i) start += fmt::format("v {} {} 0\nvt 0 0\nvn 0 0 1\n", i, i * i % 7);
  start += "f 1 2 3 120\n";
  for (const std::string last : {"f 101 102 103 104", "f 101/111 102/112 103/113 104/114",
                                 "f 101//111 102//112 103//113 104//114", "f -14 -13 -12 -11"}) {
    for (std::size_t size = 1; size < last.size(); ++size) {
      EXPECT_TRUE(refuses([&] { load("a.obj", start + last.substr(0, size)); }, "a.obj:362: "))
          << last.substr(0, size);
    }
  }
  for (const char* last : {"usem", "o Do", "vn 0 0", "g"}) {
    EXPECT_TRUE(refuses([&] { load("a.obj", start + last); }, "cut off")) << last;
  }
  for (const char* last : {"f 101 102 103 104", "f 101 102 103 99 ", "f 5 6 7 8", "f 5 6 7\n ",
                           "# End", "v 1 1 1\nl 120 121"}) {
    EXPECT_NO_THROW(load("a.obj", start + last)) << last;
  }
}

TEST_F(LevelFiles, AnStlMayHoldAnEmptySolid) {
  if (lacks(Library::assimp, "a.stl")) return;
  const std::string empty = "solid a\nendsolid a\n";
  const std::string full =
      "solid b\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 1\nvertex 1 0 0\n"
      "endloop\nendfacet\nendsolid b\n";
  EXPECT_EQ(load("a.stl", full + empty + full).level()->mesh->triangles.size(), 2U);
  EXPECT_TRUE(refuses([&] { load("a.stl", empty); }, "no faces"));
  EXPECT_TRUE(refuses([&] { load("a.stl", full + full.substr(0, 20)); }, "cut off"));
}

/// A record of a binary FBX file, with each value after its letter. Assimp 5.2 cannot read the
/// binary files that it writes.
struct FbxRecord {
  std::string name;
  std::vector<std::string> values{};
  std::vector<FbxRecord> children{};

  template <class Value>
  static std::string raw(Value value) {
    const auto bytes = std::bit_cast<std::array<char, sizeof(Value)>>(value);
    return {bytes.data(), bytes.size()};
  }
  static std::string count(std::size_t value) { return raw(static_cast<std::uint32_t>(value)); }
  static std::string id(std::int64_t value) { return 'L' + raw(value); }
  static std::string text(const std::string& value) { return 'S' + count(value.size()) + value; }
  template <class Array>
  static std::string list(char letter, Array items) {
    return letter + count(items.size()) + count(0) + count(sizeof(items)) + raw(items);
  }

  void append_to(std::string& file) const {
    const std::size_t start = file.size();
    const std::string all = fmt::format("{}", fmt::join(values, ""));
    file += count(0) + count(values.size()) + count(all.size());
    file += static_cast<char>(name.size()) + name + all;
    for (const FbxRecord& child : children) child.append_to(file);
    if (!children.empty()) file.append(13, '\0');
    file.replace(start, 4, count(file.size()));
  }
};

TEST_F(LevelFiles, ABinaryFbxLoadsUnlessItIsCutOff) {
  if (lacks(Library::assimp, "a.fbx")) return;
  using R = FbxRecord;
  const R geometry{"Geometry",
                   {R::id(1), R::text("a\0\1Geometry"s), R::text("Mesh")},
                   {{"Vertices", {R::list('d', std::array<double, 9>{0, 0, 0, 0, 0, 2, 3, 0, 0})}},
                    {"PolygonVertexIndex", {R::list('i', std::array{0, 1, ~2})}}}};
  const R model{"Model",
                {R::id(2), R::text("a\0\1Model"s), R::text("Mesh")},
                {{"Version", {'I' + R::count(232)}}}};
  std::string file = "Kaydara FBX Binary  \0\x1a\0"s + R::count(7400);
  R{"FBXHeaderExtension", {}, {{"FBXVersion", {'I' + R::count(7400)}}}}.append_to(file);
  R{"Objects", {}, {geometry, model}}.append_to(file);
  R{"Connections",
    {},
    {{"C", {R::text("OO"), R::id(2), R::id(0)}}, {"C", {R::text("OO"), R::id(1), R::id(2)}}}}
      .append_to(file);
  EXPECT_THAT(load("a.fbx", file + std::string(13, '\0')).level()->mesh->vertices,
              ElementsAre(Position{0, 0, 0}, Position{0, 0, 2}, Position{3, 0, 0}));
  for (std::size_t size = 0; size < file.size(); size += 7) {
    EXPECT_TRUE(refuses([&] { load("a.fbx", file.substr(0, size)); }, "a.fbx")) << size;
  }
}

TEST_F(LevelFiles, APngKeepsSixteenBitsAndItsTransparency) {
  // Four pixels of grey and alpha: 100, 200 and 65535 of 65535, and then a clear one.
  const std::string png =
      "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x04\x00\x00"
      "\x00\x01\x10\x04\x00\x00\x00\x03\xa5\x1b\x05\x00\x00\x00\x14\x49\x44\x41\x54\x78\x9c\x63"
      "\x60\x48\xf9\xff\x9f\xe1\xc4\x7f\x28\x60\x60\x00\x00\x5d\x36\x0b\x23\x76\x27\xff\x80\x00"
      "\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82"s;
  EXPECT_EQ(rows_of(load("a.png", png)), "@@.@");
  EXPECT_EQ(rows_of(load_with("a.png", png, {.threshold = 0.002, .unknown_is_free = true})),
            "@...");
}

TEST_F(LevelFiles, AnImageIsFreeWhereItIsBright) {
  const std::string plain = "P2\n# note\n3 2\n10\n10 0 6\n4 5 9\n";
  EXPECT_EQ(rows_of(load("a.pgm", plain)), ".@./@..");
  EXPECT_EQ(rows_of(load_with("a.pgm", plain, {.threshold = 0.9})), ".@@/@@.");
  EXPECT_EQ(rows_of(load("a.pgm", "P5 2 1 65535\n\x7f\xff\x80\x00"s)), "@.");
  const std::string png =
      to_png({2, 2, {Tiles{0, 0, 1, 2, {white, {}, {200, 200, 0}, {0, 0, 255}}}}});
  EXPECT_EQ(rows_of(load("a.png", png)), ".@/.@");
  for (const std::string& whole : {png, plain.substr(0, plain.size() - 1), "P5 2 2 255\nabcd"s}) {
    for (std::size_t size = 0; size < whole.size(); ++size) {
      EXPECT_TRUE(refuses([&] { load("b.png", whole.substr(0, size)); }, "b.png")) << size;
    }
  }
  EXPECT_TRUE(refuses([&] { load("a.pgm", "P5 99999 12000 255\n"); }, "--limits"));
  EXPECT_TRUE(refuses([&] { load_with("a.pgm", plain, {.cell_size = 1}); }, "only for meshes"));
  EXPECT_TRUE(refuses([&] { load_with("a.map", "..\n", {.threshold = 1}); }, "only for images"));
}

TEST_F(LevelFiles, ARosMapHasUnknownSpaceAndAPlace) {
  if (lacks(Library::yaml_cpp, "a.yaml")) return;
  save("a.pgm", "P2 3 2 255 254 205 0 254 254 254");
  const auto yaml = [](double yaw, const char* more = "") {
    return fmt::format(
        "image: a.pgm\nresolution: 0.5\norigin: [1, 2, {}]\noccupied_thresh: 0.65\nfree_thresh: "
        "0.196\n{}",
        yaw, more);
  };
  const World world = load("a.yaml", yaml(0));
  EXPECT_EQ(rows_of(world), ".@@/...");
  EXPECT_EQ(world.level()->frame.to_level({0, 1}), (Position{1.25, 2.25}));
  EXPECT_EQ(world.level()->cell_at({2.4, 2.9}), (Cell{2, 0}));
  EXPECT_EQ(load("a.yaml", yaml(std::numbers::pi / 2)).level()->cell_at({0.1, 3.4}), (Cell{2, 0}));
  EXPECT_EQ(rows_of(load_with("a.yaml", yaml(0), {.unknown_is_free = true})), "..@/...");
  EXPECT_EQ(rows_of(load("a.yaml", yaml(0, "negate: 1"))), "@@./@@@");
  EXPECT_EQ(rows_of(load("a.yaml", yaml(0, "Negate: 1"))), "@@./@@@");
  EXPECT_EQ(rows_of(load("a.yaml", yaml(0, "mode: scale"))), ".@@/...");
  EXPECT_EQ(rows_of(load("a.yaml", yaml(0, "mode: raw"))), "@@./@@@");
  std::string with_sign = yaml(0);
  with_sign.insert(with_sign.find('[') + 1, "+");
  EXPECT_EQ(load("a.yaml", with_sign).level()->frame, world.level()->frame);
  EXPECT_TRUE(refuses([&] { load("a.yaml", yaml(0, "negate: 2")); }, "a.yaml:6: negate"));
  EXPECT_TRUE(refuses([&] { load("a.yaml", "image: a.pgm"); }, "needs \"occupied_thresh\""));
}

TEST_F(LevelFiles, AnOctoMapHasUnknownSpaceAndAPlace) {
  if (lacks(Library::octomap, "a.bt")) return;
  // Down to the cube of 2 at the origin, where 0,0,0 is free, and 1,1,0 is occupied.
  std::string file = "# Octomap OcTree binary file\nid OcTree\nsize 18\nres 0.5\ndata\n\x00\xc0"s;
  for (int depth = 1; depth < 15; ++depth) file += "\x03\x00"s;
  file += "\x81\x00"s;
  for (const bool unknown_is_free : {false, true}) {
    const World world = load_with("a.bt", file, {.unknown_is_free = unknown_is_free});
    EXPECT_EQ(world.extent(), (Extent{2, 2, 1}));
    EXPECT_EQ(world.level()->frame.origin, (Position{0.25, 0.75, 0.25}));
    EXPECT_TRUE(is_free_at(world, {0.1, 0.1, 0.1}));
    EXPECT_FALSE(is_free_at(world, {0.9, 0.9, 0.1}));
    EXPECT_EQ(is_free_at(world, {0.9, 0.1, 0.1}), unknown_is_free);
  }
  for (std::size_t size = 0; size < file.size(); ++size) {
    EXPECT_TRUE(refuses([&] { load("a.bt", file.substr(0, size)); }, "a.bt")) << size;
  }
}

}  // namespace
}  // namespace navbench::detail
