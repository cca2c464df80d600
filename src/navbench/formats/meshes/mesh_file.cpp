#include "navbench/formats/meshes/mesh_file.hpp"

#include "navbench/core/text.hpp"
#include "navbench/formats/meshes/readers.hpp"
#include "navbench/support/file_names.hpp"

namespace navbench::detail {

double read_coordinate(const TextReader& text, std::string_view field) {
  const auto number = parse_number<double>(field.substr(field.starts_with('+') ? 1 : 0));
  if (!number) text.fail("a coordinate must be a number, not " + quote(field));
  return *number;
}

Position read_vertex(const TextReader& text, std::span<const std::string_view> fields) {
  return {read_coordinate(text, fields[0]), read_coordinate(text, fields[1]),
          read_coordinate(text, fields[2])};
}

Mesh read_mesh(InputFile file, const std::filesystem::path& path, const LoadOptions& options) {
  const std::string name = file.name;
  const std::string extension = extension_of(unpacked_name(name));
  MeshBuilder builder(limits_of(options), [&](const std::string& cause) {
    if (options.warn) options.warn(printable(name) + ": " + cause);
  });
  try {
    if (extension == ".obj") {
      builder.add(read_obj(std::move(file), options.warn));
    } else if (extension == ".ply") {
      builder.add(read_ply(std::move(file), options.warn));
    } else if (extension == ".stl") {
      builder.add(read_stl(std::move(file), options.warn));
    } else if (extension == ".fbx") {
      read_fbx(std::move(file), options, builder);
    } else {
      read_gltf(std::move(file), path, options, builder);
    }
    return std::move(builder).finish();
  } catch (const InputError& error) {
    if (!error.file().empty()) throw;
    throw InputError(name, error.line(), error.cause());
  }
}

}  // namespace navbench::detail
