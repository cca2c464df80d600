// Checks that a PLY file holds what its header declares.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "navbench/core/text.hpp"
#include "navbench/formats/meshes/mesh_checks.hpp"
#include "navbench/support/byte_reader.hpp"

namespace navbench::detail {
namespace {

constexpr const char* more_than_declared = "the file holds more than its header declares";

/// With a plain line end and single spaces.
std::string line_of(const TextReader& text) {
  return fmt::format("{}\n", fmt::join(text.fields(), " "));
}

/// The bytes of a value, and of the count before it if it is a list.
struct PlyProperty {
  int bytes;
  int count_bytes;
  bool names_vertices;
};

struct PlyElement {
  std::string name;
  int count;
  std::vector<PlyProperty> properties{};
};

int ply_type_bytes(const TextReader& text, std::size_t field) {
  const std::string_view type = text.fields()[field];
  if (type.ends_with("char") || type.ends_with("int8")) return 1;
  if (type.ends_with("short") || type.ends_with("int16")) return 2;
  if (type.ends_with("int") || type == "float" || type.ends_with("32")) return 4;
  if (type != "double" && type != "float64") text.fail("unknown type " + quote(type));
  return 8;
}

/// Reads up to the line after the header, and appends the header to `clean`.
std::vector<PlyElement> read_ply_header(TextReader& text, std::string& clean) {
  if (text.keyword() != "ply") text.fail_file("this is not a PLY file");
  std::vector<PlyElement> elements;
  for (; text.keyword() != "end_header"; text.next()) {
    if (text.at_end()) text.fail("the file is cut off in its header");
    const std::string key = text.keyword();
    const std::size_t fields = text.fields().size();
    if (key == "element" && fields == 3) {
      elements.push_back({lowercase(text.fields()[1]), text.integer(2, "the count")});
      if (elements.back().count < 0) text.fail("the count is below 0");
    } else if (key == "property" && !elements.empty() && (fields == 3 || fields == 5)) {
      elements.back().properties.push_back(
          {ply_type_bytes(text, fields - 2), fields == 5 ? ply_type_bytes(text, 2) : 0,
           lowercase(text.fields().back()).starts_with("vertex_ind")});
    } else if (key == "comment" || key == "obj_info") {
      continue;
    } else if (key != "ply" && key != "format") {
      // Some exporters sign their files with no "comment".
      if (key == "element" || key == "property") text.fail("cannot read " + quote(text.line()));
      text.warn(text.line_number(), "ignoring this line of the header: " + quote(text.line()));
      continue;
    }
    clean += lowercase(line_of(text));
  }
  if (std::ranges::any_of(elements,
                          [](auto& each) { return each.count > 0 && each.properties.empty(); })) {
    text.fail("an element has no property");
  }
  clean += "end_header\n";
  text.next();
  return elements;
}

void check_ply_bytes(ByteReader data, const std::vector<PlyElement>& elements, bool is_big_endian) {
  for (const auto& [name, count, properties] : elements) {
    for (int i = 0; i < count; ++i) {
      for (const auto [bytes, count_bytes, names_vertices] : properties) {
        std::string digits(data.bytes(count_bytes));
        if (!is_big_endian) std::ranges::reverse(digits);
        std::uint32_t values = count_bytes == 0 ? 1 : 0;
        for (const char digit : digits) values = values << 8 | static_cast<unsigned char>(digit);
        data.bytes(std::uint64_t{values} * bytes);
      }
    }
  }
  if (!data.at_padding()) data.fail(more_than_declared);
}

void check_ply_line(const TextReader& text, const PlyElement& element, int vertices) {
  std::size_t field = 0;
  const auto next = [&] {
    if (field < text.fields().size()) return field++;
    text.fail(fmt::format("this {} has fewer values than the header declares: is the file cut off?",
                          printable(element.name)));
  };
  for (const PlyProperty property : element.properties) {
    const int count = property.count_bytes > 0 ? text.integer(next(), "a list's length") : 1;
    if (count < 0) text.fail("a list's length is below 0");
    for (int i = 0; i < count; ++i) {
      const std::size_t at = next();
      if (property.names_vertices) {
        const int vertex = text.integer(at, "a corner");
        if (vertex >= 0 && vertex < vertices) continue;
        text.fail(fmt::format("there is no vertex {}: there are {}, from 0", vertex, vertices));
      }
      // Normals and the like are often NaN, and are not used.
      if (element.name == "vertex" && at < 3) read_coordinate(text, text.fields()[at]);
    }
  }
}

}  // namespace

CheckedMesh checked_ply(InputFile file, const WarningHandler& warn) {
  InputFile clean{file.name, ""};
  const std::string_view bytes = file.bytes;
  const std::string_view header = bytes.substr(0, bytes.find("end_header"));
  if (header.find("\nformat binary") != std::string_view::npos) {
    const std::size_t end = std::min(bytes.find('\n', header.size()), bytes.size() - 1) + 1;
    TextReader text({file.name, std::string(bytes.substr(0, end))}, warn);
    check_ply_bytes({file.name, bytes.substr(end)}, read_ply_header(text, clean.bytes),
                    header.find("\nformat binary_big") != std::string_view::npos);
    // Assimp takes a line feed at the start of the data for a part of the header's line end.
    if (bytes.substr(end).starts_with('\n')) clean.bytes.insert(clean.bytes.size() - 1, "\r");
    clean.bytes += bytes.substr(end);
    return {std::move(clean)};
  }
  TextReader text(std::move(file), warn);
  const auto elements = read_ply_header(text, clean.bytes);
  const auto vertices = std::ranges::find(elements, "vertex", &PlyElement::name);
  for (const PlyElement& element : elements) {
    for (int i = 0; i < element.count; ++i, text.next()) {
      if (text.at_end()) text.fail("the file is cut off: its header declares more");
      check_ply_line(text, element, vertices != elements.end() ? vertices->count : 0);
      clean.bytes += line_of(text);
    }
  }
  const auto is_data = [&] { return parse_number<double>(text.fields().front()).has_value(); };
  if (!text.at_end() && is_data()) text.fail(more_than_declared);
  text.skip_trailing_text(is_data);
  return {std::move(clean)};
}

}  // namespace navbench::detail
