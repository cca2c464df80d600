// Reading the tables of a simulation's file. Errors have the line, but no file yet.
#pragma once

#include <algorithm>

#include "navbench/core/error.hpp"
#include "navbench/support/toml_file.hpp"

namespace navbench::detail::sim {

inline constexpr int most_in_group = 10'000;
inline constexpr double huge = 1e6;
inline constexpr double tiny = 1e-3;

/// Override i stands on the line `first_override_line + i`, which no file reaches.
inline constexpr std::size_t first_override_line = SIZE_MAX / 2;

[[noreturn]] inline void fault(const Setting& setting, const std::string& cause) {
  throw InputError("", setting.line, cause);
}

/// Gives an error from elsewhere the line of the setting that led to it.
template <class Step>
auto blame(const Setting& setting, Step step) {
  try {
    return step();
  } catch (const InputError& error) {
    if (error.file().empty() && error.line() > 0) throw;
    fault(setting, error.what());
  }
}

/// One table. The keys that are asked for are the ones that it may have.
class Keys {
 public:
  explicit Keys(const Setting& table) : table_(&table) {
    if (table.kind != Setting::Kind::table) table.refuse("a table");
  }

  const Setting* find(const std::string& key) {
    known_.push_back(key);
    const auto found = std::ranges::find(table_->items, key, &Setting::key);
    return found == table_->items.end() ? nullptr : &*found;
  }

  /// Null if the key is not given.
  template <class Number>
  const Setting* number(const std::string& key, Number& value,
                        std::type_identity_t<Number> least = 0,
                        std::type_identity_t<Number> most = static_cast<Number>(huge)) {
    const Setting* setting = find(key);
    if (setting == nullptr) return nullptr;
    const auto parsed = setting->kind == Setting::Kind::number
                            ? parse_number<Number>(setting->value)
                            : std::nullopt;
    if (!parsed || *parsed < least || *parsed > most) {
      setting->refuse(fmt::format("a {} from {} to {}",
                                  std::is_integral_v<Number> ? "whole number" : "number", least,
                                  most));
    }
    value = *parsed;
    return setting;
  }

  void boolean(const std::string& key, bool& value) {
    if (const Setting* setting = find(key)) value = setting->boolean();
  }

  void refuse_others(std::string_view what = "key") const {
    for (const Setting& setting : table_->items) {
      if (std::ranges::count(known_, setting.key) > 0) continue;
      fault(setting, unknown_name(what, setting.key, known_));
    }
  }

 private:
  const Setting* table_;
  std::vector<std::string> known_;
};

/// The setting of this key, or else its table: where an error about the key belongs.
inline const Setting& place_of(const Setting& table, std::string_view key) {
  const auto found = std::ranges::find(table.items, key, &Setting::key);
  return found != table.items.end() ? *found : table;
}

}  // namespace navbench::detail::sim
