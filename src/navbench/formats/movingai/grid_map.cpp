#include "navbench/formats/movingai/grid_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>

#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

void read_side(const TextReader& text, std::optional<int>& side) {
  if (text.fields().size() != 2) {
    text.fail(fmt::format("expected '{} N', not {}", text.keyword(), quote(text.line())));
  }
  if (side) text.fail(fmt::format("the {} is given twice", text.keyword()));
  side = text.integer(1, "the " + text.keyword());
}

void check_type(const TextReader& text) {
  const auto type = text.fields_from(1);
  if (lowercase(type) == "octile") return;
  text.fail(fmt::format("the map's type is {}, and navbench reads only 'octile'", quote(type)));
}

Extent read_header(TextReader& text, const Limits& limits) {
  std::optional<int> width;
  std::optional<int> height;
  std::size_t size_line = 0;
  for (; text.keyword() != "map"; text.next(), text.skip_comments()) {
    if (text.at_end()) text.fail("the file ends before the line 'map'");
    if (!has_grid_header(text)) {
      text.fail("expected 'type', 'height', 'width' or 'map', not " + quote(text.line()));
    }
    if (text.keyword() == "type") {
      check_type(text);
    } else {
      read_side(text, text.keyword() == "width" ? width : height);
      size_line = text.line_number();
    }
  }
  if (!width || !height) text.fail(fmt::format("the header has no {}", width ? "height" : "width"));
  text.blame(size_line, [&] { check_map_size({*width, *height}, 2, limits); });
  text.next();
  return {*width, *height};
}

/// Separators past the width are left off, unless they are letters that have a meaning.
std::string_view row_of(const TextReader& text, int width, const Terrain& terrain) {
  std::string_view row = text.line();
  while (std::ssize(row) > width && !terrain.has_meaning(row.back()) &&
         TextReader::separators.find(row.back()) != std::string_view::npos) {
    row.remove_suffix(1);
  }
  return row;
}

void check_letters(const TextReader& text, std::string_view row, const Terrain& terrain) {
  const auto unknown = std::ranges::find_if(row, [&](char c) { return !terrain.has_meaning(c); });
  if (unknown == row.end()) return;
  const auto index = static_cast<std::size_t>(unknown - row.begin());
  const std::string letter = quote(row.substr(index, 1));
  if (*unknown <= ' ' || *unknown > '~' || *unknown == ',') {
    text.fail(
        fmt::format("{} in column {} cannot be a terrain letter: a row has one ASCII letter "
                    "a cell, with nothing between them",
                    letter, text.column(index)));
  }
  // The hint may be pasted into a shell, where these keep their powers inside double quotes.
  const char mark = std::string_view("\"$`\\!").find(*unknown) == std::string::npos ? '"' : '\'';
  text.fail(
      fmt::format("the letter {0} in column {1} has no meaning: give it one with --costs "
                  "{3}{2}=1{3} or --costs {3}{2}=blocked{3}",
                  letter, text.column(index), *unknown, mark));
}

bool looks_like_row(std::string_view line, int width, const Terrain& terrain) {
  const auto known = std::ranges::count_if(line, [&](char c) { return terrain.has_meaning(c); });
  return known == std::ssize(line) || (std::ssize(line) == width && 2 * known > width);
}

void skip_empty_rows(TextReader& text, const Terrain& terrain) {
  while (text.at_empty_row() && !terrain.has_meaning(text.line().front())) text.next();
}

Grid read_letters(TextReader& text, Extent size, const Terrain& terrain) {
  std::string letters;
  letters.reserve(std::min<std::uint64_t>(size.cells(), text.size()));
  for (int y = 0; y < size.height; ++y, text.next()) {
    skip_empty_rows(text, terrain);
    if (text.at_end()) {
      text.fail(fmt::format("the map ends after {} of its {} rows", y, size.height));
    }
    const std::string_view row = row_of(text, size.width, terrain);
    check_letters(text, row, terrain);
    if (const auto length = std::ssize(row); length != size.width) {
      text.fail(
          fmt::format("this row has {} letters, but the width is {}{}", length, size.width,
                      y == 0 && length == size.height ? ": are height and width swapped?" : ""));
    }
    letters += row;
  }
  skip_empty_rows(text, terrain);
  return {size.width, size.height, letters};
}

Grid read_rows(TextReader& text, Extent size, const Terrain& terrain) {
  Grid grid = read_letters(text, size, terrain);
  const auto at_row = [&] {
    return !text.at_end() && looks_like_row(row_of(text, size.width, terrain), size.width, terrain);
  };
  if (at_row()) text.fail(fmt::format("the map has more rows than its height of {}", size.height));
  text.skip_trailing_text(at_row);
  return grid;
}

/// The size of a map with no header. Leaves the reader on the first line.
Extent measure_bare_rows(TextReader& text, const Limits& limits) {
  if (text.line().find_first_of(" \t") != std::string_view::npos) {
    text.fail("this is not a map: expected 'type octile', 'voxel X Y Z' or a row of letters, not " +
              quote(text.line()));
  }
  const auto side = [](std::size_t count) {
    return static_cast<int>(std::min<std::size_t>(count, std::numeric_limits<int>::max()));
  };
  const std::size_t width = text.line().size();
  std::size_t height = 0;
  for (; !text.at_end(); text.next()) ++height;
  text.rewind();
  text.blame(0, [&] { check_map_size({side(width), side(height)}, 2, limits); });
  return {side(width), side(height)};
}

}  // namespace

bool has_grid_header(const TextReader& text) {
  const std::string word = text.keyword();
  return word == "type" || word == "height" || word == "width" || word == "map";
}

Grid read_grid_map(TextReader& text, const Terrain& terrain, const Limits& limits) {
  const Extent size =
      has_grid_header(text) ? read_header(text, limits) : measure_bare_rows(text, limits);
  return read_rows(text, size, terrain);
}

Grid read_inner_grid(TextReader& text, const Terrain& terrain, const Limits& limits) {
  return read_letters(text, read_header(text, limits), terrain);
}

std::string format_grid_map(const Grid& grid) {
  auto text = fmt::format("type octile\nheight {}\nwidth {}\nmap\n", grid.height(), grid.width());
  for (int y = 0; y < grid.height(); ++y) text.append(grid.row(y)).push_back('\n');
  return text;
}

}  // namespace navbench::detail
