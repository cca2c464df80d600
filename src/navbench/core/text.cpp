#include "navbench/core/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace navbench {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

/// How far `typed` is from `known`, where an abbreviation is nearer than any slip. "A*" is astar,
/// and "Theta*" is theta.
std::size_t half_slips(std::string_view typed, std::string_view known) {
  std::size_t least = SIZE_MAX;
  for (const char* star : {"star", ""}) {
    const std::string spelled = lowercase(fmt::format("{}", fmt::join(split(typed, '*'), star)));
    const bool is_abbreviation = spelled.size() >= 4 && known.starts_with(spelled);
    least = std::min({least, 2 * edit_distance(spelled, known), is_abbreviation ? 1 : least});
  }
  return least;
}

/// Spells out the characters that look like a space or like nothing, and come with pasted text.
std::string with_blanks_shown(std::string text) {
  constexpr std::array<std::array<std::string_view, 2>, 4> blanks{
      {{"\u00a0", "<no-break space>"},
       {"\u200b", "<zero-width space>"},
       {"\u202f", "<narrow no-break space>"},
       {"\ufeff", "<byte-order mark>"}}};
  for (const auto& [blank, name] : blanks) {
    for (std::size_t at = 0; (at = text.find(blank, at)) != std::string::npos;)
      text.replace(at, blank.size(), name);
  }
  return text;
}

/// The bytes in the character that `text` starts with, or 0 for a control code or broken UTF-8.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return lead >= ' ' && lead <= '~' ? 1 : 0;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3F);
  }
  // Below these lie the C1 control codes and the over-long forms.
  const char32_t least = length == 2 ? 0xA0 : length == 3 ? 0x800 : 0x10000;
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code >= least && code <= 0x10FFFF && !surrogate ? length : 0;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n\v\f";
  const auto first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    shown += length > 0 ? std::string(text.substr(0, length))
                        : fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  return fmt::format("'{}{}'", with_blanks_shown(printable(text.substr(0, longest))),
                     text.size() > longest ? "..." : "");
}

std::string listed(std::span<const std::string> names) {
  if (names.size() == 1) return names.front();
  return fmt::format("{} and {}", fmt::join(names.first(names.size() - 1), ", "), names.back());
}

std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string>& known) {
  std::string unknown = fmt::format("unknown {} {}", what, quote(name));
  if (known.empty()) return unknown;
  // Every flag has its dashes, which would make any two look alike.
  const auto letters = [](std::string_view word) {
    return word.size() - std::min(word.find_first_not_of('-'), word.size());
  };
  const auto distance_to = [name](const std::string& candidate) {
    return half_slips(name, candidate);
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance_to);
  if (distance_to(nearest) <= (std::max(letters(name), letters(nearest)) + 1) / 2 * 2) {
    return fmt::format("{}: did you mean '{}'?", unknown, nearest);
  }
  return fmt::format("{}: choose from {}", unknown, fmt::join(known, ", "));
}

}  // namespace navbench
