#include "command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "console.hpp"
#include "navbench/results/context.hpp"

namespace navbench::cli {
namespace {

void declare(CLI::App& app, const Command& command) {
  CLI::App* parser = app.add_subcommand(command.name, command.summary);
  parser->footer(command.footer);
  for (const Flag& flag : command.flags) {
    if (flag.value.empty() && flag.name.starts_with('-')) {
      parser->add_flag(flag.name)->description(flag.help)->disable_flag_override();
      continue;
    }
    CLI::Option* option = parser->add_option(flag.name)->description(flag.help);
    option->type_name(flag.value)->required(flag.required);
    if (!flag.value.empty()) option->take_all();
    // A shell may have made several names of one glob.
    if (flag.value == "FILE" && flag.repeatable) option->allow_extra_args();
    if (flag.value.empty() && flag.repeatable) option->expected(-1)->allow_extra_args()->take_all();
  }
}

Arguments arguments_of(const CLI::App& parser, const Command& command) {
  Arguments arguments;
  for (const Flag& flag : command.flags) {
    const CLI::Option* option = parser.get_option(flag.name);
    if (option->count() > 1 && !flag.repeatable) throw InputError(flag.name + " is given twice");
    if (option->count() > 0) arguments.set(flag.name, option->results());
  }
  return arguments;
}

/// Throws for the first word that the parser had no place for.
void refuse_extras(const CLI::App& app, const std::vector<Command>& commands) {
  if (const auto extras = app.remaining(); !extras.empty()) {
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const Command& command : commands) names.push_back(command.name);
    if (!extras[0].starts_with('-')) throw InputError(unknown_name("command", extras[0], names));
    throw InputError(fmt::format("{} must come after a command: see navbench --help",  //
                                 quote(extras[0])));
  }
  for (const Command& command : commands) {
    const auto extras = app.get_subcommand(command.name)->remaining();
    if (extras.empty()) continue;
    if (!extras[0].starts_with('-')) {
      throw InputError(fmt::format("unexpected argument {}: see navbench {} --help",
                                   quote(extras[0]), command.name));
    }
    std::vector<std::string> names{"--help"};
    for (const Flag& flag : command.flags) {
      if (flag.name.starts_with('-')) names.push_back(flag.name);
    }
    throw InputError(unknown_name("flag", split(extras[0], '=').front(), names));
  }
}

}  // namespace

Exit dispatch(const std::vector<Command>& commands, int argc, const char* const* argv) {
  CLI::App app("Benchmarks for game pathfinding, with every answer checked.", "navbench");
  app.allow_extras()->require_subcommand(0, 1);
  app.set_version_flag("--version", fmt::format("navbench {}", detail::version()));
  app.footer("Try: navbench compare --map maze.map\nEach command has its own --help.");
  for (const Command& command : commands) declare(app, command);

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    print(fmt::format("{}\n", version.what()));
    return Exit::ok;
  } catch (const CLI::Success&) {
    print(app.help());
    return Exit::ok;
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string_view said = error.what();
    if (said.ends_with("missing"))
      throw InputError(fmt::format("{} needs a value", split(said, ':').front()));
    if (said.ends_with("override"))
      throw InputError(fmt::format("--{} takes no value", split(said, ' ').front()));
    throw InputError(printable(said));
  } catch (const CLI::ParseError& error) {
    // A mistyped flag is the likely cause of a missing one.
    refuse_extras(app, commands);
    throw InputError(printable(error.what()));
  }
  refuse_extras(app, commands);

  for (const Command& command : commands) {
    const CLI::App* parser = app.get_subcommand(command.name);
    if (parser->parsed()) return command.run(arguments_of(*parser, command));
  }
  throw InputError("name a command\n\n" + std::string(trimmed(app.help())));
}

}  // namespace navbench::cli
