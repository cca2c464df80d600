// Checks an STL file, of either kind.
#include <fmt/format.h>

#include <algorithm>

#include "navbench/core/text.hpp"
#include "navbench/formats/meshes/mesh_checks.hpp"
#include "navbench/support/byte_reader.hpp"

namespace navbench::detail {

CheckedMesh checked_stl(InputFile file, const WarningHandler& warn) {
  constexpr std::size_t header_bytes = 80;
  constexpr std::uint64_t triangle_bytes = 50;
  const std::string_view bytes = file.bytes;
  // A file that was made of a binary one may have its header of zeros for a name.
  if (const std::size_t end = bytes.find('\n');
      bytes.starts_with("solid") && end != std::string_view::npos &&
      trimmed(bytes.substr(end + 1, header_bytes)).starts_with("facet normal")) {
    std::ranges::replace(file.bytes, '\0', ' ');
  }
  if (bytes.size() >= header_bytes + 4) {
    const std::uint64_t triangles = ByteReader(file.name, bytes.substr(header_bytes)).uint32();
    const std::uint64_t size = header_bytes + 4 + triangles * triangle_bytes;
    if (size <= bytes.size() && ByteReader(file.name, bytes.substr(size)).at_padding()) {
      file.bytes.resize(size);
      return {std::move(file)};
    }
    const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    if (!is_utf16 && bytes.substr(0, header_bytes + 4).find('\0') != std::string_view::npos) {
      throw InputError(file.name,
                       fmt::format("the file is cut off or corrupt: {} triangles take {} "
                                   "bytes, but it has {}",
                                   triangles, size, bytes.size()));
    }
  }
  // All go into one solid, because Assimp refuses a file in which any is empty.
  CheckedMesh clean{{file.name, "solid level\n"}};
  bool has_ended = false;
  TextReader text(std::move(file), warn);
  for (text.skip_comments(); !text.at_end(); text.next()) {
    std::string keyword = text.keyword();
    if (keyword == "end" && text.fields().size() > 1) keyword += lowercase(text.fields()[1]);
    if (keyword == "solid" || keyword == "facet" || keyword == "vertex") has_ended = false;
    has_ended = has_ended || keyword == "endsolid";
    if (keyword == "vertex") {
      if (text.fields().size() != 4) {
        text.fail("a vertex needs 3 coordinates: is the file cut off?");
      }
      clean.add_vertex("vertex", text, std::span(text.fields()).subspan(1));
    } else if (keyword == "facet") {
      // Normals are not used, and are often NaN.
      clean.file.bytes += "facet normal 0 0 0\n";
    } else if (!has_ended && keyword != "solid") {
      clean.file.bytes += lowercase(text.line()) + '\n';
    }
  }
  if (!has_ended) text.fail("the file is cut off: it has no endsolid");
  if (!clean.offset) text.fail_file("the mesh has no faces");
  clean.file.bytes += "endsolid level\n";
  return clean;
}

}  // namespace navbench::detail
