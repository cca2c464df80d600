// The rows and fields of a table of numbers, however it was saved.
#pragma once

#include <algorithm>
#include <charconv>
#include <span>

#include "navbench/core/text.hpp"

namespace navbench::detail {

/// A spreadsheet's TRUE or FALSE.
inline std::optional<bool> truth_in(std::string_view field) {
  if (field.size() != 4 && field.size() != 5) return std::nullopt;
  const std::string word = lowercase(field);
  return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}

/// Unlike `parse_number`, it takes inf and nan, which `--costs` can name.
inline std::optional<double> number_in(std::string_view field) {
  if (field.size() == 1 && field[0] >= '0' && field[0] <= '9') return field[0] - '0';
  if (field.starts_with('+')) field.remove_prefix(1);
  double number = 0;
  const auto [stop, error] = std::from_chars(field.data(), field.data() + field.size(), number);
  if (error != std::errc{}) return std::nullopt;
  if (stop == field.data() + field.size()) return number;
  // A decimal comma, unless it may part thousands, as in 1,500.
  const auto comma = static_cast<std::size_t>(stop - field.data());
  if (*stop != ',' || (field.size() == comma + 4 && number != 0)) return std::nullopt;
  return parse_number<double>(std::string(field).replace(comma, 1, "."));
}

inline bool is_value(std::string_view field) { return number_in(field) || truth_in(field); }

/// The rows of a table that hold something, split into fields. TextReader would drop the empty
/// cells that begin a row, and split at a decimal comma.
class TableRows {
 public:
  /// Outside a spreadsheet's formats, a row of bare digits has one for each cell.
  TableRows(std::string_view text, bool is_sheet) : rest_(text), is_sheet_(is_sheet) {}

  bool next() {
    while (next_or_comment()) {
      if (!is_comment()) return true;
    }
    return false;
  }

  bool next_or_comment() {
    while (!rest_.empty()) {
      const auto end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
      const std::string_view row(rest_.begin(), end);
      rest_.remove_prefix(row.size());
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
      ++line_;
      text_ = row.substr(0, row.find_last_not_of(",; \t") + 1);
      split_row(text_);
      if (fields_.empty()) continue;
      is_comment_ = is_comment(trimmed(row));
      has_begun_ |= !is_comment_;
      return true;
    }
    return false;
  }

  std::size_t line() const { return line_; }
  std::span<const std::string_view> fields() const { return fields_; }
  std::string_view text() const { return trimmed(text_); }
  bool is_comment() const { return is_comment_; }
  /// Whether it is digits with nothing between them.
  bool is_bare() const { return text().size() == fields_.size() && is_data(); }

  /// Whether it has values, and is no title such as "Level 1".
  bool is_data() const {
    if (is_value(fields_.front())) return true;
    const auto values = std::ranges::count_if(fields_, is_value);
    return mark_ == ' ' ? 2 * values > std::ssize(fields_) : values > 0;
  }

 private:
  /// A row may begin with a spreadsheet's #N/A, and must not be lost.
  bool is_comment(std::string_view text) const {
    if (text.starts_with("//") || text.starts_with("sep=")) return true;
    return text.starts_with('#') && (!is_data() || (!has_begun_ && text.starts_with("# ")));
  }

  static char separator_in(std::string_view row) {
    if (row.find(';') != std::string_view::npos) return ';';
    const bool has_commas = row.find(',') != std::string_view::npos;
    // A tab beside a comma only lines the columns up.
    if (row.find('\t') != std::string_view::npos &&
        (!has_commas || row.find(",\t") == std::string_view::npos))
      return '\t';
    return has_commas ? ',' : ' ';
  }

  void add(std::string_view field) {
    if (field.size() != 1 || field[0] <= ' ') field = trimmed(field);
    if (field.size() > 1 && field.front() == '"' && field.back() == '"')
      field = trimmed(field.substr(1, field.size() - 2));
    fields_.push_back(field);
  }

  void split_row(std::string_view row) {
    fields_.clear();
    if (!is_sheet_ && trimmed(row).find_first_not_of("0123456789") == std::string_view::npos) {
      for (const char& digit : trimmed(row)) fields_.emplace_back(&digit, 1);
      return;
    }
    mark_ = separator_in(row);
    // Columns may be lined up with any white space, where no spreadsheet wrote them.
    const bool is_loose = mark_ == ' ' || (mark_ == '\t' && !is_sheet_);
    for (std::size_t first = 0, at = 0; at <= row.size(); ++at) {
      if (at < row.size() && row[at] != mark_ && (!is_loose || row[at] != ' ')) continue;
      if (at > first || !is_loose) add(row.substr(first, at - first));
      first = at + 1;
    }
    while (!fields_.empty() && fields_.back().empty()) fields_.pop_back();
  }

  std::string_view rest_;
  bool is_sheet_;
  std::string_view text_;
  bool is_comment_ = false;
  bool has_begun_ = false;
  char mark_ = ' ';
  std::size_t line_ = 0;
  std::vector<std::string_view> fields_;
};

}  // namespace navbench::detail
