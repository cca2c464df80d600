// `navbench sim`: plays a game without graphics, and reports what its pathfinding cost.
#include "activity.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "navbench/core/legend.hpp"
#include "navbench/experiment/bundled.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/sim/outcome.hpp"
#include "navbench/sim/replay_page.hpp"
#include "navbench/sim/saved_requests.hpp"
#include "navbench/sim/simulation.hpp"
#include "navbench/support/output_file.hpp"
#include "output.hpp"
#include "progress.hpp"

namespace navbench::cli {
namespace {

namespace fs = std::filesystem;
namespace sim = detail::sim;
using detail::Format;

constexpr double least_frame_ms = 1e-3;
constexpr double most_frame_ms = 1e6;

/// The flags of a table of options, as settings of the file's table of that name.
template <class Target>
void add_flags(const detail::OptionTable<Target>& options, std::string_view table,
               const Arguments& arguments, sim::Overrides& settings) {
  for (const auto& option : options) {
    const Flag flag = flag_of(option);
    if (!option.has(detail::in_commands) || !arguments.has(flag.name)) continue;
    const detail::ValueKind kind = option.access.kind;
    const auto value = kind == detail::ValueKind::toggle
                           ? detail::OptionValue(!option.is_on_by_default())
                           : read_value(arguments, flag, kind, option.whole_range());
    sim::add_override(sim::override_of(table, option.name, kind, value), settings);
  }
}

/// One for each mix of settings and each algorithm. All are read before any is played, so that a
/// slip shows at once.
std::vector<sim::Play> read_plays(const Arguments& arguments, const fs::path& file) {
  const detail::Registry registry;
  const auto names = read_algorithms(arguments, registry);
  const auto seed = arguments.number<std::uint64_t>("--seed");
  std::vector<sim::Play> plays;
  LoadOptions options = read_load_options(arguments, {});
  sim::BundledMaps bundled{detail::bundled_folder(program_folder()), tell};
  for (sim::Overrides& settings : sim::crossed_settings(arguments.all("--set"))) {
    add_flags(detail::rule_table(), "search", arguments, settings);
    add_flags(detail::level_option_table(), "level", arguments, settings);
    for (const auto& [key, value] : settings) {
      if ((key == "algo" || key == "seed") && arguments.has("--" + key)) {
        throw InputError(fmt::format("give --{0} or --set {0}, but not both", key));
      }
    }
    sim::Overrides overrides = settings;
    if (const auto frame_ms = arguments.number("--frame-ms", least_frame_ms, most_frame_ms)) {
      if (std::ranges::count(settings, "search.budget_ms", &sim::Override::key) > 0)
        throw InputError("give --frame-ms or --set search.budget_ms, but not both");
      overrides.push_back({"search.budget_ms", fmt::to_string(*frame_ms)});
    }
    sim::Scenario scenario = sim::read_scenario(file, registry, overrides, options, bundled,
                                                nullptr, {.chooses_algo = !names.empty()});
    // The rest would say the same again.
    options.warn = {};
    bundled.notify = {};
    scenario.seed = seed.value_or(scenario.seed);
    const auto lineup =
        names.empty() ? std::vector{scenario.algo}
                      : detail::choose_algorithms(
                            registry, names, {scenario.world, scenario.all_rules().back()}, tell);
    for (const detail::Choice& choice : lineup) {
      scenario.algo = choice;
      plays.push_back({scenario, settings});
    }
  }
  return plays;
}

/// Throws InputError if an output cannot be written, or would take the place of another file.
void check_outputs(const Output& output, const std::optional<std::string>& requests,
                   const fs::path& file, std::span<const sim::Play> plays) {
  std::vector<std::string> taken{file.string()};
  for (const sim::Play& play : plays) taken.push_back(play.scenario.map_file.string());
  if (requests) {
    if (plays.size() > 1)
      throw InputError("--requests saves one run: give one algorithm and value");
    const sim::Scenario& scenario = plays.front().scenario;
    sim::check_saveable(scenario);
    spare_scenario_of(scenario.map_file, *requests);
    std::vector<fs::path> saved{*requests};
    if (sim::changes_its_map(scenario) && scenario.world.dimensions() == 2) {
      saved.push_back(fs::path(*requests).replace_extension(".patch"));
    }
    for (const fs::path& path : saved) {
      detail::check_writable(path);
      for (const std::string& other : taken) refuse_to_overwrite(other, path.string());
      taken.push_back(path.string());
    }
  }
  for (const std::string& other : taken) output.spare(other);
}

void play_all(std::span<sim::Play> plays, bool film) {
  ProgressDisplay display;
  detail::Progress progress{detail::Progress::Stage::searching, "", 0, 0};
  for (const sim::Play& play : plays) progress.total += play.scenario.ticks;
  for (sim::Play& play : plays) {
    progress.algo = play.scenario.algo.typed;
    display.erase();
    std::optional<Activity> preparing(std::in_place, "preparing " + play.scenario.algo.typed);
    const auto on_tick = [&](int /*tick*/) {
      preparing.reset();
      display.update(progress);
      ++progress.done;
      return true;
    };
    play.record = sim::simulate(play.scenario, film, on_tick, [](double share) {
      if (share > 0) Activity::advance(share);
    });
  }
}

std::string costs_flag(const std::string& costs) {
  return costs.empty() ? "" : " --costs " + shell_word(costs);
}

/// The rules that the requests were asked under, but for the terrain.
std::string flags_for(Rules rules) {
  std::string flags;
  rules.terrain = {};
  if (rules.has_diagonals()) rules.moves = 0;
  for (const auto& rule : detail::rule_table()) {
    if (!rule.has(detail::in_commands) || !rule.access.is_set(rules)) continue;
    const detail::ValueKind kind = rule.access.kind;
    const std::string value = sim::override_of("", "", kind, rule.access.get(rules)).value;
    if (kind == detail::ValueKind::toggle) {
      flags += " " + rule.flag();
    } else if (kind == detail::ValueKind::obstacles) {
      for (const auto one : split(value, ';'))
        flags += fmt::format(" {}={}", rule.flag(), trimmed(one));
    } else {
      flags += fmt::format(" {} {}", rule.flag(), shell_word(value));
    }
  }
  return flags;
}

std::string command_for(const sim::Scenario& scenario, const std::string& requests) {
  const std::string scen = "--scen " + shell_word(requests) + flags_for(scenario.rules());
  if (sim::changes_its_map(scenario)) {
    const Legend& legend = scenario.world.legend();
    return "navbench replay " + scen +
           costs_flag(legend.empty() ? scenario.terrain().to_string()
                                     : detail::costs_of_letters(scenario.terrain(), legend));
  }
  return fmt::format("navbench compare --map {} {}{}{}{}", shell_word(scenario.map_file.string()),
                     scen, scenario.rules().has_diagonals() ? "" : " --lengths four",
                     costs_flag(scenario.terrain().to_string()),
                     scenario.world.level() != nullptr ? ", and the level's flags" : "");
}

Exit run_sim(const Arguments& arguments) {
  const Output output(arguments, {Format::html});
  const fs::path file = sim::find_scenario(*arguments.text("SCENARIO"),
                                           {detail::bundled_folder(program_folder()), tell});
  std::vector<sim::Play> plays =
      busy_with("loading " + file.filename().string(), [&] { return read_plays(arguments, file); });
  const auto requests = arguments.text("--requests");
  check_outputs(output, requests, file, plays);

  play_all(plays, output.format() == Format::html);
  for (const auto& [scenario, settings, record] : plays) {
    if (!record.fallback.empty() && !output.shows_table())
      tell(printable(fmt::format("{} fell back: {}", scenario.algo.typed, record.fallback)));
  }
  if (!output.shows_table() && !std::ranges::all_of(plays, sim::repeats, &sim::Play::scenario))
    tell(lowercase(sim::does_not_repeat));
  const sim::TableWishes wishes{arguments.has("--details"), "--details gives the other figures."};
  output.write([&](Format format) {
    return format == Format::html ? sim::replay_page(plays) : sim::render(plays, format, wishes);
  });
  const auto faults = sim::describe_faults(plays);
  for (const std::string& fault : faults) tell(fault);
  if (requests) {
    const std::size_t count = sim::save_requests(plays.front(), *requests);
    tell(fmt::format("saved {} requests: time them with {}", count,
                     printable(command_for(plays.front().scenario, *requests))));
  }
  return faults.empty() ? Exit::ok : Exit::check_failed;
}

}  // namespace

Command sim_command() {
  return {
      "sim", "Play a game of moving agents, and report what its pathfinding cost",
      joined({{{"SCENARIO", "", "A TOML file, or the name of a bundled one", /*required=*/true},
               {"--algo", "A,B,...", "Play once with each of these, or all (default: the file's)",
                /*required=*/false, /*repeatable=*/true},
               {"--set", "KEY=A,B,...", "Change a setting of the file, once for each value",
                /*required=*/false, /*repeatable=*/true},
               {"--seed", "K", "In place of the file's seed"},
               {"--frame-ms", "F",
                "Limit pathfinding to F ms per tick, not the file's expansion budget"},
               {"--details", "", "Show every figure, and not only the main ones"},
               {"--requests", "FILE", "Save the requests as a scenario for compare or replay"},
               limits_flag()},
              rule_flags(),
              flags_of(detail::level_option_table()),
              Output::flags({Format::html})}),
      "Bundled: stealth.toml, dogfight.toml, towers.toml and flight.toml\n\nExamples:\n"
      "  navbench sim stealth.toml --algo astar,jps --out replay.html\n"
      "  navbench sim towers.toml --algo all --frame-ms 0.5\n"
      "  navbench sim dogfight.toml --set search.reservations=false,true",
      run_sim};
}

}  // namespace navbench::cli
