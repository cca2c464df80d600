#include "navbench/support/toml_file.hpp"

// Some malformed files make toml++'s assertions false, and it goes on to report them as errors.
// With NDEBUG it would let the compiler assume that they hold.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>
#include <span>

#include "navbench/core/error.hpp"

namespace navbench::detail {
namespace {

constexpr std::string_view long_quote = R"(""")";

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

/// toml++ takes no carriage return alone for the end of a line.
std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

/// The length of the string or comment that `text` begins with, or else 1.
std::size_t token_length(std::string_view text) {
  if (text[0] == '#') return std::min(text.find('\n'), text.size());
  if (text[0] != '"' && text[0] != '\'') return 1;
  const bool is_long = text.starts_with(std::string(3, text[0]));
  const std::string_view mark = text.substr(0, is_long ? 3 : 1);
  std::size_t end = mark.size();
  while (end < text.size() && !text.substr(end).starts_with(mark)) {
    end += text[0] == '"' && text[end] == '\\' ? 2 : 1;
  }
  // A long string may end in quotes of its own.
  return std::min(is_long ? text.find_first_not_of(text[0], end) : end + 1, text.size());
}

/// Where a backslash joins two lines of a long string before a letter outside ASCII, moves the join
/// to the string's end, where it means the same. False if the string is not valid.
bool defer_joins(std::span<char> token) {
  const std::string_view text(token.data(), token.size());
  if (text.size() < 6 || !text.ends_with(long_quote)) return false;
  for (auto at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 2)) {
    const std::size_t next = text.find_first_not_of(" \t\n", at + 1);
    if (is_ascii(text[next])) continue;
    if (text.find('\n', at) > next) return false;
    std::rotate(&token[at], &token[next], &token[text.size() - long_quote.size()]);
  }
  return true;
}

/// toml++ overflows the stack on a key such as a.a.a.a..., and takes letters such as é to be
/// impossible wherever it looks for a space.
void make_safe(std::span<char> bytes) {
  const std::string_view text(bytes.data(), bytes.size());
  constexpr int max_parts = 16;
  int parts = 1;
  for (std::size_t at = 0; at < text.size(); at += token_length(text.substr(at))) {
    const auto refuse = [&](const std::string& cause) {
      throw InputError("", 1 + std::ranges::count(text.substr(0, at), '\n'), cause);
    };
    if (text[at] == '\n' || text[at] == ',' || text[at] == '=') parts = 1;
    if (text[at] == '.' && ++parts > max_parts)
      refuse(fmt::format("this is no setting: a key has at most {} parts", max_parts));
    const std::string_view rest = text.substr(at);
    if (rest.starts_with(long_quote) && !defer_joins(bytes.subspan(at, token_length(rest))))
      refuse("this is not valid TOML: the string has no end, or a stray backslash");
    if (is_ascii(text[at])) continue;
    refuse("this is not valid TOML: only ASCII may stand outside plain quotes, at " +
           quote(rest.substr(0, rest.find('\n'))));
  }
}

Setting convert(const toml::node& node, std::string_view key) {
  using Kind = Setting::Kind;
  Setting setting{std::string(key), node.source().begin.line, Kind::date};
  if (const auto* table = node.as_table()) {
    setting.kind = Kind::table;
    std::vector<std::pair<const toml::key*, const toml::node*>> fields;
    for (const auto& [name, value] : *table) fields.emplace_back(&name, &value);
    std::ranges::sort(fields, [](const auto& a, const auto& b) {
      return a.first->source().begin < b.first->source().begin;
    });
    for (const auto& [name, value] : fields) setting.items.push_back(convert(*value, name->str()));
  } else if (const auto* list = node.as_array()) {
    setting.kind = Kind::list;
    for (const toml::node& item : *list) setting.items.push_back(convert(item, key));
  } else if (const auto* text = node.as_string()) {
    setting.kind = Kind::text;
    setting.value = text->get();
  } else if (const auto* boolean = node.as_boolean()) {
    setting.kind = Kind::boolean;
    setting.value = fmt::to_string(boolean->get());
  } else if (node.is_number()) {
    setting.kind = Kind::number;
    setting.value = node.is_integer() ? fmt::to_string(node.as_integer()->get())
                                      : fmt::to_string(node.as_floating_point()->get());
  }
  return setting;
}

}  // namespace

void Setting::refuse(std::string_view wanted) const {
  const std::string found = kind == Kind::text    ? "the text " + quote(value)
                            : kind == Kind::date  ? "a date"
                            : kind == Kind::table ? "a table"
                            : kind == Kind::list  ? (items.empty() ? "an empty list" : "a list")
                                                  : value;
  throw InputError("", line, fmt::format("{} takes {}, not {}", printable(key), wanted, found));
}

std::span<const Setting> Setting::each() const {
  if (kind != Kind::list) return {this, 1};
  if (items.empty()) refuse("at least one value");
  return items;
}

const std::string& Setting::text() const {
  if (kind != Kind::text || value.empty() || value.find('\0') != std::string::npos) {
    refuse("some text in quotes");
  }
  return value;
}

bool Setting::boolean() const {
  if (kind != Kind::boolean) refuse("true or false");
  return value == "true";
}

Setting parse_toml(std::string_view text) {
  std::string plain = with_plain_line_ends(text);
  make_safe(plain);
  try {
    return convert(toml::parse(plain), "");
  } catch (const toml::parse_error& error) {
    const std::string cause = printable(error.description());
    const bool is_escape = cause.find("escape sequence") != std::string::npos;
    throw InputError("", error.source().begin.line,
                     fmt::format("this is not valid TOML: {}{}", cause,
                                 is_escape ? ": write / between folders" : ""));
  }
}

}  // namespace navbench::detail
