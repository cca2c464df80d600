// `navbench advise`: which search a game should ship, for its level, its agents and its budget.
#include "navbench/advise/advise.hpp"

#include "activity.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "navbench/advise/report.hpp"
#include "navbench/advise/simulated_stream.hpp"
#include "navbench/experiment/bundled.hpp"
#include "navbench/sim/simulation.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/world/level.hpp"
#include "output.hpp"
#include "progress.hpp"

namespace navbench::cli {
namespace {

using namespace detail;
using advice::Game;
using advice::Stream;

std::vector<Flag> flags_of_map() {
  return joined({without(without(rule_flags(), "--timeout-ms"), "--max-memory-mb"),
                 level_flags(),
                 {world_units_flag()}});
}

Stream from_map(const Arguments& arguments, Game game) {
  if (arguments.has("--set")) throw InputError("--set goes with --sim");
  if (extension_of(*arguments.text("--map")) == ".toml")
    throw InputError(*arguments.text("--map"), "a simulation is no map: give it as --sim");
  const Rules typed_rules = read_rules(arguments);
  const auto file = find_input(*arguments.text("--map"));
  const Map map = read_map(arguments, file, typed_rules.terrain);
  const Rules rules = rules_in_cells(arguments, typed_rules, map);
  if (game.range && arguments.has("--world-units")) *game.range /= map->level()->frame.cell_size;
  const Activity activity("choosing the requests");
  return advice::random_stream(file.filename().string(), {map, rules}, game);
}

Stream from_simulation(const Arguments& arguments, const Game& game, const Registry& registry,
                       const Output& output) {
  for (const Flag& flag : flags_of_map()) {
    if (!arguments.has(flag.name)) continue;
    throw InputError(flag.name +
                     " goes with --map. A simulation has its own level and rules: "
                     "change them in its file, or with --set");
  }
  const auto settings = sim::crossed_settings(arguments.all("--set"));
  if (settings.size() > 1) throw InputError("advise plays one game: give each --set one value");
  const auto folder = bundled_folder(program_folder());
  const auto file = sim::find_scenario(*arguments.text("--sim"), {folder, tell});
  sim::Play play{sim::read_scenario(file, registry, settings.front(),
                                    read_load_options(arguments, {}), {folder, tell})};
  output.spare(file.string());
  output.spare(play.scenario.map_file.string());
  play.scenario.seed = game.seed.value_or(play.scenario.seed);
  ProgressDisplay display;
  play.record = sim::simulate(play.scenario, /*film=*/false, [&](int tick) {
    display.update({Progress::Stage::searching, "the simulation", static_cast<std::size_t>(tick),
                    static_cast<std::size_t>(play.scenario.ticks)});
    return true;
  });
  return advice::simulated_stream(play);
}

Exit advise(const Arguments& arguments) {
  const bool is_simulated = arguments.has("--sim");
  if (is_simulated == arguments.has("--map"))
    throw InputError("give --map for a level, or --sim for the requests of a simulation");
  const Game game = read_options(advice::game_option_table(), arguments);
  advice::check_game(game, is_simulated);
  const Registry registry;
  const auto names = read_algorithms(arguments, registry);
  const Output output(arguments, {Format::html});
  Stream stream =
      is_simulated ? from_simulation(arguments, game, registry, output) : from_map(arguments, game);
  const advice::Advice found = [&] {
    ProgressDisplay display;
    return advice::advise(std::move(stream), game, registry, names,
                          [&](const Progress& at) { display.update(at); });
  }();
  output.write([&](Format format) { return advice::render(found, format); });
  if (!output.shows_table()) {
    for (const std::string& line : advice::describe_faults(found)) tell(printable(line));
  }
  return found.has_wrong() ? Exit::check_failed : Exit::ok;
}

}  // namespace

Command advise_command() {
  Flag map = map_flag();
  map.required = false;
  return {"advise", "Find the search to ship, for a level, its agents and a frame budget",
          joined({{map,
                   {"--sim", "FILE", "In place of a map, the requests and edits of a simulation"},
                   {"--set", "KEY=VALUE", "Change a setting of that simulation", /*required=*/false,
                    /*repeatable=*/true},
                   {"--algo", "A,B,...", "The candidates (default: all that support the rules)",
                    /*required=*/false, /*repeatable=*/true}},
                  in_group("The game, and its limits", flags_of(advice::game_option_table())),
                  flags_of_map(),
                  {limits_flag()},
                  Output::flags({Format::html})}),
          "It exits with 0 also when nothing fits.\n\nExamples:\n"
          "  navbench advise maze.map --agents 200 --frame-ms 2\n"
          "  navbench advise rooms.map --agents 200 --frame-ms 2 --edit-every 0.5 --out "
          "advice.html\n"
          "  navbench advise --sim stealth.toml --frame-ms 1",
          advise};
}

}  // namespace navbench::cli
