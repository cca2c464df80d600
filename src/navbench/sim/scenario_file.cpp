#include "navbench/sim/scenario_file.hpp"

#include <array>

#include "navbench/algorithms/rule_support.hpp"
#include "navbench/core/legend.hpp"
#include "navbench/formats/settings.hpp"
#include "navbench/load.hpp"
#include "navbench/sim/group_tables.hpp"
#include "navbench/sim/keys.hpp"
#include "navbench/sim/scenery.hpp"
#include "navbench/support/text_reader.hpp"

namespace navbench::detail::sim {
namespace {

namespace fs = std::filesystem;
using Kind = Setting::Kind;

/// An override of either budget takes the place of both of the file's.
void read_budgets(Keys& keys, SearchSettings& search) {
  std::uint64_t expansions = 0;
  double ms = 0;
  const Setting* counted = keys.number("budget", expansions, 1, INT64_MAX);
  const Setting* timed = keys.number("budget_ms", ms, tiny);
  const auto rank = [](const Setting* setting) {
    return setting == nullptr ? 0 : setting->line < first_override_line ? 1 : 2;
  };
  if (counted != nullptr) search.budget = expansions;
  if (timed != nullptr && rank(timed) >= rank(counted)) search.budget_ms = ms;
  if (rank(timed) > rank(counted)) search.budget.reset();
}

void read_search(const Setting& table, SearchSettings& search) {
  Keys keys(table);
  read_budgets(keys, search);
  for (const Option<Rules>& rule : rule_table()) {
    const Setting* setting = rule.has(in_suites) ? keys.find(rule.name) : nullptr;
    if (setting != nullptr) read_setting(rule, *setting, search.rules);
  }
  // No curve can follow a path that cuts corners.
  if (search.rules.cut_corners && &place_of(table, "smooth") == &table)
    search.rules.smoothing = Smoothing::collinear;
  keys.boolean("reservations", search.reservations);
  keys.number("retry", search.retry);
  keys.refuse_others();
}

void read_towers(const Setting& table, Scenario& scenario) {
  Keys keys(table);
  TowerSettings& towers = scenario.towers;
  towers.count = static_cast<int>(huge);
  keys.number("count", towers.count);
  keys.number("every", towers.every, tiny);
  keys.number("size", towers.size, 1, 1000);
  keys.number("lifetime", towers.lifetime, tiny);
  keys.refuse_others();
  if (scenario.world.dimensions() != 2) fault(table, "towers stand on a grid, and this map is 3D");
  if (std::ranges::count(scenario.groups, Role::runner, &Group::role) == 0) {
    fault(table, "towers are built in the way of runners, and there are none");
  }
  for (const Group& group : scenario.groups) {
    if (group.role == Role::runner && towers.count > 0)
      blame(table, [&] { route_of(group, scenario); });
  }
}

void read_obstacles(const Setting& table, Scenario& scenario) {
  Keys keys(table);
  ObstacleSettings& obstacles = scenario.obstacles;
  obstacles.count = 1;
  keys.number("count", obstacles.count, 0, most_in_group);
  obstacles.line = place_of(table, "count").line;
  const Extent extent = scenario.world.extent();
  const int depth = scenario.world.dimensions() == 2 ? extent.width : extent.depth;
  keys.number("size", obstacles.size, 1, std::min({extent.width, extent.height, depth}));
  keys.number("speed", obstacles.speed, tiny, scenario.tick_rate);
  keys.boolean("yield", obstacles.yield);
  keys.refuse_others();
}

Choice read_algorithm(const Setting& algo, const Scenario& scenario, Registry registry,
                      const fs::path& folder) {
  if (algo.line < first_override_line) registry.set_folder(folder.string());
  return blame(algo, [&] {
    Choice choice = registry.choose(algo.text());
    for (const Rules& rules : scenario.all_rules())
      require_support(registry, choice, {scenario.world, rules});
    return choice;
  });
}

fs::path find_map(const fs::path& name, const fs::path& folder, const BundledMaps& bundled) {
  std::error_code ignored;
  if (bundled.folder.empty() || name.has_parent_path() ||
      fs::symlink_status(folder / name, ignored).type() != fs::file_type::not_found ||
      !fs::is_regular_file(bundled.folder / name, ignored)) {
    return folder / name;
  }
  if (bundled.notify) {
    bundled.notify(fmt::format("there is no {}, so the bundled one is used",
                               printable((folder / name).string())));
  }
  return bundled.folder / name;
}

/// A Terrain forgets a cost that is the letter's default, which must override the world's too.
std::string typed_costs(const Setting* search) {
  const Setting* costs = search != nullptr ? Keys(*search).find("costs") : nullptr;
  if (costs == nullptr) return "";
  return std::get<std::string>(read_value(*costs, ValueKind::letters, {}, ""));
}

/// `replaced` are the settings that would have made the world.
void take_world(const GivenWorld& given, std::array<const Setting*, 2> replaced,
                const Setting* search, Scenario& scenario) {
  for (const Setting* setting : replaced) {
    if (setting != nullptr && setting->line >= first_override_line)
      fault(*setting, "a world was given, which is loaded already");
  }
  scenario.world = given.world;
  scenario.map_file = given.name;
  scenario.search.rules.terrain = Terrain::parse(costs_over(given.costs, typed_costs(search)));
}

void bind_terrain(Scenario& scenario) {
  Terrain& terrain = scenario.search.rules.terrain;
  terrain = terrain.bound_to(scenario.world.legend());
  if (!terrain.is_free(Terrain::open_letter) || terrain.is_free(Terrain::wall_letter))
    throw InputError("costs: in a simulation '.' is always free and '@' is always blocked");
}

/// Takes the rules one by one, so that an error has the line of the first that does not suit the
/// map, or those before it.
void check_rules(const Scenario& scenario, const Setting* search) {
  const Map map = scenario.world;
  Rules so_far;
  for (const Option<Rules>& rule : rule_table()) {
    if (search == nullptr || !rule.has(in_suites)) continue;
    const Setting& setting = place_of(*search, rule.name);
    if (&setting == search) continue;
    read_setting(rule, setting, so_far);
    blame(setting, [&] { map->resolved(so_far); });
  }
  map->resolved(scenario.search.rules);
}

Scenario read_root(const Setting& root, const fs::path& file, const Registry& registry,
                   LoadOptions options, const BundledMaps& bundled, const GivenWorld* given,
                   const Completion& completion) {
  Keys keys(root);
  Scenario scenario{
      .world = Grid(1, 1, "."), .algo = registry.choose("astar"), .title = file.stem().string()};
  if (const Setting* title = keys.find("title")) scenario.title = title->text();
  keys.number("ticks", scenario.ticks, 1, 10'000'000);
  keys.number("tick_rate", scenario.tick_rate, 1, 1000);
  keys.number("seed", scenario.seed, 0, INT64_MAX);
  keys.boolean("drift", scenario.drift);
  const Setting* search = keys.find("search");
  if (search != nullptr) read_search(*search, scenario.search);
  const Setting* level = keys.find("level");
  if (level != nullptr) options.level = read_level_settings(*level);
  const Setting* map = keys.find("map");
  const Setting* algo = keys.find("algo");
  const Setting* agents = keys.find("agents");
  const Setting* towers = keys.find("towers");
  const Setting* obstacles = keys.find("obstacles");
  keys.refuse_others();

  const fs::path folder = file.parent_path();
  if (given != nullptr) {
    take_world(*given, {map, level}, search, scenario);
  } else if (map != nullptr) {
    scenario.map_file =
        find_map(map->text(), map->line < first_override_line ? folder : fs::path(), bundled);
    options.terrain = scenario.terrain();
    scenario.world = blame(*map, [&] { return load_world(scenario.map_file, options); });
  } else {
    throw InputError("there is no map: add a line such as map = \"level.map\"");
  }
  blame(search != nullptr ? *search : root, [&] { bind_terrain(scenario); });
  if (completion.add_rules) completion.add_rules(scenario.world, scenario.search.rules);
  check_rules(scenario, search);
  if (agents == nullptr)
    throw InputError("there are no agents: add a table such as [agents.guards]");
  scenario.groups = read_groups(*agents, scenario);
  if (towers != nullptr) read_towers(*towers, scenario);
  if (obstacles != nullptr) read_obstacles(*obstacles, scenario);
  if (scenario.towers.count > 0 && scenario.obstacles.count > 0) {
    fault(*obstacles, "a scenario may have towers or moving obstacles, but not both");
  }
  if (completion.chooses_algo) return scenario;
  const Setting astar{"algo", 0, Kind::text, "astar"};
  scenario.algo = read_algorithm(algo != nullptr ? *algo : astar, scenario, registry, folder);
  return scenario;
}

}  // namespace

Scenario parse_scenario(std::string_view toml, const fs::path& file, const Registry& registry,
                        const Overrides& overrides, const LoadOptions& options,
                        const BundledMaps& bundled, const GivenWorld* given,
                        const Completion& completion) {
  const auto source_of = [&](std::size_t line) -> std::pair<std::string, std::size_t> {
    if (line < first_override_line) return {file.string(), line};
    const Override& change = overrides.at(line - first_override_line);
    return {"the setting " + quote(change.key + "=" + change.value), 0};
  };
  try {
    Setting root = parse_toml(toml);
    for (std::size_t i = 0; i < overrides.size(); ++i) {
      put_override(overrides[i], first_override_line + i, root);
    }
    Scenario scenario = read_root(root, file, registry, options, bundled, given, completion);
    ObstacleSettings& obstacles = scenario.obstacles;
    std::tie(obstacles.source, obstacles.line) = source_of(obstacles.line);
    return scenario;
  } catch (const InputError& error) {
    const auto [source, line] = source_of(error.line());
    if (error.line() < first_override_line) throw InputError(source, line, error.cause());
    throw InputError(source + ": " + error.cause());
  }
}

fs::path find_scenario(const fs::path& typed, const BundledMaps& maps) {
  if (typed.extension().string().ends_with("map")) {
    throw InputError(
        typed.string(),
        "this is a map, and a simulation is a TOML file that names one, such as stealth.toml");
  }
  return find_file(typed, maps.folder / "sim", maps.notify, ".toml");
}

Scenario read_scenario(const fs::path& file, const Registry& registry, const Overrides& overrides,
                       const LoadOptions& options, const BundledMaps& bundled,
                       const GivenWorld* given, const Completion& completion) {
  const InputFile text = as_text(read_input(file, {".toml"}, limits_of(options)));
  return parse_scenario(text.bytes, file, registry, overrides, options, bundled, given, completion);
}

}  // namespace navbench::detail::sim
