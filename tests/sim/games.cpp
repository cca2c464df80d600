#include "games.hpp"

#include <fmt/format.h>

#include "frames.hpp"
#include "navbench/algorithms/registry.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/sim/simulation.hpp"
#include "navbench/world/generate.hpp"

namespace navbench::detail::sim {
namespace {

template <class Value>
Value one_of(Random& random, std::initializer_list<Value> values) {
  return values.begin()[random.below(values.size())];
}

World random_world(Random& random) {
  const auto make = [&](const char* kind, Extent size, std::map<std::string, double> knobs) {
    return generate(find_generator(kind), {size, random.next(), std::move(knobs)});
  };
  const Extent flat{random.between(12, 36), random.between(12, 28)};
  const double width = one_of(random, {1, 1, 2, 3, 5});
  switch (random.below(8)) {
    case 0:
      return make("maze", flat, {{"corridor", width}, {"loops", 0.3}});
    case 1:
    case 2:
      return make("rooms", flat, {{"room", width + random.between(2, 6)}, {"door", width}});
    case 3:
      return make("random", flat, {{"density", one_of(random, {0.02, 0.1, 0.3})}});
    case 4:
      return make("caves", flat, {{"density", 0.38}});
    case 5: {
      const int rows = static_cast<int>(width);
      return Grid(flat.width, rows, std::string(Extent{flat.width, rows}.cells(), '.'));
    }
    case 6:
      return make("asteroids", {14, 12, 8}, {{"radius", 2}, {"density", 0.12}});
    default:
      return make("building", {13, 13, 9}, {{"room", 5}, {"door", 2}, {"storey", 3}});
  }
}

World with_mud(World world, Random& random) {
  for (int i = 0; i < 40 && world.grid() != nullptr; ++i) {
    const Extent size = world.extent();
    const Cell cell{random.between(0, size.width - 1), random.between(0, size.height - 1)};
    if (world.is_free(cell, {})) world = world.patched(cell, Grid(1, 1, "S"));
  }
  return world;
}

Rules random_rules(Random& random, int dimensions) {
  Rules rules;
  if (random.chance(0.15)) rules.moves = 2 * dimensions;
  rules.cut_corners = random.chance(0.15);
  if (!rules.cut_corners) {
    rules.smoothing = static_cast<Smoothing>(random.below(5));
    if (random.chance(0.15)) rules.radius = one_of(random, {0.3, 0.5, 1.0, 1.5});
  }
  if (random.chance(0.1)) rules.footprint = {2, random.between(1, 2), 1};
  if (random.chance(0.12)) rules.terrain = Terrain::parse(one_of(random, {"S=6", "S=0.5"}));
  if (random.chance(0.05)) rules.entry_costs = {{'S', 4}};
  if (random.chance(0.08)) rules.obstacles = {{{6, 4}, 2}};
  if (random.chance(0.1)) rules.turn_cost = 1;
  if (random.chance(0.1)) rules.snap_radius = 3;
  if (random.chance(0.1)) rules.budget.max_expanded = 60;
  rules.partial = random.chance(rules.budget.max_expanded ? 0.7 : 0.05);
  if (dimensions == 2 && random.chance(0.04)) rules.endpoints = Endpoints::corners;
  return rules;
}

Group random_group(Role role, const Scenario& scenario, Random& random) {
  Group group{.role = role, .count = random.between(1, 5)};
  group.build.speed = one_of(random, {2.0, 4.0, 5.5, 9.0, 30.0});
  group.build.radius = std::max(one_of(random, {0.3, 0.5}), scenario.search.rules.radius);
  if (random.chance(0.08) && !scenario.search.rules.cut_corners) group.build.radius += 0.8;
  group.senses = {.cone = one_of(random, {90.0, 360.0}), .hearing = one_of(random, {0.0, 5.0})};
  group.arrive = one_of(random, {0.25, 1.5, 1.5});
  group.charge = one_of(random, {0.0, 4.0, 8.0});
  group.rest = one_of(random, {0.0, 0.5});
  const Arena arena(scenario.world, scenario.rules_of(group));
  if (arena.islands().count() == 0) throw InputError("it fits nowhere");
  const Cell home = arena.random_home(random);
  if (random.chance(0.4)) group.at = {home};
  if (role == Role::runner || (role != Role::watcher && random.chance(0.3)))
    group.route = {home, arena.anywhere(random, home), arena.anywhere(random, home)};
  if (role == Role::runner) {
    group.waves = random.between(1, 6);
    group.every = one_of(random, {0.2, 1.0, 3.0});
  }
  return group;
}

/// Throws InputError if the parts do not go together.
Scenario draw_game(Random& random) {
  const Registry registry;
  const char* algo = one_of(
      random, {"astar", "astar", "astar", "jps", "theta", "lazy-theta", "polyanya", "visibility-ch",
               "hpa", "octree", "navmesh", "dstar-lite", "flow-field", "boost-astar", "greedy"});
  Scenario scenario{with_mud(random_world(random), random), registry.choose(algo)};
  scenario.seed = random.next();
  scenario.drift = false;
  scenario.tick_rate = one_of(random, {3, 5, 10, 30});
  scenario.ticks = std::min(200, 20 * scenario.tick_rate);
  scenario.search.budget =
      one_of<std::uint64_t>(random, {6000, 60000, 150000}) / 3 / scenario.tick_rate;
  scenario.search.rules = random_rules(random, scenario.world.dimensions());
  scenario.search.reservations = true;
  const bool has_towers = scenario.world.dimensions() == 2 && random.chance(0.25);
  for (const Role role :
       {Role::guard, Role::watcher, Role::target, Role::traveller, Role::runner}) {
    if (random.chance(0.6) || (role == Role::runner && has_towers))
      scenario.groups.push_back(random_group(role, scenario, random));
  }
  if (has_towers) {
    scenario.towers = {1000, 0.3, random.between(1, 2), one_of(random, {0.0, 2.0})};
  } else if (random.chance(0.2)) {
    scenario.obstacles = {random.between(1, 4), random.between(1, 2), 3};
  }
  if (scenario.groups.size() < 2) throw InputError("too few groups");
  // Its first tick refuses an algorithm that lacks a rule, and obstacles that have no room.
  Simulation(scenario).step();
  return scenario;
}

std::string first_fault(const Scenario& scenario, const Record& record) {
  std::string fault = wall_fault(scenario, record);
  if (fault.empty() && scenario.search.reservations) fault = crowding_fault(scenario, record);
  if (fault.empty()) fault = record.first_fault;
  const auto collisions =
      record.total(&Load::wall_collisions) +
      (scenario.search.reservations ? record.total(&Load::agent_collisions) : 0);
  if (fault.empty() && collisions > 0) fault = "it counts collisions that its frames do not show";
  return fault;
}

}  // namespace

Scenario random_game(std::uint64_t seed) {
  Random random(seed);
  for (int tries = 1;; ++tries) {
    try {
      return draw_game(random);
    } catch (const InputError&) {
      if (tries == 200) throw;
    }
  }
}

Season play_games(std::uint64_t first_seed, std::uint64_t last_seed) {
  Season season;
  for (std::uint64_t seed = first_seed; seed <= last_seed; ++seed, ++season.games) {
    Scenario scenario = random_game(seed);
    std::string fault;
    const auto play = [&](bool reservations, Season::Score& score) {
      scenario.search.reservations = reservations;
      const Record record = simulate(scenario, /*film=*/true);
      season.agent_ticks += record.mover_ticks;
      score.arrivals += record.arrivals;
      score.catches += record.catches;
      if (const std::string found = first_fault(scenario, record);
          fault.empty() && !found.empty()) {
        fault = fmt::format("game {}, {} {} reservations: {}", seed, scenario.algo.typed,
                            reservations ? "with" : "without", found);
      }
      return record.arrivals > 0;
    };
    const bool arrive = play(true, season.booked);
    season.jammed += play(false, season.unbooked) && !arrive ? 1 : 0;
    if (!fault.empty()) season.faults.push_back(fault);
  }
  return season;
}

}  // namespace navbench::detail::sim
