#include "help.hpp"

#include <algorithm>
#include <utility>

#include "navbench/report/fitting.hpp"

namespace navbench::cli {
namespace {

constexpr std::size_t width = 100;

/// `text` begins at column `indent`, and on the next line if `term` reaches that far.
std::string entry(const std::string& term, std::string_view text, std::size_t indent) {
  std::string start = "  " + term;
  std::string lines;
  if (start.size() + 2 > indent) lines = std::exchange(start, "") + "\n";
  for (const std::string& line : detail::wrapped(text, width - indent))
    lines += fmt::format("{:<{}}{}\n", std::exchange(start, ""), indent, line);
  return lines;
}

bool is_positional(const Flag& flag) { return !flag.name.starts_with('-'); }

std::string usage_of(const Command& command, const std::vector<Flag>& flags) {
  std::string usage = "Usage: navbench " + command.name;
  const bool has_map = flags.size() > command.flags.size();
  for (const Flag& flag : flags) {
    if (is_positional(flag)) {
      usage += fmt::format(fmt::runtime(flag.required ? " {}{}" : " [{}{}]"), flag.name,
                           flag.repeatable ? "..." : "");
    } else if (flag.required && !(has_map && flag.name == "--map")) {
      usage += fmt::format(" {} {}", flag.name, flag.value);
    }
  }
  return usage + " [OPTIONS]";
}

/// Prose is wrapped. An indented line is an example or a row of a list, and stays whole.
std::string paragraph(std::string_view text) {
  std::string lines;
  for (const std::string_view line : split(text, '\n')) {
    if (line.empty() || line.starts_with(' ')) {
      lines += fmt::format("{}\n", line);
      continue;
    }
    for (const std::string& part : detail::wrapped(line, width)) lines += part + "\n";
  }
  return lines;
}

}  // namespace

std::vector<Flag> flags_with_map(const Command& command) {
  std::vector<Flag> flags = command.flags;
  const auto map = std::ranges::find(flags, "--map", &Flag::name);
  if (map == flags.end() || std::ranges::any_of(flags, is_positional)) return flags;
  const Flag positional{"MAP", "", std::exchange(map->help, "The same as MAP"), map->required};
  flags.insert(map, positional);
  return flags;
}

std::string help_of(const std::vector<Command>& commands) {
  constexpr std::size_t indent = 14;
  std::string help =
      "Benchmarks for game pathfinding, with every answer checked.\n\n"
      "Usage: navbench SUBCOMMAND [OPTIONS]\n\nOptions:\n" +
      entry("-h, --help", "Print this help", indent) +
      entry("--version", "Print the version", indent) + "\nSubcommands:\n";
  for (const Command& command : commands) help += entry(command.name, command.summary, indent);
  return help + "\nTry: navbench compare maze.map\nEach command has its own --help.\n";
}

std::string help_of(const Command& command) {
  constexpr std::size_t indent = 24;
  const std::vector<Flag> flags = flags_with_map(command);
  std::vector<std::string> groups{""};
  for (const Flag& flag : flags) {
    if (std::ranges::count(groups, flag.group) == 0) groups.push_back(flag.group);
  }
  std::string help = paragraph(command.summary + "\n\n" + usage_of(command, flags));
  for (const std::string& group : groups) {
    help += fmt::format("\n{}:\n", group.empty() ? "Options" : group);
    for (const Flag& flag : flags) {
      if (flag.group != group) continue;
      help += entry(flag.name + (flag.value.empty() ? "" : " ") + flag.value, flag.help, indent);
    }
    if (group.empty()) help += entry("-h, --help", "Print this help", indent);
  }
  return command.footer.empty() ? help : help + "\n" + paragraph(command.footer);
}

}  // namespace navbench::cli
