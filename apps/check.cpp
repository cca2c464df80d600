// `navbench check`: hunts for a wrong answer, and hands over a tiny case that shows it.
#include "navbench/experiment/check/check.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "console.hpp"
#include "inputs.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/support/output_file.hpp"
#include "navbench/validate/validator.hpp"
#include "progress.hpp"

namespace navbench::cli {
namespace {

namespace fs = std::filesystem;
using detail::Finding;
using detail::grouped;

std::string rule_words(const Rules& rules) {
  return fmt::format("{} moves{}{}{}", rules.moves, rules.cut_corners ? " cutting corners" : "",
                     rules.has_costs() ? " over terrain " + rules.terrain.to_string() : "",
                     rules.endpoints == Endpoints::corners ? " and endpoints at corners" : "");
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
    const auto is_taken = [&](const fs::path& file) { return exists(file, ignored); };
    if (kind == detail::WorldKind::graph && is_taken(fs::path(path).replace_extension(".co")))
      continue;
    if (!is_taken(path) && !is_taken(detail::scenario_path(path, kind))) return path;
  }
}

/// The scenario's lengths are those of `oracle`.
void save_finding(const Finding& found, detail::Engine oracle, const fs::path& map_file,
                  const fs::path& scenario_file) {
  Scenario scenario;
  for (const Query& query : found.queries) {
    scenario.queries.push_back(
        {.query = query,
         .reference = oracle.search(query).cost.value_or(ScenarioQuery::unreachable)});
  }
  auto files = detail::format_map_files(found.map, map_file);
  files.push_back({scenario_file.string(),
                   detail::format_scenario(scenario, found.map, map_file.filename().string())});
  detail::write_files(files);
}

/// Saves the finding, and gives the command that repeats it.
std::string save_to_repeat(const Finding& found, const detail::Choice& choice,
                           const fs::path& map_file) {
  const detail::Registry registry;
  const detail::Map& map = found.map;
  const Rules& rules = found.rules;
  const detail::Choice oracle = oracle_for(registry, choice, {map, rules});
  // Brute force is no search that a command can name, so the scenario's lengths stand for it.
  const bool by_lengths = oracle.claims(rules).metric == Metric::euclidean;
  const fs::path scenario_file = detail::scenario_path(map_file, map->kind());
  save_finding(found,
               by_lengths ? detail::Engine(map, rules, oracle)
                          : detail::Engine(map, {}, registry.choose("boost-dijkstra")),
               map_file, scenario_file);
  std::string command =
      fmt::format("navbench compare --map={} --scen={} --algo={} --repeat 1 --no-warmup",
                  shell_word(map_file.string()), shell_word(scenario_file.string()),
                  shell_word(by_lengths ? choice.typed : choice.typed + "," + oracle.typed));
  if (by_lengths) command += " --lengths euclidean";
  if (!rules.has_diagonals()) command += fmt::format(" --moves {}", rules.moves);
  if (rules.cut_corners) command += " --cut-corners";
  if (rules.has_costs()) command += " --costs " + shell_word(rules.terrain.to_string());
  if (rules.endpoints == Endpoints::corners) command += " --endpoints corners";
  return command;
}

void report_finding(const Finding& found, const detail::Choice& choice,
                    const Arguments& arguments) {
  const detail::Map& map = found.map;
  const Query query = found.answer.query;
  const auto [start, goal] = detail::name_ends(query, map->dimensions());
  const std::size_t earlier = found.queries.size() - 1;
  print(fmt::format(
      "{} is wrong from {} to {} on this {}{}:\n{}.\n\n{}\n", printable(choice.typed), start, goal,
      map->graph()      ? "graph"
      : map->polygons() ? "mesh of " + map->size()
                        : fmt::format("{} map, with {}", map->size(), rule_words(found.rules)),
      earlier == 0 ? "" : fmt::format(", as query {} of the saved scenario", earlier + 1),
      printable(found.answer.fault), found.picture));

  const std::string command = save_to_repeat(found, choice, map_path(arguments, map->kind()));
  print(fmt::format("The map and the query are saved. To repeat the fault:\n\n  {}\n",
                    printable(command)));
  if (start == goal || !map->validator().reachability(found.rules)(query))
    print("\nTo go on past queries with no path, or from a place to itself, add --solvable.\n");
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
  if (arguments.has("--moves") || arguments.has("--cut-corners") || arguments.has("--endpoints"))
    options.rules = read_rules(arguments);
  options.solvable = arguments.has("--solvable");
  options.only_graphs = arguments.has("--graphs");
  if (options.only_graphs && options.rules)
    throw InputError(
        "--moves, --cut-corners and --endpoints have no meaning on a graph, so they cannot go with "
        "--graphs");
  if (options.only_graphs && options.maps == 0)
    throw InputError("--graphs needs --maps of 1 or more");
  if (arguments.has("--out")) detail::check_writable(map_path(arguments, detail::WorldKind::grid));

  const detail::CheckOutcome outcome = check_with_progress(registry, choice, options);
  if (outcome.counterexample) {
    report_finding(*outcome.counterexample, choice, arguments);
    return Exit::check_failed;
  }
  const Claims claims = choice.claims(outcome.rules.empty() ? Rules() : outcome.rules.front());
  std::vector<std::string> rules(outcome.rules.size());
  std::ranges::transform(outcome.rules, rules.begin(), rule_words);
  if (outcome.meshes > 0)
    rules.push_back(fmt::format("polygon meshes (on {} of the maps)", grouped(outcome.meshes)));
  if (outcome.graphs > 0)
    rules.push_back(fmt::format("graph weights (on {} of the maps)", grouped(outcome.graphs)));
  print(fmt::format(
      "{} gave no wrong answer to {} queries on {} maps.\nGuarantee: {}{}. Rules: {}.\n",
      printable(choice.typed), grouped(outcome.queries), grouped(outcome.maps + outcome.graphs),
      to_string(claims.guarantee, claims.metric),
      claims.complete ? "" : ", and incomplete, so no_path is excused", fmt::join(rules, ", ")));
  if (const Extent largest = outcome.largest; outcome.maps > 0)
    print(fmt::format("The largest map was {}.\n", to_string(largest, largest.depth > 1 ? 3 : 2)));
  if (outcome.left_out > 0)
    print(
        fmt::format("Left out: {} large maps that it refused, or that would have taken too long.\n",
                    outcome.left_out));
  if (options.solvable) print("Left out: queries with no path, or from a place to itself.\n");
  return Exit::ok;
}

}  // namespace

Command check_command() {
  return {
      "check",
      "Try an algorithm on hard and random maps, and shrink any wrong answer",
      {{"--algo", "NAME", "The algorithm, with any options", /*required=*/true},
       {"--maps", "N",
        "Small random maps to try, and as many graphs and meshes; large maps are in proportion "
        "(default: "
        "300)"},
       {"--seed", "K", "The seed for those maps (default: 1)"},
       {"--moves", "N", "Try only 4, 8, 6 or 26 moves (default: all that it takes)"},
       {"--cut-corners", "", "Try only with corners cut"},
       {"--endpoints", "centres|corners",
        "Try only this kind of endpoints (default: all that it takes)"},
       {"--graphs", "", "Try only weighted graphs"},
       {"--solvable", "", "Leave out queries with no path, and those from a place to itself"},
       {"--out", "FILE", "Where to save a map that shows a fault (default: counterexample.map)"}},
      "Example:\n  navbench check --algo plugin:path=./libmine.so",
      check};
}

}  // namespace navbench::cli
