// Settings that take the place of those in a scenario file.
#pragma once

#include <string>
#include <vector>

#include "navbench/core/option.hpp"

namespace navbench::detail {
struct Setting;
}  // namespace navbench::detail

namespace navbench::detail::sim {

struct Override {
  /// With dots, as in "agents.guards.count". After a final +, a list of costs adds to the file's.
  std::string key;
  /// As TOML has it. What is not TOML is taken as text.
  std::string value;
};
using Overrides = std::vector<Override>;

/// What a flag or a keyword asks for, as a key of `table`.
Override override_of(std::string_view table, std::string_view name, ValueKind kind,
                     const OptionValue& value);

/// Throws InputError if `settings` has the key of `given` too.
void add_override(Override given, Overrides& settings);

/// Each mix of the values in settings of the form "key=value,value,...". The last runs fastest.
std::vector<Overrides> crossed_settings(const std::vector<std::string>& settings);

/// Puts the value into the parsed file, where errors will find it on `line`.
void put_override(const Override& change, std::size_t line, Setting& root);

}  // namespace navbench::detail::sim
