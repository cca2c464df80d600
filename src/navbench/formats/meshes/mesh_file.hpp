// Meshes in OBJ, glTF, STL, PLY and FBX files.
#pragma once

#include <algorithm>
#include <array>

#include "navbench/support/input_file.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {

inline constexpr std::array<std::string_view, 6> mesh_extensions{".obj", ".gltf", ".glb",
                                                                 ".stl", ".ply",  ".fbx"};

inline bool is_mesh_extension(std::string_view extension) {
  return std::ranges::count(mesh_extensions, extension) > 0;
}

/// The triangles of every node, where its transforms put them. There is at least one. `file` was
/// read from `path`, and its name has one of those extensions. Throws InputError.
Mesh read_mesh(InputFile file, const std::filesystem::path& path, const LoadOptions& options);

/// The file `path`, in the format of its extension, and any that go beside it. Only OBJ is written
/// without Assimp. Throws InputError.
std::vector<InputFile> format_mesh(const Mesh& mesh, const std::filesystem::path& path);

}  // namespace navbench::detail
