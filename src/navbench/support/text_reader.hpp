// The one way into a text file. It takes UTF-8, UTF-16 with a byte-order mark, any line ends and
// blank lines anywhere, and tables as spreadsheets save them. It puts file and line into every
// message.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "navbench/core/error.hpp"
#include "navbench/core/load_options.hpp"
#include "navbench/support/input_file.hpp"

namespace navbench::detail {

/// Replaces `fields` with the parts of `line` between white space.
void split_fields(std::string_view line, std::vector<std::string_view>& fields);

/// `file` as UTF-8 with no byte-order mark. Throws InputError if it is empty or binary, or is a web
/// page or a Git LFS pointer.
InputFile as_text(InputFile file);

/// Stands on one line that is not blank, or at the end. Views stay valid as long as the reader.
class TextReader {
 public:
  /// What may follow the last field of a line.
  static constexpr std::string_view separators = ",; \t";

  /// Throws InputError as `as_text` does.
  TextReader(InputFile file, WarningHandler warn);
  TextReader(const TextReader&) = delete;
  TextReader& operator=(const TextReader&) = delete;

  bool at_end() const { return line_.empty(); }
  void next();
  /// Moves past lines that begin with # or //, and empty rows.
  void skip_comments();
  /// True for a line of nothing but commas and semicolons, which is how a spreadsheet saves a gap.
  bool at_empty_row() const {
    return !at_end() && line_.find_first_not_of(separators) == std::string_view::npos;
  }
  /// Goes back to the first line.
  void rewind();

  /// True if this line, after any comments, is a row of a table of numbers. Where the table has
  /// ended, the rest of the file is passed over as by `skip_trailing_text`.
  bool at_number_row();

  /// Passes over the rest of the file, with one warning if there is any. A line of it for which
  /// `looks_like_row` holds is an error, because data would be lost.
  template <class Test>
  void skip_trailing_text(Test looks_like_row) {
    if (at_end()) return;
    const std::size_t first = line_number_;
    const std::string_view first_line = line_;
    for (; !at_end(); next()) {
      if (looks_like_row()) fail_stray_text(first, first_line);
    }
    warn(first, "ignoring the text from here to the end of the file");
  }

  /// Without the white space around it.
  std::string_view line() const { return line_; }
  /// Counts from 1. At the end, it is that of the last line.
  std::size_t line_number() const { return line_number_; }
  /// The column, from 1, of the byte at `index` in `line()`.
  std::size_t column(std::size_t index) const { return indent_ + index + 1; }
  /// The parts between white space, or between commas or semicolons if one of those ends the first.
  /// Separators at the end of the line add none. There is at least one, except at the end.
  const std::vector<std::string_view>& fields() const { return fields_; }
  /// The fields from this one on, with what lies between them. Empty if there are none.
  std::string_view fields_from(std::size_t first) const;
  /// The first field in lower case, or nothing at the end.
  std::string keyword() const;

  /// A field as a number. `what` names it in the error. A whole number may be written 3.0.
  int integer(std::size_t field, std::string_view what) const;
  double real(std::size_t field, std::string_view what) const;

  const std::string& name() const { return file_.name; }
  std::size_t size() const { return file_.bytes.size(); }
  /// Whether a line end follows the last text. A file without one may have been cut off.
  bool ends_its_line() const {
    return file_.bytes.find_first_of("\r\n", file_.bytes.find_last_not_of(" \t\r\n")) !=
           std::string::npos;
  }

  [[noreturn]] void fail(const std::string& cause) const { fail(line_number_, cause); }
  [[noreturn]] void fail(std::size_t line, const std::string& cause) const;
  [[noreturn]] void fail_file(const std::string& cause) const { fail(0, cause); }
  void warn(std::size_t line, const std::string& cause) const;

  /// Runs `check`, and blames `line` for an InputError from it.
  template <class Check>
  void blame(std::size_t line, Check check) const {
    try {
      check();
    } catch (const InputError& error) {
      fail(line, error.cause());
    }
  }

 private:
  [[noreturn]] void fail_stray_text(std::size_t line, std::string_view text) const;
  bool looks_like_number_row() const;

  InputFile file_;
  WarningHandler warn_;
  std::string_view rest_;
  std::string_view line_;
  std::size_t lines_read_ = 0;
  std::size_t line_number_ = 0;
  std::size_t indent_ = 0;
  std::vector<std::string_view> fields_;
};

}  // namespace navbench::detail
