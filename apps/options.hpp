// The library's tables of options as flags.
#pragma once

#include "command.hpp"
#include "navbench/core/option.hpp"

namespace navbench {
struct LevelOptions;
struct Rules;
namespace detail {
struct QueryRequest;
struct RunOptions;
}  // namespace detail
}  // namespace navbench

namespace navbench::cli {

/// The heading in help for the options of a table.
template <class Target>
inline constexpr const char* group_of = "";
template <>
inline constexpr const char* group_of<detail::QueryRequest> = "Queries";
template <>
inline constexpr const char* group_of<Rules> = "Rules of movement";
template <>
inline constexpr const char* group_of<LevelOptions> = "Loading a level, an image or a tile map";
template <>
inline constexpr const char* group_of<detail::RunOptions> = "Running and timing";

inline std::vector<Flag> in_group(const std::string& group, std::vector<Flag> flags) {
  for (Flag& flag : flags) flag.group = group;
  return flags;
}

/// Reads "1,2.5". `wanted` begins the message of the InputError.
std::vector<double> numbers_in(const std::string& typed, std::string_view wanted);

/// The flag must have been given. `range` bounds a whole number. Throws InputError.
detail::OptionValue read_value(const Arguments& arguments, const Flag& flag, detail::ValueKind kind,
                               std::pair<std::uint64_t, std::uint64_t> range);

template <class Target>
Flag flag_of(const detail::Option<Target>& option) {
  using detail::ValueKind;
  const ValueKind kind = option.access.kind;
  return {.name = option.flag(),
          .value = option.value,
          .help = option.help,
          .repeatable = kind == ValueKind::obstacles || kind == ValueKind::words ||
                        option.has(detail::is_swept),
          .choices = kind == ValueKind::word ? option.choices : std::vector<std::string>(),
          .group = option.has(detail::any_world) ? "Limits" : group_of<Target>};
}

template <class Target>
std::vector<Flag> flags_of(const detail::OptionTable<Target>& table, unsigned traits = 0) {
  std::vector<Flag> flags;
  for (const auto& option : table) {
    if (option.has(detail::in_commands | traits)) flags.push_back(flag_of(option));
  }
  return flags;
}

inline std::vector<Flag> without(std::vector<Flag> flags, std::string_view name) {
  std::erase_if(flags, [name](const Flag& flag) { return flag.name == name; });
  return flags;
}

/// The defaults, but for the flags that were given. A flag that is swept is left to the caller.
template <class Target>
Target read_options(const detail::OptionTable<Target>& table, const Arguments& arguments) {
  Target target{};
  for (const auto& option : table) {
    const Flag flag = flag_of(option);
    if (!option.has(detail::in_commands) || option.has(detail::is_swept) ||
        !arguments.has(flag.name))
      continue;
    const bool is_toggle = option.access.kind == detail::ValueKind::toggle;
    option.access.set(
        target, is_toggle ? detail::OptionValue(!option.is_on_by_default())
                          : read_value(arguments, flag, option.access.kind, option.whole_range()));
  }
  return target;
}

}  // namespace navbench::cli
