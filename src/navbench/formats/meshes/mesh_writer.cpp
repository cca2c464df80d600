// Writes a mesh: as OBJ by itself, and in the other formats through Assimp.
#include <fmt/format.h>

#include "navbench/core/libraries.hpp"
#include "navbench/formats/meshes/mesh_file.hpp"
#include "navbench/support/file_names.hpp"

#if NAVBENCH_HAS_ASSIMP
#include <assimp/config.h>

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <map>

#include "navbench/core/text.hpp"
#include "navbench/formats/meshes/assimp_memory.hpp"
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

std::vector<InputFile> exported(const Mesh& mesh, const fs::path& path) {
  const std::map<std::string, const char*> formats{
      {".gltf", "gltf2"}, {".glb", "glb2"}, {".stl", "stlb"}, {".ply", "ply"}, {".fbx", "fbxa"}};
  const std::string text = format_obj(mesh);
  Assimp::Importer importer;
  const aiScene* scene = unless_out_of_memory(
      [&] { return importer.ReadFileFromMemory(text.data(), text.size(), 0, "obj"); });
  Assimp::ExportProperties properties;
  properties.SetPropertyString(AI_CONFIG_EXPORT_BLOB_NAME, path.filename().string());
  Assimp::Exporter exporter;
  const char* format = formats.at(extension_of(path.string()));
  const aiExportDataBlob* blob = unless_out_of_memory(
      [&] { return scene ? exporter.ExportToBlob(scene, format, 0, &properties) : nullptr; });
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
