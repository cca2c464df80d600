// Reads the vertices and faces of an OBJ file. The libraries' readers drop a damaged vertex in
// silence, or take it for 0, and name no line.
#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "navbench/core/text.hpp"
#include "navbench/formats/meshes/readers.hpp"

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

}  // namespace

Polygons read_obj(InputFile file, const WarningHandler& warn) {
  Polygons polygons;
  std::int64_t last_used = 0;
  std::size_t line_of_last_used = 0;
  bool ends_in_numbers = false;
  TextReader text(std::move(file), warn);
  for (; !text.at_end(); text.next()) {
    const std::string keyword = text.keyword();
    ends_in_numbers = keyword == "v" || keyword == "f" || keyword == "l" || keyword == "p";
    if (!ends_in_numbers) continue;
    const auto fields = obj_statement(text);
    if (fields.size() < 4 && (keyword == "v" || keyword == "f")) {
      text.fail(keyword == "v" ? "a vertex needs 3 coordinates: is the file cut off?"
                               : "a face needs 3 corners: is the file cut off?");
    }
    if (keyword == "v") {
      polygons.vertices.push_back(read_vertex(text, std::span(fields).subspan(1)));
      continue;
    }
    for (const std::string_view field : std::span(fields).subspan(1)) {
      std::int64_t vertex = parse_number<int>(field.substr(0, field.find('/'))).value_or(0);
      if (vertex < 0) vertex += std::ssize(polygons.vertices) + 1;
      if (vertex < 1) text.fail(quote(field) + " is not the number of a vertex");
      if (vertex > last_used) line_of_last_used = text.line_number();
      last_used = std::max(last_used, vertex);
      if (keyword == "f") polygons.corners.push_back(vertex - 1);
    }
    if (keyword == "f") polygons.sizes.push_back(fields.size() - 1);
  }
  const auto vertices = std::ssize(polygons.vertices);
  if (polygons.sizes.empty()) text.fail_file("the mesh has no faces: is the file cut off?");
  if (last_used > vertices) {
    text.fail(line_of_last_used,
              fmt::format("there is no vertex {}, but only {}", last_used, vertices));
  }
  // The format has no end mark, and a whole file may lack its last line end.
  if (last_used < vertices && !text.ends_its_line()) {
    text.fail(
        "the file is cut off: it ends within a line and no face uses its last vertex. If it is "
        "whole, end that line");
  }
  if (last_used < vertices) text.warn(0, "no face uses the last vertex: is the file cut off?");
  if (ends_in_numbers && !text.ends_its_line())
    text.warn(text.line_number(), "the last line has no end: is the file cut off?");
  return polygons;
}

}  // namespace navbench::detail
