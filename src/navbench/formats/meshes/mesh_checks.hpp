// What Assimp leaves unchecked. It takes a cut-off STL or PLY file for a smaller mesh, or
// never comes back from it, and it names no lines.
#pragma once

#include <optional>
#include <span>

#include "navbench/support/text_reader.hpp"

namespace navbench::detail {

/// A file in a form that Assimp can be trusted with. Its text is plain UTF-8.
struct CheckedMesh {
  InputFile file;
  /// What was taken off each vertex. Assimp keeps floats, which are too coarse far from the origin.
  std::optional<Position> offset{};

  /// Appends a line of `keyword` and the vertex that three fields of `text` give.
  void add_vertex(std::string_view keyword, const TextReader& text,
                  std::span<const std::string_view> fields);
};

/// Faces with any number of corners.
struct Polygons {
  std::vector<Position> vertices{};
  /// The vertices of each face in turn, and how many each has.
  std::vector<std::uint32_t> corners{};
  std::vector<std::uint32_t> sizes{};
};

/// The offset for a mesh with this first vertex.
Position offset_for(Position first);

/// These throw InputError.
Position read_vertex(const TextReader& text, std::span<const std::string_view> fields);
Polygons read_obj(InputFile file, const WarningHandler& warn);
double read_coordinate(const TextReader& text, std::string_view field);
CheckedMesh checked_mesh(InputFile file, std::string_view extension, const WarningHandler& warn);
CheckedMesh checked_stl(InputFile file, const WarningHandler& warn);
CheckedMesh checked_ply(InputFile file, const WarningHandler& warn);

}  // namespace navbench::detail
