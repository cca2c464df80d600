#include "navbench/report/fitting.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

using Row = std::vector<std::string>;

constexpr std::size_t column_gap = 2;
constexpr std::size_t long_name = 20;

bool begins_character(char byte) { return (byte & 0xC0) != 0x80; }

std::size_t columns_of(std::string_view text) {
  return std::ranges::count_if(printable(text), begins_character);
}

/// Removes the first `count` characters, and returns them.
std::string take(std::string& text, std::size_t count) {
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    if (begins_character(text[end]) && count-- == 0) break;
  }
  std::string first = text.substr(0, end);
  text.erase(0, end);
  return first;
}

/// A flag stays with its value, so that it can be copied. A line that began with one would look
/// like an entry in a list of flags.
bool follows_on(std::string_view before, std::string_view word) {
  constexpr auto units =
      std::to_array<std::string_view>({"ns", "µs", "ms", "s", "B", "kB", "MB", "GB"});
  const bool is_value =
      before.starts_with("--") && before.find_last_of(".,;:)") != before.size() - 1;
  return is_value || word.starts_with("--") ||
         std::ranges::count(units, word.substr(0, word.find_first_of(".,;)"))) > 0;
}

/// With the gap that follows it.
std::vector<std::size_t> column_widths(const Table& table) {
  std::vector<std::size_t> widths(table.columns.size());
  for (std::size_t column = 0; column < widths.size(); ++column) {
    widths[column] = columns_of(table.columns[column].title) + column_gap;
    for (const Row& row : table.rows)
      widths[column] = std::max(widths[column], columns_of(row[column]) + column_gap);
  }
  return widths;
}

Table some_columns(const Table& table, std::size_t keys, std::size_t first, std::size_t last) {
  Table part = table;
  const auto keep = [&](auto& cells) {
    cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(last), cells.end());
    cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(keys),
                cells.begin() + static_cast<std::ptrdiff_t>(first));
  };
  keep(part.columns);
  std::ranges::for_each(part.rows, keep);
  return part;
}

/// The table as lines, with each name in the first column that is longer than `room` above its row.
Lines with_names_above(Table table, std::size_t room, std::size_t width) {
  std::vector<std::string> names(table.rows.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (columns_of(table.rows[i][0]) > room) std::swap(names[i], table.rows[i][0]);
  }
  const std::string text = to_text({table});
  const auto rows = split(text, '\n');
  Lines lines{std::string(rows[0])};
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::ranges::move(wrapped(names[i], width), std::back_inserter(lines));
    lines.emplace_back(rows[i + 1]);
  }
  return lines;
}

}  // namespace

Lines wrapped(std::string_view text, std::size_t width) {
  const std::string shown = printable(text);
  Lines words;
  std::string_view before;
  for (const std::string_view word : split(shown, ' ')) {
    if (follows_on(std::exchange(before, word), word) && !words.empty()) {
      words.back().append(" ").append(word);
    } else {
      words.emplace_back(word);
    }
  }
  Lines lines;
  std::string line;
  for (std::string& word : words) {
    if (!line.empty() && columns_of(line) + 1 + columns_of(word) > width)
      lines.push_back(std::exchange(line, ""));
    while (columns_of(word) > width) lines.push_back(take(word, width));
    line += (line.empty() ? "" : " ") + word;
  }
  if (!line.empty()) lines.push_back(line);
  return lines;
}

std::size_t width_of(const Table& table) {
  const auto widths = column_widths(table);
  return std::reduce(widths.begin(), widths.end()) - column_gap;
}

std::size_t width_with_names_above(const Table& table) {
  const std::size_t names = column_widths(table).front() - column_gap;
  return width_of(table) - names + std::min(names, long_name);
}

void add_fitted(Document& document, const Lines& lines, std::size_t width) {
  Lines fitted;
  for (const std::string& line : lines)
    std::ranges::move(width > 0 ? wrapped(line, width) : Lines{line}, std::back_inserter(fitted));
  document.emplace_back(std::move(fitted));
}

void add_fitted(Document& document, Table table, std::size_t width, std::size_t keys) {
  if (width == 0 || width_of(table) <= width || table.columns[0].title.empty()) {
    document.emplace_back(std::move(table));
    return;
  }
  const auto widths = column_widths(table);
  const std::size_t figures = width_of(table) - (widths[0] - column_gap);
  const std::size_t count = widths.size();
  const bool is_for_names = width_with_names_above(table) <= width;
  if (is_for_names || count <= keys + 1) {
    const std::size_t room = is_for_names ? width - figures : long_name;
    document.emplace_back(with_names_above(std::move(table), room, width));
    return;
  }
  const std::size_t middle = keys + (count - keys + 1) / 2;
  add_fitted(document, some_columns(table, keys, keys, middle), width, keys);
  add_fitted(document, some_columns(table, keys, middle, count), width, keys);
}

}  // namespace navbench::detail
