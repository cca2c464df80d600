// Reads an STL file, of either kind.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "navbench/core/text.hpp"
#include "navbench/formats/meshes/readers.hpp"
#include "navbench/support/byte_reader.hpp"

namespace navbench::detail {
namespace {

Polygons read_binary_stl(ByteReader data, std::uint64_t triangles) {
  constexpr std::size_t normal_bytes = 12;
  constexpr std::size_t attribute_bytes = 2;
  const auto number = [&] { return std::bit_cast<float>(data.uint32()); };
  Polygons polygons{.sizes = std::vector<std::uint32_t>(triangles, 3), .are_floats = true};
  for (std::uint64_t i = 0; i < triangles; ++i) {
    data.bytes(normal_bytes);
    for (int corner = 0; corner < 3; ++corner) {
      polygons.corners.push_back(polygons.vertices.size());
      polygons.vertices.push_back({number(), number(), number()});
    }
    data.bytes(attribute_bytes);
  }
  return polygons;
}

/// Normals are not used, and are often NaN.
Polygons read_text_stl(TextReader& text) {
  Polygons polygons;
  bool has_ended = false;
  const auto check_facet = [&] {
    if (!polygons.sizes.empty() && polygons.sizes.back() < 3) text.fail("a facet needs 3 vertices");
  };
  for (text.skip_comments(); !text.at_end(); text.next()) {
    std::string keyword = text.keyword();
    if (keyword == "end" && text.fields().size() > 1) keyword += lowercase(text.fields()[1]);
    if (keyword == "solid" || keyword == "facet" || keyword == "vertex") has_ended = false;
    has_ended = has_ended || keyword == "endsolid";
    if (keyword == "facet" || keyword == "endfacet" || keyword == "endsolid") check_facet();
    if (keyword == "facet") polygons.sizes.push_back(0);
    if (keyword != "vertex") continue;
    if (text.fields().size() != 4) text.fail("a vertex needs 3 coordinates: is the file cut off?");
    if (polygons.sizes.empty()) text.fail("this vertex is in no facet");
    polygons.corners.push_back(polygons.vertices.size());
    polygons.vertices.push_back(read_vertex(text, std::span(text.fields()).subspan(1)));
    if (++polygons.sizes.back() > 3) text.fail("a facet has only 3 vertices");
  }
  if (!has_ended) text.fail("the file is cut off: it has no endsolid");
  return polygons;
}

}  // namespace

Polygons read_stl(InputFile file, const WarningHandler& warn) {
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
      return read_binary_stl({file.name, bytes.substr(header_bytes + 4)}, triangles);
    }
    const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    if (!is_utf16 && bytes.substr(0, header_bytes + 4).find('\0') != std::string_view::npos) {
      throw InputError(file.name,
                       fmt::format("the file is cut off or corrupt: {} triangles take {} "
                                   "bytes, but it has {}",
                                   triangles, size, bytes.size()));
    }
  }
  TextReader text(std::move(file), warn);
  return read_text_stl(text);
}

}  // namespace navbench::detail
