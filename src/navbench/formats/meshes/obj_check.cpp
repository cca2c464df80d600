// Checks an OBJ file, and leaves only its vertices and faces.
#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "navbench/core/text.hpp"
#include "navbench/formats/meshes/mesh_checks.hpp"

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

}  // namespace

CheckedMesh checked_obj(InputFile file, const WarningHandler& warn) {
  file = as_text(std::move(file));
  const std::size_t last_mark = file.bytes.find_last_not_of(" \t\r\n");
  const bool ends_its_line = file.bytes.find_first_of("\r\n", last_mark) != std::string::npos;
  ObjEnding ending;
  CheckedMesh clean{{file.name, ""}};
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
      clean.add_vertex("v", text, std::span(fields).subspan(1));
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
  clean.file.bytes += faces;
  return clean;
}

}  // namespace navbench::detail
