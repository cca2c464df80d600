#include "navbench/formats/meshes/mesh_checks.hpp"

#include <fmt/format.h>

#include <cmath>

#include "navbench/core/text.hpp"

namespace navbench::detail {

double read_coordinate(const TextReader& text, std::string_view field) {
  const auto number = parse_number<double>(field.substr(field.starts_with('+') ? 1 : 0));
  if (!number) text.fail("a coordinate must be a number, not " + quote(field));
  return *number;
}

void CheckedMesh::add_vertex(std::string_view keyword, const TextReader& text,
                             std::span<const std::string_view> fields) {
  const auto coordinate = [&](std::string_view field) { return read_coordinate(text, field); };
  // Nearer than this the floats are left as they are, so that every format gives the same cells.
  const auto far_part = [](double at) { return std::abs(at) > 0x1p15 ? std::round(at) : 0; };
  const Position at{coordinate(fields[0]), coordinate(fields[1]), coordinate(fields[2])};
  if (!offset) offset = {far_part(at.x), far_part(at.y), far_part(at.z)};
  const auto [x, y, z] = at - *offset;
  fmt::format_to(std::back_inserter(file.bytes), "{} {:.8e} {:.8e} {:.8e}\n", keyword, x, y, z);
}

CheckedMesh checked_mesh(InputFile file, std::string_view extension, const WarningHandler& warn) {
  if (extension == ".obj") return checked_obj(std::move(file), warn);
  if (extension == ".stl") return checked_stl(std::move(file), warn);
  if (extension == ".ply") return checked_ply(std::move(file), warn);
  const bool is_binary = file.bytes.starts_with("glTF") || file.bytes.starts_with("Kaydara");
  return {is_binary ? std::move(file) : as_text(std::move(file))};
}

}  // namespace navbench::detail
