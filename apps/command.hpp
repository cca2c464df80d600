// How a subcommand describes itself. A new one is one file, and one line each here and in main.cpp.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "navbench/core/error.hpp"
#include "navbench/core/geometry.hpp"
#include "navbench/core/text.hpp"

namespace navbench::cli {

enum class Exit : int { ok = 0, check_failed = 1, bad_input = 2, interrupted = 130 };

struct Flag {
  /// "--map", or "MAP" for a positional argument, of which the last may be repeatable.
  std::string name;
  /// What help calls its value, such as "FILE". Empty for a switch or a positional argument.
  std::string value;
  std::string help;
  bool required = false;
  bool repeatable = false;
  /// The words that a shell offers as its value. Those of a `value` such as "a|b" need no listing.
  std::vector<std::string> choices{};
  /// The heading under which help lists it. Empty for the command's own flags.
  std::string group{};
};

inline std::vector<Flag> joined(std::initializer_list<std::vector<Flag>> groups) {
  std::vector<Flag> flags;
  for (const auto& group : groups) flags.insert(flags.end(), group.begin(), group.end());
  return flags;
}

/// What the user typed for each flag, by the flag's name.
class Arguments {
 public:
  void set(const std::string& name, std::vector<std::string> values) {
    values_[name] = std::move(values);
  }

  bool has(const std::string& name) const { return values_.contains(name); }

  std::vector<std::string> all(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>{};
  }

  std::optional<std::string> text(const std::string& name) const {
    return has(name) ? std::optional(values_.at(name).back()) : std::nullopt;
  }

  /// Throws InputError if the flag was given anything but a number in range.
  template <class Number>
  std::optional<Number> number(const std::string& name, Number least = 0,
                               Number most = std::numeric_limits<Number>::max()) const {
    const auto typed = text(name);
    if (!typed) return std::nullopt;
    const auto value = parse_number<Number>(trimmed(*typed));
    if (value && *value >= least && *value <= most) return value;
    const bool open_ended = most == std::numeric_limits<Number>::max();
    throw InputError(fmt::format("{} takes a {} from {} {}, not {}", name,
                                 std::is_integral_v<Number> ? "whole number" : "number", least,
                                 open_ended ? "up" : fmt::format("to {}", most), quote(*typed)));
  }

  /// "N" for every side, or "WxH" or "WxHxD". Throws InputError.
  std::optional<Extent> size(const std::string& name, int dimensions) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Flag> flags{};
  /// Ends the help: examples, and lists of names.
  std::string footer{};
  /// Reports bad input by throwing InputError.
  std::function<Exit(const Arguments&)> run{};
};

Command run_command();
Command compare_command();
Command replay_command();
Command heuristic_command();
Command list_command();
Command info_command();
Command check_command();
Command gen_command();
Command convert_command();
Command render_command();
Command towers_command();
Command suite_command();
Command merge_command();
Command gate_command();
Command report_command();
Command figure_command();
Command sim_command();
Command advise_command();
Command explore_command();
/// `others` are the commands that it completes, besides itself.
Command completion_command(std::vector<Command> others);

}  // namespace navbench::cli
