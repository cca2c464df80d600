// The reader of each format of meshes. They throw InputError, which need not name the file.
#pragma once

#include <span>

#include "navbench/formats/meshes/mesh_builder.hpp"
#include "navbench/support/text_reader.hpp"

namespace navbench::detail {

Polygons read_obj(InputFile file, const WarningHandler& warn);
Polygons read_ply(InputFile file, const WarningHandler& warn);
Polygons read_stl(InputFile file, const WarningHandler& warn);

/// These formats hold scenes, whose nodes place the parts.
void read_fbx(InputFile file, const LoadOptions& options, MeshBuilder& builder);
void read_gltf(InputFile file, const std::filesystem::path& path, const LoadOptions& options,
               MeshBuilder& builder);

/// Gives the bytes of the file that a URI names.
using ReadNamed = std::function<std::string(const std::string&)>;
void read_gltf_1(std::string bytes, const ReadNamed& read_named, MeshBuilder& builder);

double read_coordinate(const TextReader& text, std::string_view field);
/// From the first three of `fields`.
Position read_vertex(const TextReader& text, std::span<const std::string_view> fields);

}  // namespace navbench::detail
