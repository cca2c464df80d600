// `navbench replay`: algorithms on a world that changes, from a file or from a seed.
#include "navbench/experiment/replay.hpp"

#include <set>

#include "activity.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "navbench/experiment/baseline.hpp"
#include "navbench/experiment/queries/generated_replay.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/results/statistics.hpp"
#include "navbench/support/output_file.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "tables.hpp"

namespace navbench::cli {
namespace {

using namespace detail;

std::vector<Flag> recipe_flags() {
  return {{"--doors", "N", "With a map: doors that open and shut (default: 8)"},
          {"--door-reach", "N",
           "... how far each may reach from its middle, to shut a narrow passage (default: 0)"},
          {"--movers", "N", "... obstacles that drift about (default: 8)"},
          {"--mover-size", "N", "... their side (default: 3, or 8 in voxels)"},
          {"--steps", "N", "... the versions of the world (default: 50, or 10 in voxels)"},
          {"--agents", "N", "... agents that keep their goals, walk, and ask again at each step"},
          {"--queries", "N",
           "... unrelated queries at each step (default: 4, 2 in voxels, or 0 with --agents)"},
          {"--seed", "K", "... one seed gives one scenario (default: 1)"},
          {"--save", "FILE", "... also write the scenario, for --scen"}};
}

ReplayRecipe read_recipe(const Arguments& arguments) {
  const auto count = [&](const char* flag, int least) {
    return arguments.number<int>(flag, least, ReplayRecipe::max_count);
  };
  return {count("--doors", 0),
          count("--movers", 0),
          count("--mover-size", 1),
          count("--steps", 1),
          count("--queries", 0),
          count("--agents", 1),
          arguments.number<std::uint64_t>("--seed"),
          arguments.number<int>("--door-reach", 0, ReplayRecipe::max_door_reach)};
}

Replay from_file(const Arguments& arguments, const Terrain& terrain) {
  for (const Flag& flag : joined({recipe_flags(), level_flags()})) {
    if (arguments.has(flag.name)) throw InputError(flag.name + " goes with --map, not --scen");
  }
  const auto file = find_input(*arguments.text("--scen"));
  spare_input(arguments, file);
  return load_replay(file, read_load_options(arguments, terrain));
}

Replay from_seed(const Arguments& arguments, const Rules& rules, const Output& output) {
  const ReplayRecipe recipe = read_recipe(arguments);
  const auto file = find_input(*arguments.text("--map"));
  const auto saved = arguments.text("--save");
  if (saved) {
    check_writable(*saved);
    output.spare(*saved);
    const std::string patches = std::filesystem::path(*saved).replace_extension(".patch").string();
    output.spare(patches);
    refuse_to_overwrite(file.string(), patches);
    spare_scenario_of(file, *saved);
  }
  Replay replay = generate_replay(file.filename().string(),
                                  read_map(arguments, file, rules.terrain)->cells("replay"), rules,
                                  recipe, read_limits(arguments));
  if (saved) {
    save_dynamic_scenario(replay.scenario, *saved);
    tell("wrote " + printable(*saved));
    tell_costs_of_letters(replay.scenario.start(), rules);
  }
  return replay;
}

Exit replay(const Arguments& arguments) {
  if (arguments.has("--scen") == arguments.has("--map")) {
    throw InputError("give --scen for a dynamic scenario, or --map to generate one");
  }
  const Registry registry;
  const auto names = read_algorithms(arguments, registry);
  const auto modes = parse_update_modes(arguments.text("--update").value_or("dynamic"));
  const Rules typed_rules = read_rules(arguments);
  RunOptions options = read_options(run_option_table(), arguments);
  if (!arguments.has("--repeat")) options.enough_ns = 10'000'000'000;
  const auto sample = read_options(query_option_table(), arguments).sample;
  const Output output(arguments);
  const TableOptions tables = read_table_options(arguments, output.formats());

  Replay replay = busy_with("setting up the replay", [&] {
    return arguments.has("--scen") ? from_file(arguments, typed_rules.terrain)
                                   : from_seed(arguments, typed_rules, output);
  });
  replay.sample = sample.value_or(QueryRequest::all);
  const World& world = replay.scenario.start();
  const Rules rules = Map(world)->resolved(typed_rules);
  std::vector<Player> players;
  telling_left_out(is_short_form(arguments, output, tables), [&](const Notify& left_out) {
    players = choose_players(registry, names, modes, {world, rules}, left_out);
    add_baseline(players, registry, tables.baseline, modes, {world, rules}, left_out);
  });
  std::set<std::string> algos;
  for (const Player& player : players) algos.insert(player.choice.typed);
  tables.check_names(std::vector(algos.begin(), algos.end()));
  const Results results = [&] {
    ProgressDisplay display;
    display.watch(options);
    return run_replay(replay, rules, players, options);
  }();

  const ComparisonLayout layout = read_layout(arguments, names);
  output.write([&](Format format) { return render_comparison(results, format, tables, layout); });
  if (!output.shows_table()) {
    for (const std::string& line : describe_troubles(results.runs)) tell(printable(line));
  }
  return count_wrong(results) == 0 ? Exit::ok : Exit::check_failed;
}

}  // namespace

Command replay_command() {
  return {"replay", "Time updates and searches apart, on a world that changes",
          joined({{{"--scen", "FILE", "A dynamic scenario, such as the competition's"},
                   {"--map", "FILE", "Or a map or a level, to generate a scenario on"},
                   {"--algo", "A,B,...",
                    "The algorithms, or all (default: astar, islands, jps, octree)",
                    /*required=*/false, /*repeatable=*/true},
                   {"--update",
                    "MODE",
                    "static, dynamic or modifiers, a list, or all (default: dynamic)",
                    /*required=*/false,
                    /*repeatable=*/false,
                    {"static", "dynamic", "modifiers", "all"}},
                   {"--sample", "N|all", "Ask N evenly spaced queries; the edits still apply"}},
                  in_group("Generating a scenario", recipe_flags()),
                  rule_flags(),
                  level_flags(),
                  without(without(flags_of(run_option_table()), "--threads"), "--must-expand"),
                  {limits_flag()},
                  comparison_flags(),
                  Output::flags()}),
          "Modes:\n"
          "  static     never update, and count the paths that hit something\n"
          "  dynamic    update the algorithm's structure\n"
          "  modifiers  leave the structure, and price new obstacles through the cost filter\n"
          "\nWithout --repeat, no further pass begins once the passes have taken 10 s.\n"
          "\nExample:\n  navbench replay rooms.map --algo astar,jps --update all",
          replay};
}

}  // namespace navbench::cli
