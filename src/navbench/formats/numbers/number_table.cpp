// Reads a table of numbers, and tells its rows from the headings and notes round it.
#include <cctype>

#include "navbench/formats/numbers/meanings.hpp"
#include "navbench/formats/numbers/number_grid.hpp"
#include "navbench/formats/numbers/table_rows.hpp"
#include "navbench/support/file_names.hpp"

namespace navbench::detail {
namespace {

/// Whether the fields are 0, 1, 2 and so on, as pandas labels columns.
bool counts_up(std::span<const std::string_view> fields) {
  double next = 0;
  return std::ranges::all_of(fields, [&](auto field) { return number_in(field) == next++; });
}

/// Whether fields that are not all numbers may still be cells, and no prose or names of columns.
bool may_be_cells(std::span<const std::string_view> fields, const Terrain& terrain) {
  const std::set<std::string_view> different(fields.begin(), fields.end());
  if (different.size() == 1 && fields.size() > 1) return true;
  if (fields.front().empty() && counts_up(fields.subspan(1))) return false;
  // A spreadsheet's errors, such as #N/A, begin as a wall does.
  const auto is_known = [&](std::string_view field) {
    return field.starts_with('#') || (field.size() == 1 && terrain.has_meaning(field[0]));
  };
  const auto is_cell = [&](auto field) {
    return field.size() <= 1 || is_value(field) || is_known(field);
  };
  return std::ranges::all_of(fields, is_cell) &&
         (different.size() < fields.size() || std::ranges::any_of(fields, is_value) ||
          std::ranges::all_of(fields, is_known));
}

/// The same for a line among rows of bare digits.
bool may_be_letters(std::string_view line) {
  const auto is_alphabetic = [](unsigned char c) { return std::isalpha(c) != 0; };
  return line.find_first_of(" \t") == std::string_view::npos ||
         std::ranges::none_of(line, is_alphabetic);
}

bool is_sheet(const InputFile& file) {
  const std::string extension = extension_of(unpacked_name(file.name));
  return extension == ".csv" || extension == ".tsv";
}

class TableReader {
 public:
  TableReader(const InputFile& file, const LoadOptions& options)
      : file_(file), options_(options), rows_(file.bytes, is_sheet(file)) {}

  World read() {
    skip_headings();
    const std::size_t first_line = rows_.line();
    const std::size_t width = cells().size();
    const bool may_be_labels = width > 2 && counts_up(cells());
    const bool are_truths = truth_in(cells().back()).has_value();
    NumberMeanings meanings(file_, options_, are_truths);
    std::string letters;
    std::size_t height = 0;
    for (bool is_row = true; is_row; is_row = next_row() && !skips_the_rest(width)) {
      if (cells().size() != width) {
        fail(fmt::format("this row has {} cells, but that on line {} has {}", cells().size(),
                         first_line, width));
      }
      check_size(width, ++height);
      check_label();
      for (const std::string_view& field : cells())
        letters += meanings.letter_of(value_of(field, are_truths), rows_.line());
    }
    if (are_truths && !options_.level.invert)
      warn(0, "taking true for free; --invert changes that");
    std::string advice;
    if (may_be_labels) advice += ". If the first row only numbers the columns, remove it";
    if (meanings.may_be_from_tiled())
      advice += ". If Tiled exported this, its .tmx or .tmj file loads as it is";
    const Legend legend = meanings.legend(advice);
    return World(Grid(as_side(width), as_side(height), letters)).with_legend(legend);
  }

 private:
  std::span<const std::string_view> cells() const { return rows_.fields().subspan(labels_); }

  /// Refuses to take a row of the map for a comment, a heading or a note.
  void leave_out(const TableRows& row) const {
    if (is_bare_ ? row.text().size() != fields_ || !may_be_letters(row.text())
                 : row.fields().size() != fields_ || !may_be_cells(row.fields(), options_.terrain))
      return;
    throw InputError(
        file_.name, row.line(),
        fmt::format("{} is as wide as the rows of numbers, but is not one: remove it if it is no "
                    "part of the map, or else write it in numbers{}",
                    quote(row.text()),
                    is_bare_ ? ". A map of digits and letters loads if --costs gives each digit, "
                               "and each unknown letter, a factor or 'blocked'"
                             : ""));
  }

  /// Labels of rows differ. Otherwise the numbers above them were a row with an empty cell.
  void check_label() {
    if (numbered_line_ == 0 || labels_ == 0 || seen_labels_.insert(rows_.fields().front()).second)
      return;
    throw InputError(file_.name, numbered_line_,
                     "cell 1 of the row is empty, and the first column repeats a value, so it "
                     "holds no labels: fill the cell, or save the table without labels");
  }

  bool next_row() {
    while (rows_.next_or_comment()) {
      if (!rows_.is_comment()) return true;
      leave_out(rows_);
    }
    return false;
  }

  /// Titles and names of columns. Under names that begin with an empty cell, the rows have names.
  void skip_headings() {
    std::size_t last = 0;
    bool has_corner = false;
    for (;; last = rows_.line()) {
      if (!rows_.next()) {
        throw InputError(file_.name,
                         "this is not a map: a grid of numbers has rows such as 0,0,1, and no row "
                         "here has a number");
      }
      const bool is_cornered = cells().front().empty() && !cells()[1].empty();
      if (rows_.is_data() && (has_corner || !is_cornered || !counts_up(cells().subspan(1)))) break;
      has_corner = is_cornered;
      numbered_line_ = rows_.is_data() ? rows_.line() : 0;
    }
    labels_ = has_corner && cells().size() > 1 && !cells().front().empty() ? 1 : 0;
    fields_ = rows_.fields().size();
    is_bare_ = rows_.is_bare();
    TableRows above(file_.bytes, is_sheet(file_));
    while (above.next_or_comment() && above.line() < rows_.line()) leave_out(above);
    if (last == 0) return;
    warn(last, labels_ > 0 ? "taking this row and the first column for labels"
                           : "taking the text up to here for a heading");
  }

  /// Text after the table, which must not look like a row.
  bool skips_the_rest(std::size_t width) {
    if (cells().size() == width || rows_.is_data()) return false;
    const std::size_t first = rows_.line();
    leave_out(rows_);
    while (next_row()) {
      if (!rows_.is_data()) {
        leave_out(rows_);
        continue;
      }
      throw InputError(
          file_.name, first,
          fmt::format("this is not a row of numbers, yet line {} after it looks like one",
                      rows_.line()));
    }
    warn(first, "ignoring the text from here to the end of the file");
    return true;
  }

  double value_of(const std::string_view& field, bool are_truths) const {
    if (are_truths) {
      if (const auto truth = truth_in(field)) return *truth ? 1 : 0;
    } else if (const auto number = number_in(field)) {
      return *number;
    }
    fail(fmt::format("this is not a grid of numbers: cell {} of the row is {}, and not {}",
                     &field - rows_.fields().data() + 1, field.empty() ? "empty" : quote(field),
                     are_truths ? "true or false" : "a number such as 0 or 12.5"));
  }

  void check_size(std::size_t width, std::size_t height) const {
    try {
      check_map_size({as_side(width), as_side(height)}, 2, options_.limits);
    } catch (const InputError& error) {
      fail(error.cause());
    }
  }

  void warn(std::size_t line, const std::string& cause) const {
    if (options_.warn) options_.warn(InputError(file_.name, line, cause).what());
  }
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(file_.name, rows_.line(), cause);
  }

  const InputFile& file_;
  const LoadOptions& options_;
  TableRows rows_;
  /// How many fields of a row are no cells.
  std::size_t labels_ = 0;
  /// That of the heading which numbers the columns, or 0.
  std::size_t numbered_line_ = 0;
  std::set<std::string_view> seen_labels_;
  /// These two are of the first row of numbers.
  std::size_t fields_ = 0;
  bool is_bare_ = false;
};

}  // namespace

bool is_number_table(const InputFile& text) {
  if (is_sheet(text)) return true;
  // A title or the names of the columns may come first.
  const int tries = extension_of(unpacked_name(text.name)) == ".txt" ? 4 : 1;
  TableRows rows(text.bytes, /*is_sheet=*/false);
  for (int row = 0; row < tries && rows.next(); ++row) {
    if (std::ranges::all_of(rows.fields(), is_value)) return true;
  }
  return false;
}

World read_number_table(const InputFile& text, const LoadOptions& options) {
  return TableReader(text, options).read();
}

}  // namespace navbench::detail
