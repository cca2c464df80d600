// Options as the keys of a suite or a simulation. These throw InputError, with the line but with no
// file.
#pragma once

#include "navbench/core/error.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/support/toml_file.hpp"

namespace navbench::detail {

/// `range` bounds a whole number, and `example` shows how to write letters.
OptionValue read_value(const Setting& setting, ValueKind kind,
                       std::pair<std::uint64_t, std::uint64_t> range, std::string_view example);

template <class Target>
void read_setting(const Option<Target>& option, const Setting& setting, Target& target) {
  try {
    const std::string example = option.choices.empty() ? "" : option.choices.front();
    option.access.set(target,
                      read_value(setting, option.access.kind, option.whole_range(), example));
    if constexpr (std::is_same_v<Target, Rules> || std::is_same_v<Target, LevelOptions>)
      check_ranges(target);
  } catch (const InputError& error) {
    throw InputError("", setting.line, error.cause());
  }
}

/// The `level` table.
LevelOptions read_level_settings(const Setting& table);

}  // namespace navbench::detail
