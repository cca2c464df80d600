// Reads the vertices, faces and triangle strips of a PLY file, in text or in binary.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "navbench/core/text.hpp"
#include "navbench/formats/meshes/faces.hpp"
#include "navbench/formats/meshes/readers.hpp"
#include "navbench/support/byte_reader.hpp"

namespace navbench::detail {
namespace {

constexpr const char* more_than_declared = "the file holds more than its header declares";

struct PlyType {
  int bytes;
  bool is_real;
  bool is_signed;
};

/// What a property means to a level. The first three are in the order of the axes.
enum class Use : std::uint8_t { x, y, z, face, strips, none };

struct PlyProperty {
  PlyType type;
  /// That of the count before it, if it is a list.
  std::optional<PlyType> count_type;
  Use use;
};

struct PlyElement {
  std::string name;
  int count;
  std::vector<PlyProperty> properties{};
};

PlyType read_type(const TextReader& text, std::size_t field) {
  const std::string type = lowercase(text.fields()[field]);
  const bool is_signed = !type.starts_with('u');
  if (type == "float" || type == "float32") return {4, true, true};
  if (type == "double" || type == "float64") return {8, true, true};
  if (type.ends_with("char") || type.ends_with("int8")) return {1, false, is_signed};
  if (type.ends_with("short") || type.ends_with("int16")) return {2, false, is_signed};
  if (!type.ends_with("int") && !type.ends_with("int32"))
    text.fail("unknown type " + quote(text.fields()[field]));
  return {4, false, is_signed};
}

PlyProperty read_property(const TextReader& text, std::string_view element) {
  const std::string name = lowercase(text.fields().back());
  if (text.fields().size() == 3) {
    const bool is_axis = element == "vertex" && (name == "x" || name == "y" || name == "z");
    return {read_type(text, 1), {}, is_axis ? static_cast<Use>(name[0] - 'x') : Use::none};
  }
  Use use = Use::none;
  if (name.starts_with("vertex_ind") && element == "face") use = Use::face;
  if (name.starts_with("vertex_ind") && element == "tristrips") use = Use::strips;
  return {read_type(text, 3), read_type(text, 2), use};
}

/// Reads up to the line after the header.
std::vector<PlyElement> read_header(TextReader& text) {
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
      elements.back().properties.push_back(read_property(text, elements.back().name));
    } else if (key == "element" || key == "property") {
      text.fail("cannot read " + quote(text.line()));
    } else if (key != "ply" && key != "format" && key != "comment" && key != "obj_info") {
      // Some exporters sign their files with no "comment".
      text.warn(text.line_number(), "ignoring this line of the header: " + quote(text.line()));
    }
  }
  if (std::ranges::any_of(elements,
                          [](auto& each) { return each.count > 0 && each.properties.empty(); })) {
    text.fail("an element has no property");
  }
  text.next();
  return elements;
}

class BinaryValues {
 public:
  static constexpr bool is_binary = true;

  BinaryValues(ByteReader data, bool is_big_endian) : data_(data), is_big_endian_(is_big_endian) {}

  double coordinate(PlyType type) {
    const std::string_view bytes = data_.bytes(type.bytes);
    std::uint64_t bits = 0;
    for (int i = 0; i < type.bytes; ++i) {
      bits = bits << 8 | static_cast<unsigned char>(bytes[is_big_endian_ ? i : type.bytes - 1 - i]);
    }
    if (type.bytes == 8) return std::bit_cast<double>(bits);
    if (type.is_real) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    const std::uint64_t sign = type.is_signed ? bits & (1ULL << (8 * type.bytes - 1)) : 0;
    return static_cast<double>(bits) - 2 * static_cast<double>(sign);
  }
  std::int64_t integer(PlyType type, std::string_view what) {
    const double number = coordinate(type);
    if (number != std::trunc(number) || std::abs(number) > UINT32_MAX)
      fail(fmt::format("{} must be a whole number, not {}", what, number));
    return static_cast<std::int64_t>(number);
  }
  void skip(PlyType type) { data_.bytes(type.bytes); }
  void begin_row(const PlyElement& /*element*/) {}
  void end_row() {}
  void end() const {
    if (!data_.at_padding()) fail(more_than_declared);
  }
  [[noreturn]] void fail(const std::string& cause) const { data_.fail(cause); }

 private:
  ByteReader data_;
  bool is_big_endian_;
};

class TextValues {
 public:
  static constexpr bool is_binary = false;

  explicit TextValues(TextReader& text) : text_(&text) {}

  double coordinate(PlyType /*type*/) { return read_coordinate(*text_, text_->fields()[next()]); }
  std::int64_t integer(PlyType /*type*/, std::string_view what) {
    return text_->integer(next(), what);
  }
  /// Normals and the like are often NaN.
  void skip(PlyType /*type*/) { next(); }
  void begin_row(const PlyElement& element) {
    if (text_->at_end()) fail("the file is cut off: its header declares more");
    element_ = element.name;
    field_ = 0;
  }
  void end_row() { text_->next(); }
  void end() {
    const auto is_data = [&] { return parse_number<double>(text_->fields().front()).has_value(); };
    if (!text_->at_end() && is_data()) fail(more_than_declared);
    text_->skip_trailing_text(is_data);
  }
  [[noreturn]] void fail(const std::string& cause) const { text_->fail(cause); }

 private:
  std::size_t next() {
    if (field_ < text_->fields().size()) return field_++;
    fail(fmt::format("this {} has fewer values than the header declares: is the file cut off?",
                     printable(element_)));
  }

  TextReader* text_;
  std::string_view element_;
  std::size_t field_ = 0;
};

void add_corners(Polygons& polygons, std::span<const std::uint32_t> corners, Use use) {
  if (use == Use::face) {
    polygons.corners.insert(polygons.corners.end(), corners.begin(), corners.end());
    polygons.sizes.push_back(corners.size());
    return;
  }
  Triangles triangles;
  cut_strip(corners, triangles);
  for (const auto& triangle : triangles) add_corners(polygons, triangle, Use::face);
}

template <class Values>
void read_list(Values& values, const PlyProperty& list, std::int64_t vertices, Polygons& polygons) {
  std::int64_t count = values.integer(*list.count_type, "a list's length");
  if (count < 0) values.fail("a list's length is below 0");
  if (list.use == Use::none) {
    for (; count > 0; --count) values.skip(list.type);
    return;
  }
  if (count == 0 && list.use == Use::face) values.fail("a face has no corners");
  std::vector<std::uint32_t> corners;
  for (; count > 0; --count) {
    const std::int64_t vertex = values.integer(list.type, "a corner");
    if (list.use == Use::strips && (vertex == -1 || vertex == UINT32_MAX)) {
      add_corners(polygons, std::exchange(corners, {}), list.use);
    } else if (vertex >= 0 && vertex < vertices) {
      corners.push_back(vertex);
    } else {
      values.fail(fmt::format("there is no vertex {}: there are {}, from 0", vertex, vertices));
    }
  }
  add_corners(polygons, corners, list.use);
}

template <class Values>
Polygons read_elements(Values values, const std::vector<PlyElement>& elements) {
  const auto vertices = std::ranges::find(elements, "vertex", &PlyElement::name);
  Polygons polygons;
  for (const PlyElement& element : elements) {
    for (int i = 0; i < element.count; ++i, values.end_row()) {
      values.begin_row(element);
      std::array<double, 3> at{};
      for (const PlyProperty& property : element.properties) {
        if (property.count_type) {
          read_list(values, property, vertices != elements.end() ? vertices->count : 0, polygons);
        } else if (property.use == Use::none) {
          values.skip(property.type);
        } else {
          at[static_cast<int>(property.use)] = values.coordinate(property.type);
          polygons.are_floats =
              Values::is_binary && property.type.is_real && property.type.bytes == 4;
        }
      }
      if (element.name == "vertex") polygons.vertices.push_back({at[0], at[1], at[2]});
    }
  }
  values.end();
  return polygons;
}

}  // namespace

Polygons read_ply(InputFile file, const WarningHandler& warn) {
  const std::string_view bytes = file.bytes;
  const std::string_view header = bytes.substr(0, bytes.find("end_header"));
  if (header.find("\nformat binary") == std::string_view::npos) {
    TextReader text(std::move(file), warn);
    const auto elements = read_header(text);
    return read_elements(TextValues(text), elements);
  }
  const std::size_t end = std::min(bytes.find('\n', header.size()), bytes.size() - 1) + 1;
  TextReader text({file.name, std::string(bytes.substr(0, end))}, warn);
  const bool is_big_endian = header.find("\nformat binary_big") != std::string_view::npos;
  return read_elements(BinaryValues({file.name, bytes.substr(end)}, is_big_endian),
                       read_header(text));
}

}  // namespace navbench::detail
