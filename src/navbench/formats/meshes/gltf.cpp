// The triangles of a glTF file's default scene, as it stands before any animation.
#include "navbench/core/libraries.hpp"
#include "navbench/formats/meshes/readers.hpp"

#if NAVBENCH_HAS_TINYGLTF && NAVBENCH_HAS_MESHOPTIMIZER
#include <algorithm>
#include <cmath>

#include "navbench/formats/meshes/faces.hpp"
#include "navbench/formats/meshes/gltf_data.hpp"

namespace navbench::detail {
namespace {

using Quaternion = std::array<double, 4>;

Transform transform_of(Position translation, Quaternion rotation, Position scale) {
  const auto [x, y, z, w] = rotation;
  // A quantised rotation is not quite of length 1.
  const double norm = x * x + y * y + z * z + w * w;
  const double s = norm > 0 ? 2 / norm : 0;
  return {Position{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)} * scale.x,
          Position{s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)} * scale.y,
          Position{s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)} * scale.z,
          translation};
}

Transform transform_of(const tinygltf::Node& node, int index) {
  const auto given = [&](const char* name, const std::vector<double>& numbers,
                         const std::vector<double>& otherwise) {
    if (numbers.empty() || numbers.size() == otherwise.size())
      return numbers.empty() ? otherwise : numbers;
    throw InputError(fmt::format("the {} of node {} must have {} numbers, not {}", name, index,
                                 otherwise.size(), numbers.size()));
  };
  if (!node.matrix.empty()) {
    const auto m = given("matrix", node.matrix, std::vector<double>(16));
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
  }
  const auto t = given("translation", node.translation, {0, 0, 0});
  const auto r = given("rotation", node.rotation, {0, 0, 0, 1});
  const auto s = given("scale", node.scale, {1, 1, 1});
  return transform_of({t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]});
}

/// Where EXT_mesh_gpu_instancing puts the copies of a node's mesh, within the node.
class Instances {
 public:
  Instances(const tinygltf::Node& node, GltfData& data) {
    const auto found = node.extensions.find(gltf_instancing);
    if (found == node.extensions.end() || !found->second.Has("attributes")) return;
    const tinygltf::Value& attributes = found->second.Get("attributes");
    const auto read = [&](const char* name, int type, std::optional<GltfTable>& table) {
      if (!attributes.Has(name)) return;
      table = data.table(attributes.Get(name).GetNumberAsInt(), type, name, count_);
      count_ = table->size();
    };
    read("TRANSLATION", TINYGLTF_TYPE_VEC3, translations_);
    read("ROTATION", TINYGLTF_TYPE_VEC4, rotations_);
    read("SCALE", TINYGLTF_TYPE_VEC3, scales_);
  }

  std::size_t size() const { return count_.value_or(1); }

  Transform operator[](std::size_t i) const {
    Quaternion rotation{0, 0, 0, 1};
    for (int part = 0; rotations_ && part < 4; ++part) rotation[part] = rotations_->at(i, part);
    return transform_of(translations_ ? translations_->position(i) : Position{}, rotation,
                        scales_ ? scales_->position(i) : Position{1, 1, 1});
  }

 private:
  std::optional<std::size_t> count_;
  std::optional<GltfTable> translations_;
  std::optional<GltfTable> rotations_;
  std::optional<GltfTable> scales_;
};

Triangles triangles_of(const std::vector<std::uint32_t>& corners, int mode) {
  Triangles triangles;
  if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
    cut_strip(corners, triangles);
  } else if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
    for (std::size_t i = 2; i < corners.size(); ++i)
      triangles.push_back({corners[0], corners[i - 1], corners[i]});
  } else if (mode != TINYGLTF_MODE_TRIANGLES) {
    throw InputError(fmt::format("{} is no mode of a primitive", mode));
  } else {
    for (std::size_t i = 0; i + 2 < corners.size(); i += 3)
      triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
  }
  return triangles;
}

/// The triangles of a primitive. Many may share one long table, and each takes only what it uses.
struct Part {
  Mesh mesh{};
  /// The row of each vertex in the primitive's tables, and how many rows those have.
  std::vector<std::uint32_t> rows{};
  std::size_t table_size = 0;
};

class Scene {
 public:
  Scene(const tinygltf::Model& model, GltfData& data, MeshBuilder& builder)
      : model_(&model), data_(&data), builder_(&builder), places_(model.nodes.size()) {}

  void read() {
    if (model_->scenes.empty()) throw InputError("the file has no scene");
    const auto& scene = gltf_item(model_->scenes, std::max(model_->defaultScene, 0), "scene");
    // A skin's joints may come after its mesh, so every node is placed first.
    for (const auto& [index, transform] : placed_meshes(scene.nodes)) {
      add_node(model_->nodes[index], transform);
    }
  }

 private:
  using Placed = std::pair<int, Transform>;

  std::vector<Placed> placed_meshes(const std::vector<int>& roots) {
    struct Step {
      int node;
      std::span<const int> children;
    };
    std::vector<Placed> meshes;
    std::vector<Step> path{{-1, roots}};
    std::vector<bool> is_on_path(places_.size());
    while (path.size() > 1 || !path.back().children.empty()) {
      auto& [parent, children] = path.back();
      if (children.empty()) {
        is_on_path[parent] = false;
        path.pop_back();
        continue;
      }
      const int index = children.back();
      children = children.first(children.size() - 1);
      const tinygltf::Node& node = gltf_item(model_->nodes, index, "node");
      if (is_on_path[index]) throw InputError(fmt::format("node {} lies within itself", index));
      // Nodes that share their children can stand for any number of copies.
      builder_->take_room(sizeof(Placed));
      places_[index] = (parent < 0 ? Transform{} : *places_[parent]) * transform_of(node, index);
      if (node.mesh >= 0) meshes.emplace_back(index, *places_[index]);
      is_on_path[index] = true;
      path.push_back({index, node.children});
    }
    return meshes;
  }

  void add_node(const tinygltf::Node& node, const Transform& transform) {
    const tinygltf::Mesh& mesh = gltf_item(model_->meshes, node.mesh, "mesh");
    if (node.skin >= 0 && node.extensions.contains(gltf_instancing)) {
      throw InputError(fmt::format(
          "a mesh has both a skin and {}, which navbench does not read: export it without one",
          gltf_instancing));
    }
    const Instances instances(node, *data_);
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      // The modes below are points and lines.
      if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION"))
        continue;
      Part part = read_part(primitive, node.mesh);
      if (part.rows.empty()) continue;
      morph(part, primitive, node.weights.empty() ? mesh.weights : node.weights);
      if (node.skin >= 0 && primitive.attributes.contains("JOINTS_0")) {
        bend(part, primitive, joints_of(node.skin), transform);
        builder_->add(part.mesh, {});
        continue;
      }
      builder_->check_room(MeshBuilder::size_of(part.mesh) * static_cast<double>(instances.size()));
      for (std::size_t i = 0; i < instances.size(); ++i) {
        builder_->add(part.mesh, transform * instances[i]);
      }
    }
  }

  Part read_part(const tinygltf::Primitive& primitive, int mesh) {
    const GltfTable positions =
        data_->table(primitive.attributes.at("POSITION"), TINYGLTF_TYPE_VEC3, "POSITION");
    if (positions.size() > 0 && !positions.has_data() && primitive.targets.empty()) {
      throw InputError(fmt::format("the positions of mesh {} are in no buffer view", mesh));
    }
    std::optional<GltfTable> indices;
    if (primitive.indices >= 0)
      indices = data_->table(primitive.indices, TINYGLTF_TYPE_SCALAR, "indices");
    const std::size_t count = indices ? indices->size() : positions.size();
    builder_->check_room(static_cast<double>(count * sizeof(Position)));
    std::vector<std::uint32_t> corners(count);
    for (std::size_t i = 0; i < count; ++i) {
      corners[i] = indices ? indices->index(i, 0, positions.size(), "vertex") : i;
    }
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES && count % 3 != 0) {
      builder_->warn(fmt::format(
          "in mesh {}, {} corners make no whole number of triangles, so the rest is left out", mesh,
          count));
    }
    Part part{{.triangles = triangles_of(corners, primitive.mode)}, {}, positions.size()};
    std::vector<std::uint32_t>& rows = part.rows;
    for (const auto& triangle : part.mesh.triangles)
      rows.insert(rows.end(), triangle.begin(), triangle.end());
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    for (auto& triangle : part.mesh.triangles) {
      for (auto& corner : triangle) corner = std::ranges::lower_bound(rows, corner) - rows.begin();
    }
    for (const std::uint32_t row : rows) part.mesh.vertices.push_back(positions.position(row));
    if (positions.holds_floats()) builder_->note_floats(part.mesh);
    return part;
  }

  void morph(Part& part, const tinygltf::Primitive& primitive, const std::vector<double>& weights) {
    for (std::size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); ++i) {
      if (weights[i] == 0 || !primitive.targets[i].contains("POSITION")) continue;
      const GltfTable moves = data_->table(primitive.targets[i].at("POSITION"), TINYGLTF_TYPE_VEC3,
                                           "a morph target", part.table_size);
      for (std::size_t vertex = 0; vertex < part.rows.size(); ++vertex) {
        Position& at = part.mesh.vertices[vertex];
        at = at + moves.position(part.rows[vertex]) * weights[i];
      }
    }
  }

  /// Where each joint of a skin takes the vertices that follow it.
  std::vector<Transform> joints_of(int index) {
    const tinygltf::Skin& skin = gltf_item(model_->skins, index, "skin");
    std::vector<Transform> joints;
    for (const int joint : skin.joints) {
      if (!gltf_item(places_, joint, "node")) {
        throw InputError(
            fmt::format("node {} is a joint of skin {}, but is not in the scene", joint, index));
      }
      joints.push_back(*places_[joint]);
    }
    if (skin.inverseBindMatrices < 0) return joints;
    const GltfTable binds =
        data_->table(skin.inverseBindMatrices, TINYGLTF_TYPE_MAT4, "inverseBindMatrices");
    if (binds.size() < joints.size()) {
      throw InputError(fmt::format("skin {} has fewer inverse bind matrices than joints", index));
    }
    for (std::size_t i = 0; i < joints.size(); ++i) {
      joints[i] = joints[i] * Transform{binds.position(i, 0), binds.position(i, 4),
                                        binds.position(i, 8), binds.position(i, 12)};
    }
    return joints;
  }

  /// The joints stand in for the node's transform, but for a vertex that follows none of them.
  void bend(Part& part, const tinygltf::Primitive& primitive, const std::vector<Transform>& joints,
            const Transform& of_node) {
    struct Pull {
      Position sum{};
      double weight = 0;
      double mirrored = 0;

      void add(const Transform& joint, Position vertex, double share) {
        sum = sum + joint(vertex) * share;
        weight += share;
        mirrored += joint.mirrors() ? share : -share;
      }
    };
    std::vector<Position>& vertices = part.mesh.vertices;
    std::vector<Pull> pulls(vertices.size());
    for (int set = 0; primitive.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
      const GltfTable which = skin_table(part, primitive, fmt::format("JOINTS_{}", set));
      const GltfTable shares = skin_table(part, primitive, fmt::format("WEIGHTS_{}", set));
      for (std::size_t i = 0; i < vertices.size(); ++i) {
        for (int column = 0; column < 4; ++column) {
          const double share = shares.at(part.rows[i], column);
          if (share == 0) continue;
          const auto joint = which.index(part.rows[i], column, joints.size(), "joint");
          pulls[i].add(joints[joint], vertices[i], share);
        }
      }
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (pulls[i].weight == 0) pulls[i].add(of_node, vertices[i], 1);
      vertices[i] = pulls[i].sum * (1 / pulls[i].weight);
    }
    for (auto& [a, b, c] : part.mesh.triangles) {
      if (pulls[a].mirrored > 0) std::swap(b, c);
    }
  }

  GltfTable skin_table(const Part& part, const tinygltf::Primitive& primitive,
                       const std::string& name) {
    if (!primitive.attributes.contains(name)) throw InputError("a mesh with a skin lacks " + name);
    return data_->table(primitive.attributes.at(name), TINYGLTF_TYPE_VEC4, name, part.table_size);
  }

  const tinygltf::Model* model_;
  GltfData* data_;
  MeshBuilder* builder_;
  /// Of each node that is in the scene.
  std::vector<std::optional<Transform>> places_;
};

}  // namespace

void read_gltf(InputFile file, const std::filesystem::path& path, const LoadOptions& options,
               MeshBuilder& builder) {
  GltfModel gltf = read_gltf_model(file);
  GltfData data(gltf, file, path, options, builder);
  if (!gltf.version_1) return Scene(gltf.model, data, builder).read();
  read_gltf_1(
      *std::move(gltf.version_1), [&](const std::string& uri) { return data.read_named(uri); },
      builder);
}

}  // namespace navbench::detail

#else

// NOLINTNEXTLINE(performance-unnecessary-value-param)
void navbench::detail::read_gltf(InputFile /*file*/, const std::filesystem::path& /*path*/,
                                 const LoadOptions& /*options*/, MeshBuilder& /*builder*/) {
  std::string lacking;
  for (const Library library : {Library::tinygltf, Library::meshoptimizer}) {
    if (!is_built_in(library)) lacking += (lacking.empty() ? "" : ". It also ") + needs(library);
  }
  throw InputError("reading glTF " + lacking);
}

#endif
