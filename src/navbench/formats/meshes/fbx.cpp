// Reads an FBX file through Assimp, whose releases differ in all that they do beyond parsing it.
#include "navbench/core/libraries.hpp"
#include "navbench/formats/meshes/readers.hpp"

#if NAVBENCH_HAS_ASSIMP
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>

#include "navbench/core/text.hpp"
#include "navbench/formats/meshes/assimp_memory.hpp"

namespace navbench::detail {
namespace {

/// Assimp may quote all the rest of the file.
constexpr std::size_t longest_reason = 200;

const aiScene& read_scene(Assimp::Importer& importer, const std::string& bytes) {
  for (const char* unused :
       {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
        AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
        AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS}) {
    importer.SetPropertyBool(unused, false);
  }
  const aiScene* scene = unless_out_of_memory([&] {
    return importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_ValidateDataStructure,
                                       "fbx");
  });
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

}  // namespace

void read_fbx(InputFile file, const LoadOptions& options, MeshBuilder& builder) {
  if (!file.bytes.starts_with("Kaydara")) file = as_text(std::move(file));
  Assimp::Importer importer;
  const aiScene& scene = read_scene(importer, file.bytes);
  if (says_z_is_up(scene) && !options.level.up) {
    builder.warn("the file says that z is up, but y is taken: give --up z");
  }
  std::vector<Mesh> parts;
  for (const aiMesh* part : std::span(scene.mMeshes, scene.mNumMeshes)) {
    parts.push_back(builder.cut(polygons_of(*part)));
  }
  // The root is Assimp's own. Later releases put a change of axes and of units into its transform.
  std::vector<std::pair<const aiNode*, Transform>> waiting{{scene.mRootNode, {}}};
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

}  // namespace navbench::detail

#else

// NOLINTNEXTLINE(performance-unnecessary-value-param)
void navbench::detail::read_fbx(InputFile /*file*/, const LoadOptions& /*options*/,
                                MeshBuilder& /*builder*/) {
  throw InputError("reading FBX " + needs(Library::assimp));
}

#endif
