#include "simulations.hpp"

#include <fmt/format.h>

#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/sim/scenario_file.hpp"
#include "navbench/sim/simulation.hpp"
#include "navbench/world/generate.hpp"
#include "sim/games.hpp"

namespace navbench::bench {
namespace {

namespace sim = detail::sim;
using sim::Load;

constexpr int seeds = 20;

sim::Scenario bundled(const std::string& name, const sim::Overrides& overrides = {}) {
  const auto folder = std::filesystem::path(NAVBENCH_MAPS) / "sim";
  return sim::read_scenario(folder / (name + ".toml"), detail::Registry(), overrides);
}

/// Of each 100 agents, 85 are guards, 10 targets and 5 watchers. The budget grows with them.
sim::Scenario crowd(const std::string& kind, Extent size, int agents, bool reservations) {
  sim::Scenario scenario{detail::generate(detail::find_generator(kind), {size}),
                         detail::Registry().choose("astar")};
  scenario.ticks = 600;
  scenario.search.budget = 100 * static_cast<std::uint64_t>(agents);
  scenario.search.reservations = reservations;
  scenario.groups = {{.role = sim::Role::guard, .count = agents * 85 / 100, .senses{.hearing = 3}},
                     {.role = sim::Role::target, .count = agents / 10},
                     {.role = sim::Role::watcher, .count = agents / 20, .sweep = 30}};
  return scenario;
}

/// Sums over seeds, but for `worst_rate`.
struct Tally {
  std::uint64_t unrepeated = 0;
  std::uint64_t faults = 0;
  std::uint64_t in_walls = 0;
  std::uint64_t stuck = 0;
  std::uint64_t agent_collisions = 0;
  std::uint64_t arrivals = 0;
  std::uint64_t catches = 0;
  /// Wall collisions in 1,000 agent-ticks.
  double worst_rate = 0;

  bool holds() const { return unrepeated + faults + in_walls + stuck == 0 && worst_rate < 1; }
};

Tally play_seeds(const std::string& label, sim::Scenario scenario) {
  Tally tally;
  for (scenario.seed = 1; scenario.seed <= seeds; ++scenario.seed) {
    const sim::Record record = sim::simulate(scenario);
    const sim::Record again = sim::simulate(scenario);
    const bool repeats = record.fingerprint == again.fingerprint &&
                         record.total(&Load::expanded) == again.total(&Load::expanded);
    tally.unrepeated += repeats ? 0 : 1;
    tally.faults += record.wrong;
    tally.in_walls += record.in_walls;
    tally.stuck += record.stuck;
    tally.arrivals += record.arrivals;
    tally.catches += record.catches;
    tally.agent_collisions += record.total(&Load::agent_collisions);
    tally.worst_rate = std::max(tally.worst_rate,
                                1000.0 * static_cast<double>(record.total(&Load::wall_collisions)) /
                                    static_cast<double>(record.mover_ticks));
  }
  fmt::print(
      "{:<26} {} seeds: {} not repeated, {} wrong, {} in walls, {} stuck, at most {:.3f} wall "
      "collisions in 1,000 agent-ticks, {} agent collisions, {} arrivals, {} catches\n",
      label, seeds, tally.unrepeated, tally.faults, tally.in_walls, tally.stuck, tally.worst_rate,
      tally.agent_collisions, tally.arrivals, tally.catches);
  return tally;
}

bool check_exact_followers() {
  const sim::Season season = sim::play_games(1, 1000);
  for (const std::string& fault : season.faults) fmt::print("{}\n", fault);
  fmt::print(
      "{:<26} {} games: {} with a fault, in {} agent-ticks; {} arrivals and {} catches with "
      "reservations, {} and {} without; {} games with arrivals only without\n",
      "exact followers", season.games, season.faults.size(), season.agent_ticks,
      season.booked.arrivals, season.booked.catches, season.unbooked.arrivals,
      season.unbooked.catches, season.jammed);
  return season.faults.empty() && season.is_lively();
}

}  // namespace

bool print_simulation_table(int repeat) {
  struct Case {
    std::string kind;
    bool reservations;
    std::array<Extent, 2> sizes;
  };
  constexpr std::array counts{100, 1000};
  constexpr std::array<Extent, 2> flat{{{128, 128}, {405, 405}}};
  constexpr std::array<Extent, 2> deep{{{64, 64, 64}, {138, 138, 138}}};
  detail::Table table{
      {{"map"}, {"reservations"}, {"100 agents", true}, {"1,000 agents", true}, {"growth", true}}};
  bool right = true;
  for (const auto& [kind, reservations, sizes] :
       {Case{"rooms", false, flat}, Case{"rooms", true, flat}, Case{"asteroids", false, deep},
        Case{"asteroids", true, deep}}) {
    std::array fastest{sim::forever, sim::forever};
    for (int pass = 0; pass < repeat; ++pass) {
      for (std::size_t i = 0; i < counts.size(); ++i) {
        const sim::Scenario scenario = crowd(kind, sizes[i], counts[i], reservations);
        const sim::Record record = sim::simulate(scenario);
        right = right && record.wrong == 0;
        fastest[i] = std::min(fastest[i],
                              static_cast<double>(record.total(&Load::other_ns)) / scenario.ticks);
      }
    }
    table.rows.push_back({kind, reservations ? "on" : "off", detail::duration(fastest[0]),
                          detail::duration(fastest[1]),
                          detail::rounded(fastest[1] / fastest[0]) + "×"});
  }
  fmt::print("{}", detail::to_markdown({table}));
  return right;
}

bool check_simulations() {
  bool holds = check_exact_followers();
  for (const char* name : {"stealth", "towers", "flight"}) {
    holds &= play_seeds(name, bundled(name)).holds();
  }
  const Tally booked = play_seeds("dogfight", bundled("dogfight"));
  const Tally unbooked = play_seeds("dogfight, no reservations",
                                    bundled("dogfight", {{"search.reservations", "false"}}));
  // Agents that stood still would not collide either.
  const bool still_hunts = 2 * booked.arrivals > unbooked.arrivals && booked.catches >= seeds;
  return holds && booked.holds() && unbooked.holds() && still_hunts &&
         5 * booked.agent_collisions < unbooked.agent_collisions;
}

}  // namespace navbench::bench
