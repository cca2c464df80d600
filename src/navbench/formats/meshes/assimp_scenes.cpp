// Reads FBX and version 1 of glTF through Assimp, whose releases differ in all that they do beyond
// parsing it.
#include "navbench/core/libraries.hpp"
#include "navbench/formats/meshes/readers.hpp"

#if NAVBENCH_HAS_ASSIMP
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <map>

#include "navbench/core/text.hpp"
#include "navbench/formats/meshes/assimp_memory.hpp"

namespace navbench::detail {
namespace {

/// Assimp may quote all the rest of the file.
constexpr std::size_t longest_reason = 200;

/// All that Assimp can open: a file, and those that it names.
class NamedFiles final : public Assimp::IOSystem {
 public:
  NamedFiles(const std::string& name, std::string bytes, ReadNamed read)
      : files_{{name, std::move(bytes)}}, read_(std::move(read)) {}

  bool Exists(const char* name) const override { return files_.contains(name); }
  char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  /// Assimp reports what this throws.
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (!files_.contains(name)) files_.emplace(name, read_(name));
    const std::string& bytes = files_.at(name);
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                      bytes.size());
  }

 private:
  std::map<std::string, std::string> files_;
  ReadNamed read_;
};

const aiScene& read_scene(Assimp::Importer& importer, auto read) {
  for (const char* unused :
       {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
        AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
        AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS}) {
    importer.SetPropertyBool(unused, false);
  }
  const aiScene* scene = unless_out_of_memory(read);
  if (scene != nullptr && scene->mRootNode != nullptr) return *scene;
  throw InputError(
      fmt::format("the mesh is cut off or corrupt ({})",
                  printable(trimmed(importer.GetErrorString()).substr(0, longest_reason))));
}

Polygons polygons_of(const aiMesh& part) {
  Polygons polygons{.are_floats = true};
  for (const aiVector3D& at : std::span(part.mVertices, part.mNumVertices)) {
    polygons.vertices.push_back({at.x, at.y, at.z});
  }
  for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
    polygons.corners.insert(polygons.corners.end(), face.mIndices,
                            face.mIndices + face.mNumIndices);
    polygons.sizes.push_back(face.mNumIndices);
  }
  return polygons;
}

Transform transform_of(const aiMatrix4x4& m) {
  return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

bool says_z_is_up(const aiScene& scene) {
  std::int32_t axis = 0;
  return scene.mMetaData != nullptr && scene.mMetaData->Get("UpAxis", axis) && axis == 2;
}

void add_scene(const aiScene& scene, const Transform& of_root, MeshBuilder& builder) {
  std::vector<Mesh> parts;
  for (const aiMesh* part : std::span(scene.mMeshes, scene.mNumMeshes)) {
    parts.push_back(builder.cut(polygons_of(*part)));
  }
  std::vector<std::pair<const aiNode*, Transform>> waiting{{scene.mRootNode, of_root}};
  while (!waiting.empty()) {
    const auto [node, transform] = waiting.back();
    waiting.pop_back();
    for (const unsigned part : std::span(node->mMeshes, node->mNumMeshes)) {
      builder.add(parts[part], transform);
    }
    for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
      waiting.emplace_back(child, transform * transform_of(child->mTransformation));
    }
  }
}

}  // namespace

void read_fbx(InputFile file, const LoadOptions& options, MeshBuilder& builder) {
  if (!file.bytes.starts_with("Kaydara")) file = as_text(std::move(file));
  Assimp::Importer importer;
  const aiScene& scene = read_scene(importer, [&] {
    return importer.ReadFileFromMemory(file.bytes.data(), file.bytes.size(),
                                       aiProcess_ValidateDataStructure, "fbx");
  });
  if (says_z_is_up(scene) && !options.level.up) {
    builder.warn("the file says that z is up, but y is taken: give --up z");
  }
  // The root is Assimp's own. Later releases put a change of axes and of units into its transform.
  add_scene(scene, {}, builder);
}

void read_gltf_1(std::string bytes, const ReadNamed& read_named, MeshBuilder& builder) {
  const std::string name = bytes.starts_with("glTF") ? "level.glb" : "level.gltf";
  Assimp::Importer importer;
  importer.SetIOHandler(new NamedFiles(name, std::move(bytes), read_named));
  const aiScene& scene = read_scene(
      importer, [&] { return importer.ReadFile(name, aiProcess_ValidateDataStructure); });
  add_scene(scene, transform_of(scene.mRootNode->mTransformation), builder);
}

}  // namespace navbench::detail

#else

// NOLINTNEXTLINE(performance-unnecessary-value-param)
void navbench::detail::read_fbx(InputFile /*file*/, const LoadOptions& /*options*/,
                                MeshBuilder& /*builder*/) {
  throw InputError("reading FBX " + needs(Library::assimp));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param)
void navbench::detail::read_gltf_1(std::string /*bytes*/, const ReadNamed& /*read_named*/,
                                   MeshBuilder& /*builder*/) {
  throw InputError("reading version 1 of glTF " + needs(Library::assimp));
}

#endif
