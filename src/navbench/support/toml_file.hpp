// A TOML file as a plain tree whose values know their lines. Only this file's source sees toml++.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "navbench/core/text.hpp"

namespace navbench::detail {

/// Whatever throws here throws an InputError with the line, but with no file.
struct Setting {
  enum class Kind : std::uint8_t { text, number, boolean, date, list, table };

  /// An item of a list has the list's key.
  std::string key{};
  std::size_t line = 0;
  Kind kind = Kind::table;
  /// Text as it is; a number or a boolean written out.
  std::string value{};
  /// Those of a list or a table, in the file's order.
  std::vector<Setting> items{};

  /// Throws "KEY takes `wanted`, not VALUE".
  [[noreturn]] void refuse(std::string_view wanted) const;

  /// The items of a list, which must have some. Any other value is its own only item.
  std::span<const Setting> each() const;

  const std::string& text() const;
  bool boolean() const;

  template <class Number>
  Number number(Number least = 0) const {
    const auto parsed = kind == Kind::number ? parse_number<Number>(value) : std::nullopt;
    if (parsed && *parsed >= least) return *parsed;
    refuse(fmt::format("a {} from {} up", std::is_integral_v<Number> ? "whole number" : "number",
                       least));
  }
};

/// The top table.
Setting parse_toml(std::string_view text);

}  // namespace navbench::detail
