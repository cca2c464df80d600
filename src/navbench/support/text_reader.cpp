#include "navbench/support/text_reader.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <climits>
#include <new>

#include "navbench/core/text.hpp"
#include "navbench/support/decode.hpp"

namespace navbench::detail {
namespace {

bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }
bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::string from_utf16(InputFile& file) {
  std::string text(file.bytes.size() / 2 * 3, '\0');
  char* in = file.bytes.data();
  char* out = text.data();
  std::size_t in_left = file.bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    if (errno == ENOMEM) throw std::bad_alloc();
    throw InputError(file.name, "the C library could not load its reader of UTF-16: use UTF-8");
  }
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left > 0) throw InputError(file.name, "the UTF-16 text is cut off or corrupt");
  text.resize(text.size() - out_left);
  return text;
}

/// Files that are sent in place of text, by how they begin.
void reject_other_formats(const InputFile& file) {
  constexpr const char* repack = "unpack it, or pack it as .zip, .gz or .tar.gz";
  constexpr std::array<std::array<const char*, 3>, 6> formats{
      {{"7z\xBC\xAF", "a 7-Zip archive", repack},
       {"Rar!\x1A", "a RAR archive", repack},
       {"\xFD"
        "7zXZ",
        "packed with xz", repack},
       {"BZh9", "packed with bzip2", repack},
       {"\x28\xB5\x2F\xFD", "packed with zstd", repack},
       {"{\\rtf", "rich text (RTF)", "save it as plain text"}}};
  for (const auto& [start, name, remedy] : formats) {
    if (file.bytes.starts_with(start))
      throw InputError(file.name, fmt::format("this is {}: {}", name, remedy));
  }
}

void decode(InputFile& file) {
  constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
  std::string& text = file.bytes;
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) text = from_utf16(file);
  // A tool that takes the mark for text, and adds its own, leaves two.
  for (int mark = 0; mark < 2 && text.starts_with(utf8_mark); ++mark)
    text.erase(0, utf8_mark.size());
  // DOS programs end a file with Ctrl-Z.
  if (text.ends_with('\x1A')) text.pop_back();
  if (text.find('\0') != std::string::npos) {
    throw NotText(file.name,
                  "this is not a format that navbench reads: it is binary, or text that is "
                  "neither UTF-8 nor UTF-16 with a byte-order mark");
  }
}

/// What a failed download or clone leaves in place of the file.
void reject_stand_ins(const std::string& name, std::string_view text) {
  const std::string start = lowercase(text.substr(0, 64));
  constexpr std::array page_tags{"html", "head", "body", "meta", "script", "title"};
  if (start.starts_with("<!doctype html") ||
      std::ranges::count(page_tags, lowercase(xml_root(text))) > 0) {
    throw InputError(name,
                     "this is a web page (HTML), not the data: download the raw file instead");
  }
  if (start.starts_with("version https://git-lfs")) {
    throw InputError(name,
                     "this is a Git LFS pointer, not the data: fetch that with `git lfs pull`");
  }
}

/// An empty row of a sheet whose every field is in quotes.
bool is_quoted_gap(std::string_view line) {
  return line.starts_with("\"\"") && line.find_first_not_of("\",;\t") == std::string_view::npos &&
         line.find_first_not_of('"') != std::string_view::npos;
}

/// A row with fields in quotes, as spreadsheets save them. Within those, no mark separates.
void split_quoted_row(std::string_view row, std::vector<std::string_view>& fields) {
  const auto closing_quote = [&row] {
    std::size_t at = row.starts_with('"') ? row.find('"', 1) : std::string_view::npos;
    while (at < row.size() && row.substr(at).starts_with("\"\"")) at = row.find('"', at + 2);
    return at;
  };
  fields.clear();
  for (std::string_view marks = TextReader::separators; !row.empty();) {
    const std::size_t closing = closing_quote();
    const bool is_closed = closing != std::string_view::npos;
    const std::size_t end = std::min(row.find_first_of(marks, is_closed ? closing : 0), row.size());
    const bool is_quoted = is_closed && trimmed(row.substr(0, end)).size() == closing + 1;
    const std::string_view field = is_quoted ? row.substr(1, closing - 1) : row.substr(0, end);
    fields.push_back(trimmed(field).empty() ? field.substr(0, 0) : trimmed(field));
    if (fields.size() == 1 && end < row.size())
      marks = is_space(row[end]) ? " \t" : row.substr(end, 1);
    row.remove_prefix(std::min(row.find_first_not_of(" \t", end + 1), row.size()));
  }
  while (fields.size() > 1 && fields.back().empty()) fields.pop_back();
  // "version 1" is one cell of a sheet, and two fields.
  if (fields.size() == 1 && !fields.front().empty()) split_fields(fields.front(), fields);
}

/// A bucket, a coordinate or a keyword begins a row, so the mark after it tells the separator. A
/// comma further on may be a part of a name, or a decimal comma.
void split_row(std::string_view line, std::vector<std::string_view>& fields) {
  const std::string_view row = line.substr(0, line.find_last_not_of(TextReader::separators) + 1);
  if (row.find('"') != std::string_view::npos) return split_quoted_row(row, fields);
  const auto mark = std::ranges::find_if(
      row, [](char letter) { return is_space(letter) || letter == ',' || letter == ';'; });
  if (mark == row.begin() || mark == row.end() || is_space(*mark)) {
    return split_fields(row.empty() ? line : row, fields);
  }
  fields = split(row, *mark);
  for (std::string_view& field : fields) {
    // An empty field keeps its place in the line.
    field = trimmed(field).empty() ? field.substr(0, 0) : trimmed(field);
  }
}

}  // namespace

void split_fields(std::string_view line, std::vector<std::string_view>& fields) {
  fields.clear();
  for (auto end = line.begin();;) {
    const auto begin = std::find_if_not(end, line.end(), is_space);
    if (begin == line.end()) return;
    end = std::find_if(begin, line.end(), is_space);
    fields.emplace_back(begin, end);
  }
}

std::string_view xml_root(std::string_view text) {
  // A declaration, comments and a document type may come first.
  for (text = trimmed(text); text.starts_with("<?") || text.starts_with("<!");) {
    const std::string_view closing = text.starts_with("<!--") ? "-->" : ">";
    const auto end = text.find(closing);
    if (end == std::string_view::npos) return {};
    text = trimmed(text.substr(end + closing.size()));
  }
  if (text.size() < 2 || text[0] != '<' || std::isalpha(static_cast<unsigned char>(text[1])) == 0)
    return {};
  return text.substr(1, text.find_first_of(" \t\r\n/>") - 1);
}

InputFile as_text_or_xml(InputFile file) {
  reject_other_formats(file);
  decode(file);
  const std::string_view text = trimmed(file.bytes);
  if (text.empty()) throw InputError(file.name, "the file is empty");
  reject_stand_ins(file.name, text);
  return file;
}

InputFile as_text(InputFile file) {
  file = as_text_or_xml(std::move(file));
  if (trimmed(file.bytes).starts_with("<?xml"))
    throw InputError(file.name, "this is XML, and not the plain text that is read here");
  return file;
}

TextReader::TextReader(InputFile file, WarningHandler warn)
    : file_(as_text(std::move(file))), warn_(std::move(warn)) {
  rewind();
}

void TextReader::rewind() {
  rest_ = file_.bytes;
  lines_read_ = 0;
  next();
}

void TextReader::next() {
  line_ = {};
  while (line_.empty() && !rest_.empty()) {
    const std::string_view whole(rest_.begin(), std::ranges::find_if(rest_, is_line_end));
    rest_.remove_prefix(whole.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
    ++lines_read_;
    line_ = is_quoted_gap(trimmed(whole)) ? "" : trimmed(whole);
    if (line_.empty()) continue;
    line_number_ = lines_read_;
    indent_ = static_cast<std::size_t>(line_.data() - whole.data());
  }
  split_row(line_, fields_);
}

void TextReader::skip_comments() {
  while (line_.starts_with('#') || line_.starts_with("//") || at_empty_row()) next();
}

/// Generous, so that a damaged row is reported and not passed over as text.
bool TextReader::looks_like_number_row() const {
  const auto is_number = [](std::string_view field) {
    const auto first = field.find_first_not_of("-+\"");
    return first <= 1 && is_digit(field[first]);
  };
  return is_number(line_) || 2 * std::ranges::count_if(fields_, is_number) > std::ssize(fields_);
}

bool TextReader::at_number_row() {
  while (line_.starts_with('#') || at_empty_row()) next();
  if (!at_end() && looks_like_number_row()) return true;
  skip_trailing_text([this] { return looks_like_number_row(); });
  return false;
}

std::string TextReader::keyword() const { return at_end() ? "" : lowercase(fields_.front()); }

std::string_view TextReader::fields_from(std::size_t first) const {
  if (first >= fields_.size()) return {};
  return {std::to_address(fields_[first].begin()), std::to_address(fields_.back().end())};
}

int TextReader::integer(std::size_t field, std::string_view what) const {
  if (const auto value = parse_number<int>(fields_.at(field))) return *value;
  // NumPy and pandas write whole numbers with a point.
  const auto number = parse_number<double>(fields_[field]);
  const bool is_whole = number && *number == std::floor(*number);
  if (is_whole && std::abs(*number) <= INT_MAX) return static_cast<int>(*number);
  fail(fmt::format("{} is {}, which is {}", what, quote(fields_[field]),
                   is_whole ? "too large" : "not a whole number"));
}

double TextReader::real(std::size_t field, std::string_view what) const {
  if (const auto value = parse_number<double>(fields_.at(field))) return *value;
  fail(fmt::format("{} is {}, which is not a number such as 12.5", what, quote(fields_[field])));
}

void TextReader::fail(std::size_t line, const std::string& cause) const {
  throw InputError(file_.name, line, cause);
}

void TextReader::fail_stray_text(std::size_t line, std::string_view text) const {
  fail(line, fmt::format("{} is not a row of data, yet line {} after it looks like one",
                         quote(text), line_number_));
}

void TextReader::warn(std::size_t line, const std::string& cause) const {
  if (warn_) warn_(InputError(file_.name, line, cause).what());
}

}  // namespace navbench::detail
