#include "navbench/formats/meshes/mesh_file.hpp"

#include <fmt/format.h>

#include "navbench/core/error.hpp"
#include "navbench/core/libraries.hpp"
#include "navbench/support/file_names.hpp"

#if NAVBENCH_HAS_ASSIMP
#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <charconv>
#include <map>
#include <optional>
#include <span>

#include "navbench/core/text.hpp"
#include "navbench/formats/meshes/mesh_checks.hpp"
#include "navbench/support/named_file.hpp"
#endif

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

std::string format_obj(const Mesh& mesh) {
  std::string text;
  for (const auto [x, y, z] : mesh.vertices) text += fmt::format("v {} {} {}\n", x, y, z);
  for (const auto [a, b, c] : mesh.triangles)
    text += fmt::format("f {} {} {}\n", a + 1, b + 1, c + 1);
  return text;
}

#if NAVBENCH_HAS_ASSIMP

/// With a byte for each %XX.
std::string unescaped(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const std::string_view digits = uri.substr(i + 1, uri[i] == '%' ? 2 : 0);
    unsigned char byte = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
    const bool is_escape = end - digits.data() == 2 && byte != 0;
    name += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += digits.size();
  }
  return name;
}

/// All that Assimp can open: the mesh, and files that it names in its own folder or below.
class LocalFiles final : public Assimp::IOSystem {
 public:
  LocalFiles(const std::string& alias, InputFile mesh, fs::path path, const LoadOptions& options)
      : mesh_(&files_.emplace(alias, std::move(mesh)).first->second),
        path_(std::move(path)),
        options_(&options) {}

  /// Why a file could not be opened, which says more than Assimp will.
  const std::optional<InputError>& failure() const { return failure_; }

  bool Exists(const char* name) const override { return files_.contains(name); }
  char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    try {
      if (!files_.contains(name)) files_.emplace(name, read(name));
    } catch (const InputError& error) {
      if (!failure_) failure_ = error;
      return nullptr;
    }
    const std::string& bytes = files_.at(name).bytes;
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                      bytes.size());
  }

 private:
  /// glTF names a file by a URI, but not every writer escapes it.
  InputFile read(const std::string& uri) const {
    try {
      return read_as_named(unescaped(uri));
    } catch (const InputError&) {
      if (unescaped(uri) == uri) throw;
      return read_as_named(uri);
    }
  }

  InputFile read_as_named(const std::string& name) const {
    const fs::path place = fs::path(name).lexically_normal();
    if (place.empty() || place.is_absolute() || *place.begin() == "..") {
      throw InputError(mesh_->name,
                       fmt::format("it names {}, which is outside its folder", quote(name)));
    }
    return read_named_file(name, *mesh_, path_, *options_);
  }

  std::map<std::string, InputFile> files_;
  const InputFile* mesh_;
  fs::path path_;
  const LoadOptions* options_;
  std::optional<InputError> failure_;
};

/// Hands Assimp polygons that have been read already, for it to cut into triangles.
class PolygonImporter final : public Assimp::BaseImporter {
 public:
  static constexpr const char* extension = "polygons";

  PolygonImporter(Polygons polygons, Position offset)
      : polygons_(std::move(polygons)), offset_(offset) {}

  bool CanRead(const std::string& /*name*/, Assimp::IOSystem* /*files*/,
               bool /*deeply*/) const override {
    return true;
  }
  const aiImporterDesc* GetInfo() const override {
    static const aiImporterDesc facts{extension, "", "", "", 0, 0, 0, 0, 0, extension};
    return &facts;
  }

 private:
  /// The scene owns all that is made here.
  void InternReadFile(const std::string& /*name*/, aiScene* scene,
                      Assimp::IOSystem* /*files*/) override {
    scene->mRootNode = new aiNode();
    scene->mRootNode->mMeshes = new unsigned[]{0};
    scene->mMeshes = new aiMesh* [] { new aiMesh() };
    scene->mNumMeshes = scene->mRootNode->mNumMeshes = 1;
    aiMesh& part = *scene->mMeshes[0];
    part.mVertices = new aiVector3D[polygons_.corners.size()];
    part.mFaces = new aiFace[polygons_.sizes.size()];
    for (const std::uint32_t size : polygons_.sizes) {
      aiFace& face = part.mFaces[part.mNumFaces++];
      face.mIndices = new unsigned[size];
      for (; face.mNumIndices < size; ++part.mNumVertices) {
        const Position at = polygons_.vertices[polygons_.corners[part.mNumVertices]] - offset_;
        part.mVertices[part.mNumVertices] = aiVector3t<double>(at.x, at.y, at.z);
        face.mIndices[face.mNumIndices++] = part.mNumVertices;
      }
    }
  }

  Polygons polygons_;
  Position offset_;
};

/// Assimp may quote all the rest of the file.
constexpr std::size_t longest_reason = 200;

using Transform = aiMatrix4x4t<double>;

void add_part(Mesh& mesh, const aiMesh& part, const Transform& transform) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const aiVector3D& vertex : std::span(part.mVertices, part.mNumVertices)) {
    const auto at = transform * aiVector3t<double>(vertex.x, vertex.y, vertex.z);
    if (!(std::abs(at.x) + std::abs(at.y) + std::abs(at.z) < 1e30)) {
      throw InputError("a vertex has a coordinate that is no number, or is far too large");
    }
    mesh.vertices.push_back({at.x, at.y, at.z});
  }
  // A mirror turns each triangle's back to the front.
  const int second = transform.Determinant() < 0 ? 2 : 1;
  for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    mesh.triangles.push_back({first + face.mIndices[0], first + face.mIndices[second],
                              first + face.mIndices[3 - second]});
  }
}

/// Assimp takes such a face for a polygon, and then aborts when it finds none to cut up.
bool has_empty_face(const aiScene& scene) {
  return std::ranges::any_of(std::span(scene.mMeshes, scene.mNumMeshes), [](const aiMesh* part) {
    return std::ranges::count(std::span(part->mFaces, part->mNumFaces), 0U, &aiFace::mNumIndices) >
           0;
  });
}

Mesh flattened(const aiScene& scene, const Limits& limits) {
  Mesh mesh;
  std::uint64_t bytes = 0;
  std::vector<std::pair<const aiNode*, Transform>> waiting{{scene.mRootNode, {}}};
  while (!waiting.empty()) {
    const aiNode& node = *waiting.back().first;
    const Transform transform =
        waiting.back().second * static_cast<Transform>(node.mTransformation);
    waiting.pop_back();
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
      const aiMesh& part = *scene.mMeshes[index];
      // A small file can place one large mesh many times.
      bytes += part.mNumVertices * sizeof(Position) + part.mNumFaces * sizeof(mesh.triangles[0]);
      if (bytes > limits.memory_bytes) {
        throw InputError("its triangles need more memory than " +
                         limit_and_remedy(limits, &Limits::memory_bytes, bytes));
      }
      add_part(mesh, part, transform);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      waiting.emplace_back(child, transform);
    }
  }
  if (mesh.triangles.empty()) throw InputError("the mesh has no faces");
  return mesh;
}

/// The step between the floats that Assimp held, if it is too coarse for the size of the parts.
std::optional<float> coarse_step(const aiScene& scene) {
  constexpr float finest_share = 1e-4F;
  float farthest = 0;
  float size = 0;
  for (const aiMesh* part : std::span(scene.mMeshes, scene.mNumMeshes)) {
    for (const aiVector3D& at : std::span(part->mVertices, part->mNumVertices)) {
      farthest = std::max(farthest, at.Length());
      size = std::max(size, (at - scene.mMeshes[0]->mVertices[0]).Length());
    }
  }
  const float step = std::nextafter(farthest, INFINITY) - farthest;
  return size > 0 && step > finest_share * size ? std::optional(step) : std::nullopt;
}

std::vector<InputFile> exported(const Mesh& mesh, const fs::path& path) {
  const std::map<std::string, const char*> formats{
      {".gltf", "gltf2"}, {".glb", "glb2"}, {".stl", "stlb"}, {".ply", "ply"}, {".fbx", "fbxa"}};
  const std::string text = format_obj(mesh);
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFileFromMemory(text.data(), text.size(), 0, "obj");
  Assimp::ExportProperties properties;
  properties.SetPropertyString(AI_CONFIG_EXPORT_BLOB_NAME, path.filename().string());
  Assimp::Exporter exporter;
  const char* format = formats.at(extension_of(path.string()));
  const aiExportDataBlob* blob =
      scene ? exporter.ExportToBlob(scene, format, 0, &properties) : nullptr;
  if (blob == nullptr) {
    throw InputError(path.string(),
                     "Assimp cannot write it: " + printable(exporter.GetErrorString()));
  }
  std::vector<InputFile> files;
  for (; blob != nullptr; blob = blob->next) {
    const fs::path name = files.empty() ? path : path.parent_path() / blob->name.C_Str();
    files.push_back({name.string(), {static_cast<const char*>(blob->data), blob->size}});
  }
  return files;
}

#endif

}  // namespace

Mesh read_mesh(InputFile file, [[maybe_unused]] const fs::path& path,
               [[maybe_unused]] const LoadOptions& options) {
  const std::string name = file.name;
#if NAVBENCH_HAS_ASSIMP
  const std::string extension = extension_of(unpacked_name(name));
  std::string alias = "level" + extension;
  // It owns the loader and the files that it is given.
  Assimp::Importer importer;
  CheckedMesh checked{{name, "none"}};
  if (extension == ".obj") {
    Polygons polygons = read_obj(std::move(file), options.warn);
    checked.offset = offset_for(polygons.vertices.front());
    importer.RegisterLoader(new PolygonImporter(std::move(polygons), *checked.offset));
    alias = std::string("level.") + PolygonImporter::extension;
  } else {
    checked = checked_mesh(std::move(file), extension, options.warn);
  }
  auto* files = new LocalFiles(alias, std::move(checked.file), path, options);
  importer.SetIOHandler(files);
  const aiScene* scene = importer.ReadFile(alias, aiProcess_ValidateDataStructure);
  if (scene != nullptr) {
    if (has_empty_face(*scene))
      throw InputError(name, "the mesh is corrupt: a face has no corners");
    scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
  }
  if (scene == nullptr || scene->mRootNode == nullptr) {
    throw files->failure().value_or(InputError(
        name,
        fmt::format("the mesh is cut off or corrupt ({})",
                    printable(trimmed(importer.GetErrorString()).substr(0, longest_reason)))));
  }
  try {
    Mesh mesh = flattened(*scene, limits_of(options));
    if (const auto step = coarse_step(*scene); step && options.warn) {
      options.warn(
          fmt::format("{}: it lies so far from the origin that its vertices are only right to "
                      "within {}; export it nearer the origin",
                      printable(name), *step));
    }
    for (Position& vertex : mesh.vertices) vertex = vertex + checked.offset.value_or(Position{});
    return mesh;
  } catch (const InputError& error) {
    throw InputError(name, error.cause());
  }
#else
  throw InputError(name, "reading a mesh " + needs(Library::assimp));
#endif
}

std::vector<InputFile> format_mesh(const Mesh& mesh, const fs::path& path) {
  const std::string extension = extension_of(path.string());
  if (extension == ".obj" || extension.empty()) return {{path.string(), format_obj(mesh)}};
  if (!is_mesh_extension(extension)) {
    throw InputError(path.string(), "a level is written as .obj, .gltf, .glb, .stl, .ply or .fbx");
  }
#if NAVBENCH_HAS_ASSIMP
  return exported(mesh, path);
#else
  throw InputError(path.string(), fmt::format("writing {} {}", extension, needs(Library::assimp)));
#endif
}

}  // namespace navbench::detail
