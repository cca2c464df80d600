// `navbench completion`: a script that makes a shell complete commands, flags and algorithms.
#include <fmt/ranges.h>

#include <algorithm>

#include "console.hpp"
#include "help.hpp"
#include "inputs.hpp"
#include "navbench/experiment/bundled.hpp"
#include "navbench/experiment/lineup.hpp"

namespace navbench::cli {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// What a shell may offer as a flag's value.
struct Offer {
  Words words{};
  bool files = false;
  /// Several of the words may be given, with commas between them.
  bool is_list = false;
};

/// Only these go into a script unquoted.
bool is_plain(std::string_view word) {
  return std::ranges::all_of(word, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("+-._").find(letter) != std::string::npos;
  });
}

bool is_option(const Flag& flag) { return flag.name.starts_with('-'); }

class Offers {
 public:
  Offer operator()(const Flag& flag) const {
    const auto is = [&flag](std::string_view what) { return flag.name == what; };
    const bool is_list = flag.value.find(',') != std::string::npos;
    if (!flag.choices.empty()) return {.words = flag.choices, .is_list = is_list};
    if (is("--algo") || is("--baseline")) {
      Offer offer{.words = algorithms_, .is_list = is_list};
      if (offer.is_list) offer.words.emplace_back(detail::all_algorithms);
      return offer;
    }
    if (is("--map") || is("MAP")) return {bundled_files("", {".map", ".3dmap", ".gr"}), true};
    if (is("SCENARIO")) return {bundled_files("sim", {".toml"}), true};
    // In a value such as "N|all", capitals stand for something to type.
    Offer offer{.files = !is_option(flag) || flag.value == "FILE" || flag.value == "DIR"};
    for (const std::string_view word : split(flag.value, '|')) {
      if (word != flag.value && word == lowercase(word)) offer.words.emplace_back(word);
    }
    return offer;
  }

 private:
  Words bundled_files(const char* folder, const Words& extensions) const {
    Words names;
    std::error_code ignored;
    if (bundled_.empty()) return names;
    for (const auto& entry : fs::directory_iterator(bundled_ / folder, ignored)) {
      const fs::path name = entry.path().filename();
      if (std::ranges::count(extensions, name.extension().string()) > 0 &&
          is_plain(name.string())) {
        names.push_back(name.string());
      }
    }
    std::ranges::sort(names);
    return names;
  }

  Words algorithms_ = detail::Registry().names();
  fs::path bundled_ = detail::bundled_folder(program_folder());
};

/// `text` with a backslash before each of `special`.
std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

constexpr const char* bash_script =
    R"bash(# Completes navbench's commands. Load it with: source <(navbench completion bash)
_navbench() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD-1]}}
  local flags= words= files= list= head= match
  # Bash makes three words of --flag=value.
  [[ $typed == = ]] && typed=
  [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD-2]}}
  if ((COMP_CWORD == 1)); then
    flags='--help --version' words='{}'
  else
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  [[ $flags && ($typed == -* || ! $words$files) ]] && words=$flags files=
  [[ $list && $typed == *,* ]] && head=${{typed%,*}},
  COMPREPLY=()
  while IFS= read -r match; do COMPREPLY+=("$match"); done < <(
    compgen -P "$head" -W "$words" -- "${{typed#"$head"}}"
    [[ $files ]] && compgen -f -- "$typed"
  )
  [[ $files ]] && compopt -o filenames 2>/dev/null
  return 0
}}
complete -F _navbench navbench
)bash";

std::string for_bash(const std::vector<Command>& commands) {
  const Offers offer_for;
  const auto settings = [](const Offer& offer) {
    return fmt::format("words='{}'{}{}", fmt::join(offer.words, " "), offer.files ? " files=1" : "",
                       offer.is_list ? " list=1" : "");
  };
  Words names;
  std::string cases;
  for (const Command& command : commands) {
    names.push_back(command.name);
    cases += fmt::format("      {})\n        case $before in\n", command.name);
    Words flags{"--help"};
    Offer positional;
    for (const Flag& flag : command.flags) {
      if (is_option(flag)) flags.push_back(flag.name);
      if (!is_option(flag)) positional = offer_for(flag);
      if (flag.value.empty()) continue;
      cases += fmt::format("          {}) {} ;;\n", flag.name, settings(offer_for(flag)));
    }
    cases += fmt::format("          *) flags='{}' {} ;;\n        esac ;;\n", fmt::join(flags, " "),
                         settings(positional));
  }
  return fmt::format(bash_script, fmt::join(names, " "), cases);
}

constexpr const char* zsh_script = R"zsh(#compdef navbench
# Completes navbench's commands. Load it with: source <(navbench completion zsh)
_navbench() {{
  if ((CURRENT == 2)); then
    local -a names=({}
    )
    _describe command names
    return
  fi
  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}
if [[ $funcstack[1] == _navbench ]]; then _navbench "$@"; else compdef _navbench navbench; fi
)zsh";

std::string zsh_action(const Offer& offer) {
  const std::string words = fmt::format("{}", fmt::join(offer.words, " "));
  if (offer.is_list) return "_values -s , name " + words;
  if (words.empty()) return offer.files ? "_files" : " ";
  return offer.files ? "{compadd " + words + "; _files}" : "(" + words + ")";
}

std::string for_zsh(const std::vector<Command>& commands) {
  const Offers offer_for;
  const auto line = [](const std::string& word) {
    return fmt::format("\n      '{}'", fmt::join(split(word, '\''), R"('\'')"));
  };
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += line(command.name + ":" + command.summary);
    cases += fmt::format("    {}) _arguments '--help[Print the help]'", command.name);
    for (const Flag& flag : command.flags) {
      std::string spec = flag.repeatable ? "*" : "";
      if (is_option(flag)) {
        spec += fmt::format("{}{}[{}]", flag.name, flag.value.empty() ? "" : "=",
                            escaped(flag.help, R"(\[]:)"));
      }
      if (const std::string& value = is_option(flag) ? flag.value : flag.name; !value.empty()) {
        spec += fmt::format(":{}:{}", escaped(value, R"(\:)"), zsh_action(offer_for(flag)));
      }
      cases += " \\" + line(spec);
    }
    cases += " ;;\n";
  }
  return fmt::format(zsh_script, names, cases);
}

std::string for_fish(const std::vector<Command>& commands) {
  const Offers offer_for;
  std::string script =
      "# Completes navbench's commands. Load it with: navbench completion fish | source\n"
      "function __navbench_in\n"
      "    set -l words (commandline -opc)\n"
      "    test \"$words[2]\" = $argv[1]\n"
      "end\n"
      "function __navbench_list\n"
      "    set -l head (commandline -ct | string replace -r '^--[^=]*=' '' | string replace -r "
      "'[^,]*$' '')\n"
      "    printf '%s\\n' \"$head\"$argv\n"
      "end\n"
      "complete -c navbench -f\n"
      "complete -c navbench -l help -d 'Print the help'\n";
  for (const Command& command : commands) {
    script += fmt::format("complete -c navbench -n __fish_use_subcommand -a {} -d '{}'\n",
                          command.name, escaped(command.summary, R"(\')"));
    for (const Flag& flag : command.flags) {
      const Offer offer = offer_for(flag);
      script += fmt::format("complete -c navbench -n '__navbench_in {}'", command.name);
      if (is_option(flag)) {
        script += fmt::format(" -l {} -d '{}'", flag.name.substr(2), escaped(flag.help, R"(\')"));
      }
      script += fmt::format("{} -{}", flag.value.empty() ? "" : " -r", offer.files ? 'F' : 'f');
      if (const auto words = fmt::format("{}", fmt::join(offer.words, " ")); !words.empty()) {
        script +=
            fmt::format(" -a '{}'", offer.is_list ? "(__navbench_list " + words + ")" : words);
      }
      script += '\n';
    }
  }
  return script;
}

}  // namespace

Command completion_command(std::vector<Command> others) {
  const std::map<std::string, std::string (*)(const std::vector<Command>&)> writers{
      {"bash", for_bash}, {"fish", for_fish}, {"zsh", for_zsh}};
  Words shells;
  shells.reserve(writers.size());
  for (const auto& [shell, writer] : writers) shells.push_back(shell);
  Command command{
      "completion",
      "Print a script that makes a shell complete navbench's commands",
      {{"SHELL", "", "bash, zsh or fish", /*required=*/true, /*repeatable=*/false, shells}},
      "Add one of these to your shell's start-up file:\n"
      "  source <(navbench completion bash)\n"
      "  source <(navbench completion zsh)\n"
      "  navbench completion fish | source"};
  for (Command& other : others) other.flags = flags_with_map(other);
  others.push_back(command);
  command.run = [writers, shells, commands = std::move(others)](const Arguments& arguments) {
    const std::string shell = *arguments.text("SHELL");
    if (!writers.contains(shell)) throw InputError(unknown_name("shell", shell, shells));
    print(writers.at(shell)(commands));
    return Exit::ok;
  };
  return command;
}

}  // namespace navbench::cli
