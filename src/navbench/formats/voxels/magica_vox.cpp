#include "navbench/formats/voxels/magica_vox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include "navbench/core/boxes.hpp"
#include "navbench/core/text.hpp"
#include "navbench/support/byte_reader.hpp"
#include "navbench/support/text_reader.hpp"

namespace navbench::detail {
namespace {

// A graph may use a node many times, so a tiny file could ask for any amount of work.
constexpr int max_depth = 256;
constexpr std::size_t max_visits = std::size_t{1} << 20;
constexpr std::uint64_t max_placed_voxels = std::uint64_t{1} << 30;
// With `max_depth` and Voxels::max_side, this keeps all coordinates within an int.
constexpr int max_offset = 1 << 21;

/// x, y, z and a colour.
constexpr std::size_t bytes_per_voxel = 4;

using Triple = std::array<int, 3>;

/// Quarter turns and mirrors, then a shift: result[i] = sign[i] * point[axis[i]] + offset[i].
struct Transform {
  Triple axis{0, 1, 2};
  Triple sign{1, 1, 1};
  Triple offset{0, 0, 0};

  /// `inner` first, then this.
  Transform after(const Transform& inner) const {
    Transform both;
    for (int i = 0; i < 3; ++i) {
      both.axis[i] = inner.axis[axis[i]];
      both.sign[i] = sign[i] * inner.sign[axis[i]];
      both.offset[i] = sign[i] * inner.offset[axis[i]] + offset[i];
    }
    return both;
  }

  /// Voxel v spans v to v + 1, so its mirror image is voxel -v - 1.
  Cell place(Triple voxel) const {
    const auto along = [&](int i) {
      return (sign[i] > 0 ? voxel[axis[i]] : -voxel[axis[i]] - 1) + offset[i];
    };
    return {along(0), along(1), along(2)};
  }
};

struct Model {
  Triple size;
  std::string_view voxels;
};

/// A transform has one child, a group has any number, and a shape has a model.
struct Node {
  bool hidden = false;
  int layer = -1;
  Transform transform{};
  std::vector<int> children{};
  std::optional<std::uint32_t> model{};
};

struct VoxScene {
  std::vector<Model> models;
  std::map<int, Node> nodes;
  std::set<int> hidden_layers;
};

struct Placement {
  const Model* model;
  Transform transform;
};

using Attributes = std::map<std::string_view, std::string_view>;

[[noreturn]] void fail_corrupt(const ByteReader& reader, const std::string& cause) {
  reader.fail("the file is corrupt: " + cause);
}

Attributes read_attributes(ByteReader& chunk) {
  Attributes attributes;
  for (std::uint32_t count = chunk.uint32(); count > 0; --count) {
    const std::string_view key = chunk.bytes(chunk.uint32());
    attributes[key] = chunk.bytes(chunk.uint32());
  }
  return attributes;
}

bool read_hidden(ByteReader& chunk) { return read_attributes(chunk)["_hidden"] == "1"; }

/// Bits 0-1 and 2-3 hold the first two axes, and bits 4-6 the three signs.
void set_rotation(const ByteReader& chunk, std::string_view text, Transform& transform) {
  const int bits = parse_number<int>(text).value_or(-1);
  const int first = bits & 3;
  const int second = bits >> 2 & 3;
  if (bits < 0 || first == 3 || second == 3 || first == second) {
    fail_corrupt(chunk, quote(text) + " is not a rotation");
  }
  transform.axis = {first, second, 3 - first - second};
  for (int i = 0; i < 3; ++i) transform.sign[i] = (bits >> (4 + i) & 1) != 0 ? -1 : 1;
}

void set_offset(const ByteReader& chunk, std::string_view text, Transform& transform) {
  std::vector<std::string_view> fields;
  split_fields(text, fields);
  for (std::size_t i = 0; i < 3; ++i) {
    const auto value = fields.size() == 3 ? parse_number<int>(fields[i]) : std::nullopt;
    if (!value || *value < -max_offset || *value > max_offset) {
      fail_corrupt(chunk, quote(text) + " is not a translation within range");
    }
    transform.offset[i] = *value;
  }
}

void read_transform(ByteReader& chunk, Node& node) {
  node.children.push_back(chunk.int32());
  chunk.int32();  // Reserved.
  node.layer = chunk.int32();
  if (const auto frames = chunk.uint32(); frames == 0) return;
  Attributes frame = read_attributes(chunk);
  if (frame.contains("_r")) set_rotation(chunk, frame["_r"], node.transform);
  if (frame.contains("_t")) set_offset(chunk, frame["_t"], node.transform);
}

void read_node(std::string_view kind, ByteReader& chunk, VoxScene& scene) {
  const int id = chunk.int32();
  Node node{.hidden = read_hidden(chunk)};
  if (kind == "nTRN") {
    read_transform(chunk, node);
  } else if (kind == "nGRP") {
    for (auto count = chunk.uint32(); count > 0; --count) node.children.push_back(chunk.int32());
  } else if (const auto frames = chunk.uint32(); frames > 0) {
    node.model = chunk.uint32();
  }
  if (!scene.nodes.emplace(id, std::move(node)).second) {
    fail_corrupt(chunk, fmt::format("two nodes have the number {}", id));
  }
}

Triple voxel_at(const Model& model, std::size_t first_byte) {
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(model.voxels[i]); };
  return {byte(first_byte), byte(first_byte + 1), byte(first_byte + 2)};
}

Model read_model(ByteReader& chunk, Triple size) {
  const auto [shortest, longest] = std::ranges::minmax(size);
  if (shortest < 1 || longest > Voxels::max_side) {
    fail_corrupt(chunk, fmt::format("a model's size is {}x{}x{}", size[0], size[1], size[2]));
  }
  const Model model{size, chunk.bytes(std::uint64_t{chunk.uint32()} * bytes_per_voxel)};
  if (!chunk.at_end()) fail_corrupt(chunk, "a model holds more voxels than it declares");
  for (std::size_t i = 0; i < model.voxels.size(); i += bytes_per_voxel) {
    if (!std::ranges::equal(voxel_at(model, i), size, std::less{})) {
      fail_corrupt(chunk, "a voxel is outside its model");
    }
  }
  return model;
}

/// The chunks inside MAIN, which follows the signature and the version.
ByteReader main_chunks(ByteReader file) {
  file.bytes(8);
  if (file.bytes(4) != "MAIN") fail_corrupt(file, "its first chunk is not MAIN");
  const std::uint32_t own_size = file.uint32();
  const std::uint32_t children_size = file.uint32();
  file.bytes(own_size);
  return file.part(children_size);
}

VoxScene read_scene(ByteReader chunks) {
  VoxScene scene;
  std::optional<Triple> size;
  while (!chunks.at_end()) {
    const std::string_view kind = chunks.bytes(4);
    const std::uint32_t own_size = chunks.uint32();
    const std::uint32_t children_size = chunks.uint32();
    ByteReader chunk = chunks.part(own_size);
    chunks.bytes(children_size);
    if (size.has_value() != (kind == "XYZI")) fail_corrupt(chunk, "SIZE and XYZI are not in pairs");
    if (kind == "SIZE") {
      size = Triple{chunk.int32(), chunk.int32(), chunk.int32()};
    } else if (kind == "XYZI") {
      scene.models.push_back(read_model(chunk, *size));
      size.reset();
    } else if (kind == "nTRN" || kind == "nGRP" || kind == "nSHP") {
      read_node(kind, chunk, scene);
    } else if (kind == "LAYR") {
      const int layer = chunk.int32();
      if (read_hidden(chunk)) scene.hidden_layers.insert(layer);
    }
  }
  if (scene.models.empty()) chunks.fail("the file holds no model");
  return scene;
}

/// Walks the scene graph from its root, node 0, and lists what is visible.
std::vector<Placement> place_models(const VoxScene& scene, const ByteReader& file) {
  struct Visit {
    int node;
    int depth;
    Transform parent;
  };
  std::vector<Placement> placements;
  std::vector<Visit> pending{{0, 0, {}}};
  for (std::size_t visits = 0; !pending.empty(); ++visits) {
    const auto [id, depth, parent] = pending.back();
    pending.pop_back();
    if (depth > max_depth) fail_corrupt(file, "its scene graph loops, or is nested too deeply");
    if (visits + pending.size() > max_visits) {
      file.fail(fmt::format("the scene has more than the limit of {} nodes", max_visits));
    }
    if (!scene.nodes.contains(id)) fail_corrupt(file, fmt::format("node {} is missing", id));
    const Node& node = scene.nodes.at(id);
    if (node.hidden || scene.hidden_layers.contains(node.layer)) continue;
    const Transform transform = parent.after(node.transform);
    for (const int child : node.children) pending.push_back({child, depth + 1, transform});
    if (!node.model) continue;
    if (*node.model >= scene.models.size()) {
      fail_corrupt(file, fmt::format("model {} is missing", *node.model));
    }
    // A model turns about, and is placed by, its middle, rounded down.
    const Model& model = scene.models[*node.model];
    const Triple to_pivot{-(model.size[0] / 2), -(model.size[1] / 2), -(model.size[2] / 2)};
    placements.push_back({&model, transform.after({.offset = to_pivot})});
  }
  if (placements.empty()) file.fail("the scene has no visible model");
  return placements;
}

Box bounds_of(const std::vector<Placement>& placements) {
  const Cell any = placements.front().transform.place({0, 0, 0});
  Box bounds{any, any};
  for (const auto& [model, transform] : placements) {
    const Triple last{model->size[0] - 1, model->size[1] - 1, model->size[2] - 1};
    bounds = hull(bounds, spanned(transform.place({0, 0, 0}), transform.place(last)));
  }
  return bounds;
}

Voxels draw(const std::vector<Placement>& placements, const ByteReader& file,
            const Limits& limits) {
  std::uint64_t total = 0;
  for (const Placement& placed : placements) total += placed.model->voxels.size() / bytes_per_voxel;
  if (total > max_placed_voxels) {
    file.fail(
        fmt::format("the scene places {} voxels, and the limit is {}", total, max_placed_voxels));
  }
  const auto [low, high] = bounds_of(placements);
  const Extent size = extent_of({low, high});
  try {
    check_map_size(size, 3, limits);
  } catch (const InputError& error) {
    file.fail(error.cause());
  }
  VoxelsBuilder builder(size);
  for (const auto& [model, transform] : placements) {
    for (std::size_t i = 0; i < model->voxels.size(); i += bytes_per_voxel) {
      builder.set(transform.place(voxel_at(*model, i)) - low, true);
    }
  }
  return std::move(builder).build();
}

}  // namespace

bool is_magica_vox(const InputFile& file) { return file.bytes.starts_with("VOX "); }

Voxels read_magica_vox(const InputFile& file, const WarningHandler& warn, const Limits& limits) {
  const ByteReader reader(file.name, file.bytes);
  const VoxScene scene = read_scene(main_chunks(reader));
  if (!scene.nodes.empty()) return draw(place_models(scene, reader), reader, limits);
  // Before there were scene graphs, several models were the frames of an animation.
  if (scene.models.size() > 1 && warn) {
    warn(fmt::format("{}: there are {} models and no scene to place them: using the first",
                     printable(file.name), scene.models.size()));
  }
  return draw({{&scene.models.front(), {}}}, reader, limits);
}

}  // namespace navbench::detail
