#include "navbench/formats/numbers/number_grid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <climits>
#include <unordered_map>

#include "navbench/core/legend.hpp"
#include "navbench/core/text.hpp"
#include "navbench/support/byte_reader.hpp"
#include "navbench/support/file_names.hpp"

namespace navbench::detail {
namespace {

constexpr auto npos = std::string_view::npos;

int as_side(std::uint64_t count) {
  return static_cast<int>(std::min<std::uint64_t>(count, INT_MAX));
}

/// What each number of one file means.
class Meanings {
 public:
  /// A narrow float is named by the fewest digits that give it, so that 0.1 is what was typed.
  Meanings(const InputFile& file, const LoadOptions& options, bool are_truths,
           int precision_bits = 0)
      : file_(file.name),
        options_(options),
        lettering_(options.terrain, file.name),
        are_truths_(are_truths),
        precision_bits_(precision_bits) {}

  char letter_of(double number, std::size_t line = 0) {
    const bool is_small = number >= 0 && number < 256 && number == static_cast<int>(number);
    char& known = is_small ? small_.at(static_cast<std::size_t>(number))
                           : others_[std::bit_cast<std::uint64_t>(number)];
    if (known == 0) known = first_letter_of(number, line);
    return known;
  }

  /// After the last number. `advice` ends the refusal of numbers that have no meaning.
  Legend legend(std::string_view advice = "") const {
    if (!unknown_.empty()) refuse_unknown(advice);
    if (!assumed_.empty() && !are_truths_ && !options_.level.invert) {
      warn(
          fmt::format("taking {}; --invert or --costs changes that", fmt::join(assumed_, " and ")));
    } else if (assumed_.empty() && options_.level.invert) {
      warn("--invert changes nothing, as --costs names every number");
    }
    return lettering_.legend("number", options_.warn);
  }

  void warn(const std::string& cause, std::size_t line = 0) const {
    if (options_.warn) options_.warn(InputError(file_, line, cause).what());
  }

  /// Tiled's export has -1 for no tile, and keeps a tile's flips in the top bits.
  bool may_be_from_tiled() const {
    constexpr double lowest_flip = 1 << 29;
    return std::ranges::any_of(unknown_, [](const std::string& name) {
      const auto number = parse_number<int>(name);
      return number && (*number == -1 || std::abs(static_cast<double>(*number)) >= lowest_flip);
    });
  }

 private:
  /// About as many as a grid has letters for.
  static constexpr std::size_t most_listed = 64;

  std::string name(double number) const {
    if (std::isnan(number)) return "nan";
    if (precision_bits_ == 0 || !std::isfinite(number) || number == std::floor(number))
      return name_of(number);
    const double rounding = std::ldexp(1.0, std::ilogb(number) - precision_bits_);
    for (int digits = 1;; ++digits) {
      const double typed = parse_number<double>(fmt::format("{:.{}g}", number, digits)).value_or(0);
      if (std::abs(typed - number) < rounding) return name_of(typed);
    }
  }

  char first_letter_of(double number, std::size_t line) {
    const std::string named = name(number);
    if (const auto letter = lettering_.letter_of(named)) return *letter;
    if (number == 0 || number == 1) {
      const bool is_free = ((number == 1) == are_truths_) != options_.level.invert;
      assumed_.insert(fmt::format("{} for {}", named, is_free ? "free" : "blocked"));
      return is_free ? Terrain::open_letter : Terrain::wall_letter;
    }
    if (unknown_.empty()) first_unknown_line_ = line;
    unknown_.insert(named);
    if (unknown_.size() <= most_listed) return Terrain::wall_letter;
    throw InputError(
        file_, first_unknown_line_,
        fmt::format("over {} different numbers have no meaning: round them to a few that --costs "
                    "can name, or give them as a cost_array in Python",
                    most_listed));
  }

  [[noreturn]] void refuse_unknown(std::string_view advice) const {
    std::vector<std::string> names(unknown_.begin(), unknown_.end());
    std::ranges::sort(names, {}, [](const auto& each) { return std::pair(each.size(), each); });
    const bool is_one = names.size() == 1;
    throw InputError(
        file_, first_unknown_line_,
        fmt::format("the number{} {} {} no meaning: give --costs \"{}=COST\", where {} COST is "
                    "'blocked' or a factor such as 1{}",
                    is_one ? "" : "s", listed(names), is_one ? "has" : "have",
                    fmt::join(names, "=COST,"), is_one ? "the" : "each", advice));
  }

  std::string file_;
  const LoadOptions& options_;
  Lettering lettering_;
  bool are_truths_;
  int precision_bits_;
  /// 0 until a cell has the number.
  std::array<char, 256> small_{};
  std::unordered_map<std::uint64_t, char> others_;
  std::set<std::string> assumed_;
  std::set<std::string> unknown_;
  std::size_t first_unknown_line_ = 0;
};

/// A spreadsheet's TRUE or FALSE.
std::optional<bool> truth_in(std::string_view field) {
  if (field.size() != 4 && field.size() != 5) return std::nullopt;
  const std::string word = lowercase(field);
  return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}

/// Unlike `parse_number`, it takes inf and nan, which `--costs` can name.
std::optional<double> number_in(std::string_view field) {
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

bool is_value(std::string_view field) { return number_in(field) || truth_in(field); }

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
  return line.find_first_of(" \t") == npos || std::ranges::none_of(line, is_alphabetic);
}

/// The rows of a table that hold something, split into fields. TextReader would drop the empty
/// cells that begin a row, and split at a decimal comma.
class Rows {
 public:
  /// Outside a spreadsheet's formats, a row of bare digits has one for each cell.
  Rows(std::string_view text, bool is_sheet) : rest_(text), is_sheet_(is_sheet) {}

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
    if (row.find(';') != npos) return ';';
    const bool has_commas = row.find(',') != npos;
    // A tab beside a comma only lines the columns up.
    if (row.find('\t') != npos && (!has_commas || row.find(",\t") == npos)) return '\t';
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
    if (!is_sheet_ && trimmed(row).find_first_not_of("0123456789") == npos) {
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
    Meanings meanings(file_, options_, are_truths);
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
  void leave_out(const Rows& row) const {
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
    Rows above(file_.bytes, is_sheet(file_));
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
  Rows rows_;
  /// How many fields of a row are no cells.
  std::size_t labels_ = 0;
  /// That of the heading which numbers the columns, or 0.
  std::size_t numbered_line_ = 0;
  std::set<std::string_view> seen_labels_;
  /// These two are of the first row of numbers.
  std::size_t fields_ = 0;
  bool is_bare_ = false;
};

// The format is described at https://numpy.org/doc/stable/reference/generated/numpy.lib.format.html
constexpr std::string_view npy_mark = "\x93NUMPY";

struct ArrayHeader {
  /// 'b', 'i', 'u' or 'f'.
  char kind = 0;
  std::size_t bytes = 0;
  bool is_big_endian = false;
  bool is_by_columns = false;
  int dimensions = 0;
  Extent size{};
};

/// What follows a key of the header, which is a Python dict.
std::string_view after_key(const ByteReader& reader, std::string_view header,
                           std::string_view key) {
  const auto colon = header.find(':', header.find(key));
  if (colon == npos) reader.fail(fmt::format("the array's header has no '{}'", key));
  return trimmed(header.substr(colon + 1));
}

void read_type(const ByteReader& reader, std::string_view text, ArrayHeader& header) {
  constexpr std::array<std::string_view, 12> known{"b1", "i1", "i2", "i4", "i8", "u1",
                                                   "u2", "u4", "u8", "f2", "f4", "f8"};
  const bool is_plain = text.starts_with('\'') || text.starts_with('"');
  const std::string_view type = is_plain ? text.substr(1, text.find(text[0], 1) - 1) : "";
  if (type.size() != 3 || std::ranges::count(known, type.substr(1)) == 0) {
    reader.fail(fmt::format(
        "the array holds {}, and not bools, integers or floats of up to 64 bits: save it with one "
        "of those types",
        is_plain ? "the type " + quote(type) : "records"));
  }
  header.kind = type[1];
  header.bytes = type[2] - '0';
  header.is_big_endian = type[0] == '>';
}

void read_shape(const ByteReader& reader, std::string_view text, ArrayHeader& header) {
  const std::string_view shape = text.substr(0, text.find(')') + 1);
  if (!shape.starts_with('(')) reader.fail("the array's shape is not a tuple");
  std::vector<int> sides;
  for (std::string_view part : split(shape.substr(1, shape.size() - 2), ',')) {
    if (part = trimmed(part); part.empty()) continue;
    // Python 2 wrote 5L.
    const auto side = parse_number<std::uint64_t>(part.substr(0, part.find('L')));
    if (!side) reader.fail(fmt::format("the array's shape {} is not whole numbers", quote(shape)));
    sides.push_back(as_side(*side));
  }
  if (sides.size() != 2 && sides.size() != 3) {
    reader.fail(fmt::format("the array's shape is {}, and a map is [y, x], or [z, y, x] for voxels",
                            quote(shape)));
  }
  std::ranges::reverse(sides);
  header.dimensions = static_cast<int>(sides.size());
  header.size = {sides[0], sides[1], sides.size() == 3 ? sides[2] : 1};
}

ArrayHeader read_array_header(ByteReader& reader) {
  reader.bytes(npy_mark.size());
  const int version = reader.uint8();
  reader.uint8();
  if (version < 1 || version > 3)
    reader.fail(fmt::format("this is version {} of .npy, and navbench reads 1 to 3", version));
  std::uint32_t length = version == 1 ? reader.uint8() : reader.uint32();
  if (version == 1) length += reader.uint8() << 8;
  const std::string_view text = reader.bytes(length);
  ArrayHeader header;
  read_type(reader, after_key(reader, text, "descr"), header);
  read_shape(reader, after_key(reader, text, "shape"), header);
  header.is_by_columns = after_key(reader, text, "fortran_order").starts_with("True");
  return header;
}

double half_float(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return (bits >> 15) != 0 ? -size : size;
}

double element_at(const char* bytes, const ArrayHeader& header) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < header.bytes; ++i)
    bits = bits << 8 |
           static_cast<std::uint8_t>(bytes[header.is_big_endian ? i : header.bytes - 1 - i]);
  if (header.kind == 'b') return bits != 0 ? 1 : 0;
  if (header.kind == 'u') return static_cast<double>(bits);
  if (const auto spare = 64 - 8 * header.bytes; header.kind == 'i')
    return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
  if (header.bytes == 2) return half_float(bits);
  return header.bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                           : std::bit_cast<double>(bits);
}

/// From letters in which x runs slowest. A band of columns at a time stays in the cache.
std::string by_rows(std::string_view letters, Extent size) {
  constexpr std::size_t band = 64;
  const std::size_t width = size.width;
  const std::size_t height = size.height;
  const std::size_t depth = size.depth;
  std::string rows(letters.size(), '\0');
  for (std::size_t left = 0; left < width; left += band) {
    for (std::size_t yz = 0; yz < height * depth; ++yz) {
      char* row = &rows[(yz % depth * height + yz / depth) * width];
      for (std::size_t x = left; x < std::min(left + band, width); ++x)
        row[x] = letters[x * height * depth + yz];
    }
  }
  return rows;
}

/// Voxels have no letters, so each name comes to stand for free or blocked ones.
World as_voxels(std::string_view letters, Extent size, Legend legend, const Terrain& given) {
  const Terrain terrain = given.bound_to(legend);
  for (auto& [name, letter] : legend) {
    if (name != "." && terrain.factor(letter) != 1) {
      throw InputError(fmt::format(
          "a voxel is free or blocked, so {} cannot have a factor: use cost_array in Python",
          name));
    }
    letter = terrain.is_free(letter) ? Terrain::open_letter : Terrain::wall_letter;
  }
  VoxelsBuilder builder(size);
  const auto is_free = [&terrain](char letter) { return terrain.is_free(letter); };
  for (int z = 0; z < size.depth; ++z) {
    for (int y = 0; y < size.height; ++y, letters.remove_prefix(size.width)) {
      const std::string_view row = letters.substr(0, size.width);
      for (auto first = row.begin(); first != row.end();) {
        first = std::find_if_not(first, row.end(), is_free);
        const auto end = std::find_if(first, row.end(), is_free);
        builder.fill({{as_side(first - row.begin()), y, z}, {as_side(end - row.begin()) - 1, y, z}},
                     /*blocked=*/true);
        first = end;
      }
    }
  }
  return World(std::move(builder).build()).with_legend(std::move(legend));
}

World read_array(const InputFile& file, const LoadOptions& options) {
  ByteReader reader(file.name, file.bytes);
  const ArrayHeader header = read_array_header(reader);
  const Extent size = header.size;
  check_map_size(size, header.dimensions, options.limits);
  const char* element = reader.bytes(size.cells() * header.bytes).data();
  const int narrow_bits = header.bytes == 2 ? 11 : 24;
  Meanings meanings(file, options, header.kind == 'b',
                    header.kind == 'f' && header.bytes < 8 ? narrow_bits : 0);
  std::string letters(size.cells(), '\0');
  for (char& letter : letters) {
    letter = meanings.letter_of(element_at(element, header));
    element += header.bytes;
  }
  Legend legend = meanings.legend();
  if (!reader.at_padding()) meanings.warn("ignoring what follows the first array");
  if (header.is_by_columns) letters = by_rows(letters, size);
  if (header.dimensions == 3) return as_voxels(letters, size, std::move(legend), options.terrain);
  return World(Grid(size.width, size.height, letters)).with_legend(std::move(legend));
}

}  // namespace

bool is_number_table(const InputFile& text) {
  if (is_sheet(text)) return true;
  // A title or the names of the columns may come first.
  const int tries = extension_of(unpacked_name(text.name)) == ".txt" ? 4 : 1;
  Rows rows(text.bytes, /*is_sheet=*/false);
  for (int row = 0; row < tries && rows.next(); ++row) {
    if (std::ranges::all_of(rows.fields(), is_value)) return true;
  }
  return false;
}

bool is_npy(const InputFile& file) { return file.bytes.starts_with(npy_mark); }

World read_number_table(const InputFile& text, const LoadOptions& options) {
  return TableReader(text, options).read();
}

World read_npy(const InputFile& file, const LoadOptions& options) {
  try {
    return read_array(file, options);
  } catch (const InputError& error) {
    throw InputError(file.name, error.cause());
  }
}

}  // namespace navbench::detail
