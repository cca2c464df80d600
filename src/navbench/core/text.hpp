// Small string helpers for parsers and messages.
#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace navbench {

std::string_view trimmed(std::string_view text);

/// White space in ASCII, whatever the locale.
inline bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }
std::string lowercase(std::string_view text);

/// Keeps empty parts, so there is always one more part than separators.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Writes control characters and bytes that are not UTF-8 as \xNN, so that a user's text cannot
/// steer a terminal or break a line.
std::string printable(std::string_view text);

/// A user's text for a message: printable, in single quotes, and cut short if it is long.
std::string quote(std::string_view text);

/// "a, b and c". There is at least one.
std::string listed(std::span<const std::string> names);

/// "unknown WHAT 'name'", followed by the nearest of `known` if one is near, else by all of them.
std::string unknown_name(std::string_view what, std::string_view name,
                         const std::vector<std::string>& known);

/// The whole of `text` as a finite number in range, whatever the locale.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || stop != text.data() + text.size()) return std::nullopt;
  if constexpr (std::is_floating_point_v<Number>) {
    if (!std::isfinite(value)) return std::nullopt;
  }
  return value;
}

}  // namespace navbench
