// The files of meshes, images and robots' maps.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <bit>

#include "io/files.hpp"
#include "levels/levels.hpp"
#include "navbench/core/libraries.hpp"
#include "navbench/formats/meshes/mesh_file.hpp"
#include "navbench/level/generate.hpp"
#include "navbench/render/drawing.hpp"

namespace navbench::detail {
namespace {

using namespace std::string_literals;
using test::refuses;
using testing::ElementsAre;
using testing::HasSubstr;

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

  bool lacks_gltf() const {
    return lacks(Library::tinygltf, "a.gltf") || lacks(Library::meshoptimizer, "a.gltf");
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
  EXPECT_EQ(saved_as(generate_storeys(default_storeys_size, 1), "a.obj"),
            test::contents_of(NAVBENCH_SOURCE_DIR "/maps/building.obj"));
}

TEST_F(LevelFiles, EveryFormatGivesTheSameVoxelsAndRefusesACutOffFile) {
  if (lacks(Library::assimp, "a.fbx") || lacks_gltf()) return;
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
  const std::string ply =
      "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float "
      "z\n"
      "element face 2\nproperty list uchar int vertex_indices\nend_header\n"
      "0 0 0\n4 0 0\n0 3 2\n3 0 1 2\n0\n";
  EXPECT_TRUE(refuses([&] { load("a.ply", ply); }, "a face has no corners"));
}

TEST_F(LevelFiles, GltfNodesMoveTheirMeshesAndNameOnlyFilesBeside) {
  if (lacks_gltf()) return;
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

TEST_F(LevelFiles, AGltfMayEscapeTheNamesOfItsBuffers) {
  if (lacks(Library::assimp, "a.fbx") || lacks_gltf()) return;
  const std::string gltf = saved_as(generate_level({12, 12}, 1), "my yard.gltf");
  const auto naming = [&](const std::string& uri) {
    const std::string plain = "\"my yard.bin";
    return std::string(gltf).replace(gltf.find(plain), plain.size(), '"' + uri);
  };
  const auto hash = load_with("plain.gltf", gltf, {.cell_size = 1}).hash();
  EXPECT_EQ(load_with("escaped.gltf", naming("my%20yard.bin"), {.cell_size = 1}).hash(), hash);
  std::filesystem::create_directory(folder / "inner");
  EXPECT_TRUE(refuses([&] { load("inner/a.gltf", naming("%2e%2e%2fmy%20yard.bin")); }, "it names"));
}

TEST_F(LevelFiles, AMeshFarFromTheOriginKeepsItsShapeOrGetsAWarning) {
  if (lacks(Library::assimp, "a.fbx")) return;
  const Mesh near = generate_level({24, 12}, 1);
  Mesh far = near;
  for (Position& vertex : far.vertices) vertex = vertex + Position{500'000, 0, 5'400'000};
  const LevelOptions options{.cell_size = 0.125, .walk = true, .heights = {{-1, 1}}};
  const World world = load_with("far.obj", saved_as(far, "far.obj"), options);
  EXPECT_EQ(world.hash(), world_of(near, options).hash());
  EXPECT_NEAR(world.level()->frame.origin.z, 5'400'000, 1);

  load("far.obj", saved_as(far, "far.obj"));
  EXPECT_THAT(warnings, testing::IsEmpty());
  load("far.stl", saved_as(far, "far.stl"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("only right to within 0.5")));
}

TEST_F(LevelFiles, TextPlyAndStlFaultsNameTheirLine) {
  const auto ply = [](const std::string& data) {
    return "ply\nformat ascii 1.0\nelement vertex 3\nproperty float X\nproperty float Y\n"
           "property float Z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
           "0 0 0\n4 0 0\n" +
           data;
  };
  EXPECT_EQ(load("a.ply", ply("0 0 +4\n3 0 1 2\n")).level()->mesh->triangles.size(), 1U);
  for (const auto& [data, cause] :
       {std::pair{"0 abc 4\n3 0 1 2\n", ":12: a coordinate must be a number"},
        {"0 0 4\n3 0 1 3\n", ":13: there is no vertex 3"},
        {"0 0 4\n3 0 1\n", ":13: this face has fewer values"},
        {"0 0 4\n3 0 1 2\n3 2 1 0\n", ":14: the file holds more than its header declares"}}) {
    EXPECT_TRUE(refuses([&, text = ply(data)] { load("a.ply", text); }, cause));
  }
  EXPECT_TRUE(refuses([&] { load("a.stl", "solid\nfacet\nouter loop\nvertex 1 abc 2\n"); },
                      ":4: a coordinate must be a number"));
}

TEST_F(LevelFiles, WhatExportersAddToAMeshIsPassedOver) {
  if (lacks(Library::assimp, "a.fbx")) return;
  const auto triangles = [&](const char* name, const std::string& bytes) {
    return load(name, bytes).level()->mesh->triangles.size();
  };
  const std::string zeros(80, '\0');
  const std::string facet =
      "\nfacet normal -nan(ind) -1.#IND 0\nouter loop\n"
      "vertex 0 0 0\nvertex 0 0 4\nvertex 4 0 0\nendloop\nendfacet\n";
  EXPECT_EQ(triangles("a.stl", "solid " + zeros + facet + "end solid " + zeros), 1U);
  const Mesh mesh = generate_level({12, 12}, 1);
  EXPECT_EQ(triangles("b.stl", saved_as(mesh, "b.stl") + "\n"), mesh.triangles.size());
  std::string ply = saved_as(mesh, "a.ply");
  ply.insert(ply.find("element"), "Created by an exporter\ncomment once in format binary\n");
  EXPECT_EQ(triangles("a.ply", ply), mesh.triangles.size());
}

TEST_F(LevelFiles, PixelsBeyondAnImagesSizeAreRefused) {
  EXPECT_TRUE(refuses([&] { load("a.pgm", "P2 2 1 9\n0 9\n9\n"); }, ":3: the image has more"));
  EXPECT_TRUE(refuses([&] { load("a.pgm", "P5 2 1 255\nabc"); }, "the image has more"));
  EXPECT_EQ(rows_of(load("a.pgm", "P2 2 1 9\n0 9\n# End\n")), "@.");
  EXPECT_EQ(rows_of(load("a.pgm", "P5 2 1 255\na\xff\r\n")), "@.");
}

TEST_F(LevelFiles, SlipsInARosMapAreNamed) {
  if (lacks(Library::yaml_cpp, "x.yaml")) return;
  const std::string image = "P2 2 1 255\n0 254\n";
  const std::string rest = "resolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.65\n";
  save("room.pgm", image);
  load("room.yaml", "image: room.pgm\nnegated: 1\nfree_thresh: 0.196\n" + rest);
  load("room.pgm", image);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr(":2: ignoring the unknown key 'negated'"),
                                    HasSubstr("give room.yaml in its place")));
  EXPECT_TRUE(refuses([&] { load("a.yaml", rest + "free_thresh:\n"); }, ":4: free_thresh has no"));
  EXPECT_TRUE(refuses([&] { load("a.yaml", rest + "image: gone.pgm\nfree_thresh: 0.1\n"); },
                      ":4: it names 'gone.pgm'"));
}

TEST_F(LevelFiles, ObjFaultsNameTheirLine) {
  const std::string corners = "mtllib absent.mtl\r\nv 0 0 0\r\nv 0 0 1\r\nv 1 0 1\r\nv 1 0 0\r\n";
  EXPECT_EQ(load("a.obj", corners + "f 1/1/1 2//1 -2 -1").level()->mesh->triangles.size(), 2U);
  EXPECT_TRUE(
      refuses([&] { load("a.obj", corners + "f 1 2 9\n"); }, "a.obj:6: there is no vertex 9"));
  EXPECT_TRUE(refuses([&] { load("a.obj", corners + "v 1 nan 2\n"); }, "a.obj:6: a coordinate"));
}

TEST_F(LevelFiles, AnObjThatEndsWithinALineIsRefusedOrWarnedOf) {
  const std::string start = "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf 1 2 3\n";
  for (const char* last : {"f 1 3", "f 1 2 3", "v 1 1"}) {
    EXPECT_TRUE(refuses([&] { load("a.obj", start + last); }, "a.obj:6: ")) << last;
  }
  load("a.obj", start + "f 1 3 4\n# The end.");
  EXPECT_THAT(warnings, testing::IsEmpty());
  load("a.obj", start + "f 1 3 4");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("a.obj:6: the last line has no end")));
}

TEST_F(LevelFiles, AnStlMayHoldAnEmptySolid) {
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
  EXPECT_TRUE(
      refuses([&] { load_with("a.pgm", plain, {.cell_size = 1.5}); }, "whole number of pixels"));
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
  // Grey 205 is so near the threshold that it scales to an occupancy of 0.
  EXPECT_EQ(rows_of(load("a.yaml", yaml(0, "mode: scale"))), "..@/...");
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
