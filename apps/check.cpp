// `navbench check`: hunts for a wrong answer, and hands over a tiny case that shows it.
#include "navbench/experiment/check/check.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "console.hpp"
#include "inputs.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/search.hpp"
#include "navbench/support/output_file.hpp"
#include "progress.hpp"

namespace navbench::cli {
namespace {

namespace fs = std::filesystem;
using detail::Counterexample;
using detail::grouped;
using detail::Trial;

std::string rule_words(const Rules& rules) {
  return fmt::format("{} moves{}", rules.moves, rules.cut_corners ? " cutting corners" : "");
}

/// A name that the user did not choose must not cost them a file.
fs::path map_path(const Arguments& arguments, detail::WorldKind kind) {
  const std::string extension = detail::map_extension(kind);
  if (const auto typed = arguments.text("--out"))
    return fs::path(*typed).replace_extension(extension);
  for (int n = 1;; ++n) {
    fs::path path =
        fmt::format("counterexample{}{}", n == 1 ? "" : fmt::format("-{}", n), extension);
    std::error_code ignored;
    if (!exists(path, ignored) && !exists(detail::scenario_path(path, kind), ignored)) return path;
  }
}

/// A scenario's lengths are always those of the default moves.
void save(const Trial& trial, const fs::path& map_file, const fs::path& scenario_file) {
  const World world = trial.world();
  Pathfinder oracle(world, "boost-dijkstra");
  Scenario scenario;
  for (const Query query : trial.queries) {
    const auto length = oracle.search(query.start, query.goal).cost;
    scenario.queries.push_back(
        {.query = query, .reference = length.value_or(ScenarioQuery::unreachable)});
  }
  const std::string map_text = detail::format_map(world);
  const std::string rows = detail::format_scenario(scenario, world, map_file.filename().string());
  detail::write_files({{map_file, map_text}, {scenario_file, rows}});
}

void report(const Counterexample& found, const detail::Choice& choice, const Arguments& arguments) {
  const Trial& trial = found.trial;
  const int dimensions = trial.dimensions();
  const std::size_t earlier = trial.queries.size() - 1;
  print(fmt::format(
      "{} is wrong from {} to {} on this {} map, with {}{}:\n{}.\n\n{}\n", printable(choice.typed),
      to_string(found.answer.query.start, dimensions),
      to_string(found.answer.query.goal, dimensions), to_string(trial.extent, dimensions),
      rule_words(trial.rules),
      earlier == 0 ? "" : fmt::format(", as query {} of the saved scenario", earlier + 1),
      printable(found.answer.fault), draw(found)));

  const detail::WorldKind kind = detail::Map(trial.world())->kind();
  const fs::path map_file = map_path(arguments, kind);
  const fs::path scenario_file = detail::scenario_path(map_file, kind);
  save(trial, map_file, scenario_file);
  std::string command =
      fmt::format("navbench compare --map={} --scen={} --algo={} --repeat 1 --no-warmup",
                  shell_word(map_file.string()), shell_word(scenario_file.string()),
                  shell_word(choice.typed + "," + oracle_for(choice, trial.rules)));
  if (!trial.rules.has_diagonals()) command += fmt::format(" --moves {}", trial.rules.moves);
  if (trial.rules.cut_corners) command += " --cut-corners";
  print(fmt::format("The map and the query are saved. To repeat the fault:\n\n  {}\n",
                    printable(command)));
}

detail::CheckOutcome check_with_progress(const detail::Registry& registry,
                                         const detail::Choice& choice,
                                         detail::CheckOptions options) {
  ProgressDisplay display;
  options.on_progress = [&](double share) {
    constexpr std::size_t whole = 1000;
    display.update({detail::Progress::Stage::searching, choice.typed,
                    static_cast<std::size_t>(share * whole), whole});
  };
  return check_algorithm(registry, choice, options);
}

Exit check(const Arguments& arguments) {
  const detail::Registry registry;
  const detail::Choice choice = registry.choose(*arguments.text("--algo"));
  detail::CheckOptions options;
  options.maps = arguments.number<std::size_t>("--maps").value_or(options.maps);
  options.seed = arguments.number<std::uint64_t>("--seed").value_or(options.seed);
  if (arguments.has("--moves") || arguments.has("--cut-corners"))
    options.rules = read_rules(arguments);
  if (arguments.has("--out")) detail::check_writable(map_path(arguments, detail::WorldKind::grid));

  const detail::CheckOutcome outcome = check_with_progress(registry, choice, options);
  if (outcome.counterexample) {
    report(*outcome.counterexample, choice, arguments);
    return Exit::check_failed;
  }
  const Claims claims = choice.claims(outcome.rules.front());
  std::vector<std::string> rules(outcome.rules.size());
  std::ranges::transform(outcome.rules, rules.begin(), rule_words);
  print(fmt::format(
      "{} gave no wrong answer to {} queries on {} maps.\nGuarantee: {}{}. Rules: {}.\n",
      printable(choice.typed), grouped(outcome.queries), grouped(outcome.maps),
      to_string(claims.guarantee), claims.complete ? "" : ", and incomplete, so no_path is excused",
      fmt::join(rules, ", ")));
  return Exit::ok;
}

}  // namespace

Command check_command() {
  return {
      "check",
      "Try an algorithm on hard and random maps, and shrink any wrong answer",
      {{"--algo", "NAME", "The algorithm, with any options", /*required=*/true},
       {"--maps", "N", "Random maps to try, besides the hard cases (default: 300)"},
       {"--seed", "K", "The seed for those maps (default: 1)"},
       {"--moves", "N", "Try only 4, 8, 6 or 26 moves (default: all that it takes)"},
       {"--cut-corners", "", "Try only with corners cut"},
       {"--out", "FILE", "Where to save a map that shows a fault (default: counterexample.map)"}},
      "Example:\n  navbench check --algo plugin:path=./libmine.so",
      check};
}

}  // namespace navbench::cli
