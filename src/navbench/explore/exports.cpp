#include "navbench/explore/exports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "navbench/core/error.hpp"
#include "navbench/core/legend.hpp"
#include "navbench/core/text.hpp"
#include "navbench/explore/option_text.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/support/shell_word.hpp"

namespace navbench::detail::explore {
namespace {

/// Of letters that no browser changes in the name of a download. A browser also renames a download
/// whose name is taken, so each content has a name of its own. Throws InputError.
std::string saved_name(const Map& map, const Opening& opening) {
  if (!map->has_cells() && map->polygons() == nullptr) {
    throw InputError(fmt::format("explore saves grids, voxels and polygon meshes, and this is {}",
                                 describe(map->kind())));
  }
  std::string stem = unpacked_name(base_name(opening.name));
  stem = stem.substr(0, std::min<std::size_t>(stem.rfind('.'), 100));
  for (char& letter : stem) {
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && letter != '-') letter = '_';
  }
  stem.erase(0, stem.find_first_not_of("-_"));
  return fmt::format("{}-edited-{}{}", stem.empty() ? "map" : stem, map->hash().substr(8),
                     map_extension(map->kind()));
}

/// A saved grid has lost its legend, so its costs go by letter.
std::string costs_once_saved(const Map& map, const Terrain& terrain) {
  if (!map->has_cells() || map->cells().legend().empty()) return terrain.to_string();
  Legend legend = map->cells().legend();
  const Letters letters = letters_of(map);
  for (char letter = '!'; letter <= '~'; ++letter) {
    if (letters[letter]) legend.emplace(std::string{letter}, letter);
  }
  return costs_of_letters(terrain, legend);
}

/// Empty if the saved map needs no costs.
std::string note_on_costs(const Map& map, const Request& request, const Opening& opening) {
  Request only_costs;
  if (request.rules.contains("costs")) only_costs.rules["costs"] = request.rules.at("costs");
  try {
    const Terrain terrain = rules_of(only_costs, opening).terrain;
    check_meanings(letters_of(map), terrain);
    const std::string costs = costs_once_saved(map, terrain);
    if (costs.empty()) return "";
    return fmt::format("The file holds letters and no costs: load it with --costs {}.",
                       shell_word(costs));
  } catch (const RuleRefusal& refusal) {
    return fmt::format("The file holds letters and no costs. Before you load it, note that {}.",
                       refusal.what());
  }
}

class CommandWords {
 public:
  void add(const std::string& word) { words_.push_back(shell_word(word)); }
  /// A value that begins with a dash would be read as a flag, if it stood alone.
  void add(const std::string& flag, const std::string& value) {
    if (value.starts_with('-')) return add(flag + "=" + value);
    add(flag);
    add(value);
  }
  template <class Target>
  void add(const Option<Target>& option, const std::vector<std::string>& values) {
    if (option.access.kind == ValueKind::toggle) return add(option.flag());
    for (const std::string& value : values) add(option.flag(), value);
  }
  std::string text() const { return fmt::to_string(fmt::join(words_, " ")); }

 private:
  std::vector<std::string> words_{"navbench"};
};

/// Those that a command can run. `notes` tells of the others.
std::vector<std::string> algos_to_run(const Request& request, const Worktop& worktop,
                                      std::vector<std::string>& notes) {
  const std::vector<std::string> known = Registry().names();
  std::vector<std::string> algos;
  std::string objection;
  for (const std::string& algo : request.algos) {
    try {
      const Choice choice = worktop.choose(algo);
      if (const Refusal refusal = choice.refusal(worktop.problem()))
        throw InputError(fmt::format("{} {}", printable(algo), *refusal));
      if (std::ranges::count(known, trimmed(split(algo, ':').front())) == 0)
        throw InputError(printable(algo) + " is your program's own, so no command knows it");
      if (std::ranges::count(algos, algo) == 0) algos.push_back(algo);
    } catch (const InputError& error) {
      objection = error.what();
      notes.push_back(fmt::format("One search is left out: {}.", objection));
    }
  }
  if (algos.empty()) throw InputError(objection);
  return algos;
}

void add_rules(CommandWords& words, const Worktop& worktop, bool is_saved) {
  const auto& [map, rules] = worktop.problem();
  RuleTexts texts = texts_of(rules, map);
  if (is_saved) texts["costs"] = costs_once_saved(map, rules.terrain);
  for (const Option<Rules>& rule : rule_table()) {
    if (rule.access.kind == ValueKind::object && rule.access.is_set(rules))
      throw InputError(fmt::format("no command can give {}: repeat this in Python", rule.title()));
    if (rule.access.kind == ValueKind::obstacles) words.add(rule, texts_of(rule.access.get(rules)));
    if (!texts[rule.name].empty()) words.add(rule, {texts[rule.name]});
  }
}

}  // namespace

SavedMap saved_map(const Request& request, const Opening& opening) {
  const Map map = painted(opening.map, request.paint);
  std::string file = saved_name(map, opening);
  if (map->kind() == WorldKind::voxels) {
    // Each takes a line.
    const std::uint64_t blocked =
        map->cells().extent().cells() - map->cells().voxels()->count_free();
    if (const std::uint64_t most = opening.limits.cells / 4; blocked > most) {
      throw InputError(fmt::format("explore saves at most {} blocked voxels, and this map has {}",
                                   grouped(most), grouped(blocked)));
    }
  }
  SavedMap saved{std::move(file), format_map(map)};
  if (std::string note = note_on_costs(map, request, opening); !note.empty())
    saved.notes.push_back(std::move(note));
  if (opening.map->level() != nullptr)
    saved.notes.emplace_back(
        "The file holds the cells, and not the level that they were made from.");
  return saved;
}

ShellCommand command_for(const Request& request, const Worktop& worktop) {
  const Opening& opening = worktop.opening();
  const bool is_saved = worktop.is_painted() || opening.file.empty();
  ShellCommand command;
  const std::vector<std::string> algos = algos_to_run(request, worktop, command.notes);
  const std::string file = is_saved ? saved_name(worktop.problem().map, opening) : opening.file;
  if (is_saved) {
    command.notes.push_back(
        fmt::format("The map {}, so save it as {} first.",
                    opening.file.empty() ? "came from no file" : "has been painted", file));
  }

  CommandWords words;
  words.add(algos.size() == 1 ? "run" : "compare");
  words.add("--map", file);
  for (const Option<LevelOptions>& option : level_option_table()) {
    if (!is_saved && option.access.is_set(opening.level))
      words.add(option, texts_of(option.access.get(opening.level)));
  }
  for (const std::string& word : opening.load_flags) words.add(word);
  words.add("--algo", fmt::to_string(fmt::join(algos, ",")));
  const auto [start, goal] =
      name_ends(worktop.atlas().query_at(request.ends), opening.map->dimensions());
  words.add("--from", start);
  words.add("--to", goal);
  add_rules(words, worktop, is_saved);
  command.text = words.text();
  return command;
}

}  // namespace navbench::detail::explore
