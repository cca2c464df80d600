#include "navbench/io/mesh_checks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <span>
#include <utility>

#include "navbench/core/text.hpp"
#include "navbench/io/byte_reader.hpp"
#include "navbench/io/text_reader.hpp"

namespace navbench::detail {
namespace {

/// The fields of a line, and of those that a backslash joins to it, less any comment.
std::vector<std::string_view> obj_statement(TextReader& text) {
  std::vector<std::string_view> fields = text.fields();
  while (fields.back() == "\\" && fields.size() > 1) {
    fields.pop_back();
    text.next();
    fields.insert(fields.end(), text.fields().begin(), text.fields().end());
  }
  fields.erase(std::ranges::find_if(fields, [](auto field) { return field.starts_with('#'); }),
               fields.end());
  return fields;
}

/// The format has no end mark, and a whole file may lack its last line end. So a file that ends
/// within a line is judged by how that line compares with the rest.
class ObjEnding {
 public:
  void add(const std::string& keyword, std::vector<std::string_view> fields) {
    if (keyword_ == "f") fewest_fields_ = std::min(fewest_fields_, fields_.size());
    for (std::size_t i = 0; i < lists.size(); ++i) counts_[i] += keyword == lists[i] ? 1 : 0;
    keyword_ = keyword;
    fields_ = std::move(fields);
  }

  /// Empty if there is no sign of a cut. A face must have three corners.
  std::string_view sign_of_cut() const {
    const auto begins = [this](std::string_view word) { return word.starts_with(keyword_); };
    if (std::ranges::any_of(std::array{"vt", "vn", "o", "g", "s", "usemtl"}, begins)) {
      return "that no face follows";
    }
    if (keyword_ != "f") return "";
    if (fewest_fields_ != SIZE_MAX && fields_.size() < fewest_fields_) {
      return "whose face has fewer corners than any other";
    }
    return is_last_corner_short() ? "whose last corner is shorter than the others" : "";
  }

 private:
  /// What the numbers of a corner refer to, as in 7/3/5.
  static constexpr std::array<std::string_view, 3> lists{"v", "vt", "vn"};

  static std::string_view last_number(std::string_view corner) {
    return corner.substr(corner.rfind('/') + 1);
  }

  bool is_last_corner_short() const {
    const auto others = std::span(fields_).subspan(1, fields_.size() - 2);
    const std::size_t slashes = std::ranges::count(fields_.back(), '/');
    const std::string_view number = last_number(fields_.back());
    const auto has_more_parts = [&](std::string_view other) {
      return std::cmp_greater(std::ranges::count(other, '/'), slashes);
    };
    const auto has_more_digits = [&](std::string_view other) {
      return last_number(other).size() > number.size();
    };
    const std::int64_t value = parse_number<int>(number).value_or(0);
    const bool could_go_on = slashes < lists.size() && 10 * std::abs(value) <= counts_[slashes];
    return std::ranges::all_of(others, has_more_parts) ||
           (could_go_on && std::ranges::all_of(others, has_more_digits));
  }

  std::string keyword_;
  std::vector<std::string_view> fields_;
  std::size_t fewest_fields_ = SIZE_MAX;
  std::array<std::int64_t, lists.size()> counts_{};
};

InputFile checked_obj(InputFile file, const WarningHandler& warn) {
  file = as_text(std::move(file));
  const std::size_t last_mark = file.bytes.find_last_not_of(" \t\r\n");
  const bool ends_its_line = file.bytes.find_first_of("\r\n", last_mark) != std::string::npos;
  ObjEnding ending;
  InputFile clean{file.name, ""};
  std::string faces;
  std::int64_t vertices = 0;
  std::int64_t last_used = 0;
  std::size_t line_of_last_used = 0;
  TextReader text(std::move(file), warn);
  for (; !text.at_end(); text.next()) {
    const std::string keyword = text.keyword();
    const bool uses_vertices = keyword == "f" || keyword == "l" || keyword == "p";
    if (keyword != "v" && !uses_vertices) {
      ending.add(keyword, {});
      continue;
    }
    const auto fields = obj_statement(text);
    ending.add(keyword, fields);
    if (fields.size() < 4 && (keyword == "v" || keyword == "f")) {
      text.fail(keyword == "v" ? "a vertex needs 3 coordinates: is the file cut off?"
                               : "a face needs 3 corners: is the file cut off?");
    }
    if (keyword == "v") {
      clean.bytes += 'v';
      for (const std::string_view field : std::span(fields).subspan(1, 3)) {
        const auto number = parse_number<double>(field.substr(field.starts_with('+') ? 1 : 0));
        if (!number) text.fail("a coordinate must be a number, not " + quote(field));
        fmt::format_to(std::back_inserter(clean.bytes), " {:.8e}", *number);
      }
      clean.bytes += '\n';
      ++vertices;
      continue;
    }
    std::string face = "f";
    for (const std::string_view field : std::span(fields).subspan(1)) {
      std::int64_t vertex = parse_number<int>(field.substr(0, field.find('/'))).value_or(0);
      if (vertex < 0) vertex += vertices + 1;
      if (vertex < 1) text.fail(quote(field) + " is not the number of a vertex");
      if (vertex > last_used) line_of_last_used = text.line_number();
      last_used = std::max(last_used, vertex);
      fmt::format_to(std::back_inserter(face), " {}", vertex);
    }
    if (keyword == "f") faces += face + '\n';
  }
  if (faces.empty()) text.fail_file("the mesh has no faces: is the file cut off?");
  if (last_used > vertices) {
    text.fail(line_of_last_used,
              fmt::format("there is no vertex {}, but only {}", last_used, vertices));
  }
  const std::string_view sign =
      last_used < vertices ? "and no face uses its last vertex" : ending.sign_of_cut();
  if (!ends_its_line && !sign.empty()) {
    text.fail(fmt::format(
        "the file is cut off: it ends within a line {}. If it is whole, end that line", sign));
  }
  if (last_used < vertices) text.warn(0, "no face uses the last vertex: is the file cut off?");
  clean.bytes += faces;
  return clean;
}

/// One line at a time, with plain line ends and single spaces.
void append_line(std::string& clean, const TextReader& text) {
  fmt::format_to(std::back_inserter(clean), "{}\n", fmt::join(text.fields(), " "));
}

InputFile checked_stl(InputFile file, const WarningHandler& warn) {
  constexpr std::size_t header_bytes = 80;
  constexpr std::uint64_t triangle_bytes = 50;
  const std::string_view bytes = file.bytes;
  if (bytes.size() >= header_bytes + 4) {
    const std::uint64_t triangles = ByteReader(file.name, bytes.substr(header_bytes)).uint32();
    const std::uint64_t size = header_bytes + 4 + triangles * triangle_bytes;
    if (size == bytes.size()) return file;
    const bool is_utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
    if (!is_utf16 && bytes.substr(0, header_bytes + 4).find('\0') != std::string_view::npos) {
      throw InputError(file.name,
                       fmt::format("the file is cut off or corrupt: {} triangles take {} "
                                   "bytes, but it has {}",
                                   triangles, size, bytes.size()));
    }
  }
  // All go into one solid, because Assimp refuses a file in which any is empty.
  InputFile clean{file.name, "solid level\n"};
  bool has_ended = false;
  bool has_vertex = false;
  TextReader text(std::move(file), warn);
  for (text.skip_comments(); !text.at_end(); text.next()) {
    if (text.keyword() == "vertex") {
      if (text.fields().size() != 4)
        text.fail("a vertex needs 3 coordinates: is the file cut off?");
      has_vertex = true;
    }
    const std::string keyword = text.keyword();
    if (keyword == "solid" || keyword == "facet" || keyword == "vertex") has_ended = false;
    has_ended = has_ended || keyword == "endsolid";
    if (!has_ended && keyword != "solid") clean.bytes += lowercase(text.line()) + '\n';
  }
  if (!has_ended) text.fail("the file is cut off: it has no endsolid");
  if (!has_vertex) text.fail_file("the mesh has no faces");
  clean.bytes += "endsolid level\n";
  return clean;
}

/// The bytes of a value, and of the count before it if it is a list.
struct PlyProperty {
  int bytes;
  int count_bytes;
};

struct PlyElement {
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
      elements.push_back({text.integer(2, "the count")});
      if (elements.back().count < 0) text.fail("the count is below 0");
    } else if (key == "property" && !elements.empty() && (fields == 3 || fields == 5)) {
      elements.back().properties.push_back(
          {ply_type_bytes(text, fields - 2), fields == 5 ? ply_type_bytes(text, 2) : 0});
    } else if (key == "comment" || key == "obj_info") {
      continue;
    } else if (key != "ply" && key != "format") {
      text.fail("this does not belong in the header: " + quote(text.line()));
    }
    append_line(clean, text);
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
  for (const auto& [count, properties] : elements) {
    for (int i = 0; i < count; ++i) {
      for (const auto [bytes, count_bytes] : properties) {
        std::string digits(data.bytes(count_bytes));
        if (!is_big_endian) std::ranges::reverse(digits);
        std::uint32_t values = count_bytes == 0 ? 1 : 0;
        for (const char digit : digits) values = values << 8 | static_cast<unsigned char>(digit);
        data.bytes(std::uint64_t{values} * bytes);
      }
    }
  }
}

InputFile checked_ply(InputFile file, const WarningHandler& warn) {
  InputFile clean{file.name, ""};
  const std::string_view bytes = file.bytes;
  const std::string_view header = bytes.substr(0, bytes.find("end_header"));
  if (header.find("format binary") != std::string_view::npos) {
    const std::size_t end = std::min(bytes.find('\n', header.size()), bytes.size() - 1) + 1;
    TextReader text({file.name, std::string(bytes.substr(0, end))}, warn);
    check_ply_bytes({file.name, bytes.substr(end)}, read_ply_header(text, clean.bytes),
                    header.find("format binary_big") != std::string_view::npos);
    // Assimp takes a line feed at the start of the data for a part of the header's line end.
    if (bytes.substr(end).starts_with('\n')) clean.bytes.insert(clean.bytes.size() - 1, "\r");
    clean.bytes += bytes.substr(end);
    return clean;
  }
  TextReader text(std::move(file), warn);
  for (const auto& [count, properties] : read_ply_header(text, clean.bytes)) {
    for (int i = 0; i < count; ++i, text.next()) {
      std::size_t fields = 0;
      for (const PlyProperty property : properties) {
        const bool is_list = property.count_bytes > 0 && fields < text.fields().size();
        fields +=
            1 + (is_list ? static_cast<unsigned>(text.integer(fields, "a list's length")) : 0);
      }
      if (text.fields().size() < fields) text.fail("the file is cut off: its header declares more");
      append_line(clean.bytes, text);
    }
  }
  return clean;
}

}  // namespace

InputFile checked_mesh(InputFile file, std::string_view extension, const WarningHandler& warn) {
  if (extension == ".obj") return checked_obj(std::move(file), warn);
  if (extension == ".stl") return checked_stl(std::move(file), warn);
  if (extension == ".ply") return checked_ply(std::move(file), warn);
  const bool is_binary = file.bytes.starts_with("glTF") || file.bytes.starts_with("Kaydara");
  return is_binary ? file : as_text(std::move(file));
}

}  // namespace navbench::detail
