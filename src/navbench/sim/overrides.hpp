// Settings that take the place of those in a scenario file.
#pragma once

#include <string>
#include <vector>

namespace navbench::detail {
struct Setting;
}  // namespace navbench::detail

namespace navbench::detail::sim {

struct Override {
  /// With dots, as in "agents.guards.count".
  std::string key;
  /// As TOML has it. What is not TOML is taken as text.
  std::string value;
};
using Overrides = std::vector<Override>;

/// Each mix of the values in settings of the form "key=value,value,...". The last runs fastest.
std::vector<Overrides> crossed_settings(const std::vector<std::string>& settings);

/// Puts the value into the parsed file, where errors will find it on `line`.
void put_override(const Override& change, std::size_t line, Setting& root);

}  // namespace navbench::detail::sim
