#include "command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "console.hpp"
#include "help.hpp"
#include "hints.hpp"
#include "navbench/results/context.hpp"

namespace navbench::cli {
namespace {

bool is_map(const Flag& flag) { return flag.name == "--map" || flag.name == "MAP"; }

bool takes_bare_map(const Command& command) {
  return flags_with_map(command).size() > command.flags.size();
}

void declare(CLI::App& app, const Command& command) {
  CLI::App* parser = app.add_subcommand(command.name, command.summary);
  for (const Flag& flag : flags_with_map(command)) {
    if (flag.value.empty() && flag.name.starts_with('-')) {
      parser->add_flag(flag.name)->disable_flag_override();
      continue;
    }
    CLI::Option* option = parser->add_option(flag.name);
    option->required(flag.required && !(takes_bare_map(command) && is_map(flag)));
    if (!flag.value.empty()) option->take_all();
    // A shell may have made several names of one glob.
    if (flag.value == "FILE" && flag.repeatable) option->allow_extra_args();
    if (flag.value.empty() && flag.repeatable) option->expected(-1)->allow_extra_args()->take_all();
  }
}

/// Gives a command its map as --map, however it was typed.
void settle_map(const CLI::App& parser, const Command& command, Arguments& arguments) {
  if (const auto& bare = parser.get_option("MAP")->results(); !bare.empty()) {
    if (const auto flagged = arguments.text("--map")) {
      throw InputError(
          fmt::format("unexpected argument {}: the map is already given, as --map {}. Name one map",
                      quote(bare.front()), quote(*flagged)));
    }
    arguments.set("--map", bare);
  }
  if (arguments.has("--map") || !std::ranges::find_if(command.flags, is_map)->required) return;
  // A flag that takes several files has taken the map too, if that came right after it.
  for (const Flag& flag : command.flags) {
    auto files = arguments.all(flag.name);
    if (flag.value != "FILE" || files.size() < 2) continue;
    arguments.set("--map", {files.back()});
    files.pop_back();
    return arguments.set(flag.name, files);
  }
  throw InputError(fmt::format("name one map, as in: navbench {} maze.map", command.name));
}

Arguments arguments_of(const CLI::App& parser, const Command& command) {
  Arguments arguments;
  for (const Flag& flag : command.flags) {
    const CLI::Option* option = parser.get_option(flag.name);
    if (option->count() > 1 && !flag.repeatable) throw InputError(flag.name + " is given twice");
    if (option->count() > 0) arguments.set(flag.name, option->results());
  }
  if (takes_bare_map(command)) settle_map(parser, command, arguments);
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
  CLI::App app("", "navbench");
  app.allow_extras()->require_subcommand(0, 1);
  app.set_version_flag("--version", fmt::format("navbench {}", detail::version()));
  for (const Command& command : commands) declare(app, command);
  const auto named = [&] {
    return std::ranges::find_if(commands, [&app](const Command& command) {
      return app.get_subcommand(command.name)->parsed();
    });
  };

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    print(fmt::format("{}\n", version.what()));
    return Exit::ok;
  } catch (const CLI::Success&) {
    print(named() == commands.end() ? help_of(commands) : help_of(*named()));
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

  const auto command = named();
  if (command == commands.end())
    throw InputError("name a command\n\n" + std::string(trimmed(help_of(commands))));
  fit_hints_to(*command, commands);
  return command->run(arguments_of(*app.get_subcommand(command->name), *command));
}

}  // namespace navbench::cli
