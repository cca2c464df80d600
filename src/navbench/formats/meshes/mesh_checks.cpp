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

Position read_vertex(const TextReader& text, std::span<const std::string_view> fields) {
  return {read_coordinate(text, fields[0]), read_coordinate(text, fields[1]),
          read_coordinate(text, fields[2])};
}

Position offset_for(Position first) {
  // Nearer than this the floats are left as they are, so that every format gives the same cells.
  const auto far_part = [](double at) { return std::abs(at) > 0x1p15 ? std::round(at) : 0; };
  return {far_part(first.x), far_part(first.y), far_part(first.z)};
}

void CheckedMesh::add_vertex(std::string_view keyword, const TextReader& text,
                             std::span<const std::string_view> fields) {
  const Position at = read_vertex(text, fields);
  if (!offset) offset = offset_for(at);
  const auto [x, y, z] = at - *offset;
  fmt::format_to(std::back_inserter(file.bytes), "{} {:.8e} {:.8e} {:.8e}\n", keyword, x, y, z);
}

CheckedMesh checked_mesh(InputFile file, std::string_view extension, const WarningHandler& warn) {
  if (extension == ".stl") return checked_stl(std::move(file), warn);
  if (extension == ".ply") return checked_ply(std::move(file), warn);
  const bool is_binary = file.bytes.starts_with("glTF") || file.bytes.starts_with("Kaydara");
  return {is_binary ? std::move(file) : as_text(std::move(file))};
}

}  // namespace navbench::detail
