#include "hints.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "navbench/experiment/hints.hpp"
#include "navbench/report/comparison_report.hpp"
#include "navbench/report/fitting.hpp"

namespace navbench::cli {
namespace {

using Names = std::vector<std::string>;

/// Like the command line that they come from, these are one to a process.
std::string running_command;
std::map<std::string, Names, std::less<>> commands_by_flag;

/// These load a level with any flags, but then need a grid.
constexpr auto on_one_floor =
    std::to_array<std::string_view>({"convert", "heuristic", "replay", "sim", "towers"});

bool has_flag(std::string_view flag) {
  const auto found = commands_by_flag.find(flag);
  return found == commands_by_flag.end() || std::ranges::count(found->second, running_command) > 0;
}

bool can_follow(std::string_view clause, std::string_view flag) {
  if (!clause.starts_with("--floors all ")) return has_flag(flag);
  return has_flag(flag) && std::ranges::count(on_one_floor, running_command) == 0;
}

/// Drops each clause such as "; --sample N asks for more" whose flag is of no use here.
std::string without_useless_advice(std::string text) {
  // From the end, so that the flags which are left stay where they are.
  for (auto flags = detail::flags_in(text); !flags.empty(); flags.pop_back()) {
    const auto at = static_cast<std::size_t>(flags.back().data() - text.data());
    const std::string_view before = std::string_view(text).substr(0, at);
    std::string_view clause = std::string_view(text).substr(at);
    if (can_follow(clause, flags.back())) continue;
    clause = clause.substr(0, clause.find('\n'));
    clause = clause.substr(0, clause.find("; "));
    const std::size_t second = clause.find(", and --");
    if (second != std::string::npos && (before.ends_with("; ") || before.ends_with(": "))) {
      text.erase(at, clause.find("--", second));
    } else if (before.ends_with("; ")) {
      text.erase(at - 2, 2 + clause.size() - (clause.ends_with('.') ? 1 : 0));
    }
  }
  return text;
}

std::string in_own_terms(std::string_view text) {
  return without_useless_advice(running_command == "suite" ? detail::with_suite_keys(text, has_flag)
                                                           : std::string(text));
}

/// "--snap is for navbench run and compare", for each flag that the command lacks. A line that
/// names such a command needs no more.
std::string where_flags_belong(std::string_view text) {
  std::map<Names, Names> flags_by_commands;
  for (const std::string_view line : split(text, '\n')) {
    for (const std::string_view flag : detail::flags_in(line)) {
      if (has_flag(flag)) continue;
      const Names& commands = commands_by_flag.find(flag)->second;
      const auto is_named = [line](const std::string& command) {
        return std::ranges::any_of(std::array{"navbench ", "with "}, [&](const char* before) {
          return line.find(before + command) != std::string::npos;
        });
      };
      if (std::ranges::any_of(commands, is_named)) continue;
      Names& flags = flags_by_commands[commands];
      if (std::ranges::count(flags, flag) == 0) flags.emplace_back(flag);
    }
  }
  Names parts;
  parts.reserve(flags_by_commands.size());
  for (const auto& [commands, flags] : flags_by_commands) {
    parts.push_back(fmt::format("{} {} for navbench {}", listed(flags),
                                flags.size() > 1 ? "are" : "is", listed(commands)));
  }
  return fmt::format("{}", fmt::join(parts, "; "));
}

}  // namespace

void fit_hints_to(const Command& running, const std::vector<Command>& commands) {
  running_command = running.name;
  for (const Command& command : commands) {
    for (const Flag& flag : command.flags) commands_by_flag[flag.name].push_back(command.name);
  }
}

std::string followable(std::string_view message) {
  const std::string text = in_own_terms(message);
  const std::string elsewhere = where_flags_belong(text);
  return elsewhere.empty() ? text : fmt::format("{} ({})", text, elsewhere);
}

std::string followable_report(std::string_view text) {
  // Its table is about the flags of other commands.
  if (running_command == "list") return std::string(text);
  std::string report = in_own_terms(text);
  if (const std::string elsewhere = where_flags_belong(report); !elsewhere.empty()) {
    for (const std::string& line :
         detail::wrapped(elsewhere + ".", detail::ComparisonLayout::width))
      report += line + "\n";
  }
  return report;
}

}  // namespace navbench::cli
