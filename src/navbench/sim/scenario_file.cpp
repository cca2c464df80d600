#include "navbench/sim/scenario_file.hpp"

#include <array>
#include <numeric>
#include <span>

#include "navbench/algorithms/rule_support.hpp"
#include "navbench/core/legend.hpp"
#include "navbench/formats/settings.hpp"
#include "navbench/load.hpp"
#include "navbench/support/text_reader.hpp"
#include "navbench/support/toml_file.hpp"
#include "navbench/world/islands.hpp"

namespace navbench::detail::sim {
namespace {

namespace fs = std::filesystem;
using Kind = Setting::Kind;

constexpr std::array role_names{"guard", "watcher", "target", "traveller", "runner"};
constexpr int most_in_group = 10'000;
constexpr std::int64_t most_agents = 100'000;
/// At about a microsecond each, these take a quarter of an hour.
constexpr std::int64_t most_agent_ticks = 1'000'000'000;
constexpr double huge = 1e6;
constexpr double tiny = 1e-3;

/// Override i stands on the line `first_override_line + i`, which no file reaches.
constexpr std::size_t first_override_line = SIZE_MAX / 2;

[[noreturn]] void fault(const Setting& setting, const std::string& cause) {
  throw InputError("", setting.line, cause);
}

/// Gives an error from elsewhere the line of the setting that led to it.
template <class Step>
auto blame(const Setting& setting, Step step) {
  try {
    return step();
  } catch (const InputError& error) {
    if (error.file().empty() && error.line() > 0) throw;
    fault(setting, error.what());
  }
}

/// One table. The keys that are asked for are the ones that it may have.
class Keys {
 public:
  explicit Keys(const Setting& table) : table_(&table) {
    if (table.kind != Kind::table) table.refuse("a table");
  }

  const Setting* find(const std::string& key) {
    known_.push_back(key);
    const auto found = std::ranges::find(table_->items, key, &Setting::key);
    return found == table_->items.end() ? nullptr : &*found;
  }

  /// Null if the key is not given.
  template <class Number>
  const Setting* number(const std::string& key, Number& value,
                        std::type_identity_t<Number> least = 0,
                        std::type_identity_t<Number> most = static_cast<Number>(huge)) {
    const Setting* setting = find(key);
    if (setting == nullptr) return nullptr;
    const auto parsed =
        setting->kind == Kind::number ? parse_number<Number>(setting->value) : std::nullopt;
    if (!parsed || *parsed < least || *parsed > most) {
      setting->refuse(fmt::format("a {} from {} to {}",
                                  std::is_integral_v<Number> ? "whole number" : "number", least,
                                  most));
    }
    value = *parsed;
    return setting;
  }

  void boolean(const std::string& key, bool& value) {
    if (const Setting* setting = find(key)) value = setting->boolean();
  }

  void refuse_others(std::string_view what = "key") const {
    for (const Setting& setting : table_->items) {
      if (std::ranges::count(known_, setting.key) > 0) continue;
      fault(setting, unknown_name(what, setting.key, known_));
    }
  }

 private:
  const Setting* table_;
  std::vector<std::string> known_;
};

Cell read_point(const Setting& setting, const Scenario& scenario) {
  const World& world = scenario.world;
  const int dimensions = world.dimensions();
  const char* wanted = dimensions == 2 ? "points such as [3, 4]" : "points such as [3, 4, 5]";
  if (setting.kind != Kind::list) setting.refuse(wanted);
  if (std::ssize(setting.items) != dimensions) {
    fault(setting, fmt::format("{} takes {}, as the map is {}D", setting.key, wanted, dimensions));
  }
  std::array<int, 3> at{};
  for (int axis = 0; axis < dimensions; ++axis) at[axis] = setting.items[axis].number<int>();
  const Cell cell{at[0], at[1], at[2]};
  if (world.is_free(cell, scenario.terrain())) return cell;
  fault(setting, fmt::format("{} is {}", to_string(cell, dimensions),
                             world.extent().contains(cell)
                                 ? "a blocked cell"
                                 : "outside the map of " + to_string(world.extent(), dimensions)));
}

/// A list of points, or one. Each must have a path to `joined`, which the first sets if it is
/// empty.
std::vector<Cell> read_points(const Setting& setting, const Scenario& scenario,
                              const Islands* islands, std::optional<Cell>& joined) {
  const World& world = scenario.world;
  const bool is_one = setting.each().front().kind != Kind::list;
  std::vector<Cell> cells;
  for (const Setting& item : is_one ? std::span(&setting, 1) : setting.each()) {
    const Cell cell = cells.emplace_back(read_point(item, scenario));
    if (islands == nullptr) continue;
    if (!joined) joined = cell;
    if (islands->id(cell) == islands->id(*joined)) continue;
    fault(item,
          fmt::format("there is no path between {} and {}", to_string(*joined, world.dimensions()),
                      to_string(cell, world.dimensions())));
  }
  return cells;
}

Role read_role(const Setting& table, Keys& keys) {
  const std::vector<std::string> names(role_names.begin(), role_names.end());
  const Setting* setting = keys.find("role");
  if (setting == nullptr) {
    fault(table,
          fmt::format("the agents {} need a role: guard, watcher, target, traveller or runner",
                      quote(table.key)));
  }
  const auto found = std::ranges::find(names, setting->text());
  if (found == names.end()) fault(*setting, unknown_name("role", setting->text(), names));
  return static_cast<Role>(found - names.begin());
}

void read_body(Keys& keys, Group& group) {
  constexpr double fastest = 1000;
  keys.number("mass", group.build.mass, tiny);
  keys.number("thrust", group.build.thrust, tiny);
  keys.number("drag", group.build.drag);
  keys.number("speed", group.build.speed, tiny, fastest);
  keys.number("radius", group.build.radius);
  keys.number("arrive", group.arrive, 0.25);
}

void read_senses(Keys& keys, Group& group) {
  Senses& senses = group.senses;
  keys.number("sight", senses.sight);
  senses.alert_sight = 1.5 * senses.sight;
  keys.number("alert_sight", senses.alert_sight, senses.sight);
  keys.number("cone", senses.cone, 0, 360);
  keys.number("hearing", senses.hearing);
  keys.number("facing", group.facing, -360, 360);
}

void read_habits(Keys& keys, Group& group) {
  if (group.role == Role::guard) {
    keys.number("interval", group.interval, 1);
    keys.number("repath", group.repath);
    keys.number("charge", group.charge);
    keys.number("catch", group.catch_within);
    keys.number("extrapolate", group.extrapolate, 0, 60);
    keys.number("search_radius", group.search_radius);
    keys.number("search_points", group.search_points);
  } else if (group.role == Role::watcher) {
    keys.number("sweep", group.sweep, -huge);
    keys.number("alarm", group.alarm);
  } else if (group.role == Role::runner) {
    keys.number("waves", group.waves, 1, most_in_group);
    keys.number("every", group.every, tiny);
  } else {
    keys.number("rest", group.rest);
    if (group.role == Role::target) keys.number("flee", group.flee);
  }
}

Group read_group(const Setting& table, const Scenario& scenario, const Islands& islands) {
  Keys keys(table);
  Group group{.name = table.key, .role = read_role(table, keys)};
  const bool moves = group.role != Role::watcher;
  std::optional<Cell> joined;
  if (const Setting* route = moves ? keys.find("route") : nullptr) {
    group.route = read_points(*route, scenario, &islands, joined);
    if (group.route.size() < 2) fault(*route, "a route needs at least two points");
  }
  if (const Setting* at = keys.find("at")) {
    group.at = read_points(*at, scenario, joined ? &islands : nullptr, joined);
    group.count = static_cast<int>(group.at.size());
  }
  keys.number("count", group.count, 0, most_in_group);
  if (moves) read_body(keys, group);
  if (moves && group.role != Role::runner) keys.number("range", group.range, 2);
  if (!moves || group.role == Role::guard) read_senses(keys, group);
  read_habits(keys, group);
  keys.refuse_others(fmt::format("{}'s key", to_string(group.role)));
  if (group.role == Role::runner && group.route.empty()) fault(table, "runners need a route");
  return group;
}

std::vector<Group> read_groups(const Setting& agents, const Scenario& scenario) {
  const World& world = scenario.world;
  if (agents.kind != Kind::table) agents.refuse("tables, each headed as in [agents.guards]");
  const Islands islands(BitRows(world, scenario.terrain()), false);
  if (islands.count() == 0) fault(agents, "the map has no free cell for agents");
  std::vector<Group> groups;
  const auto sizes = islands.sizes();
  const std::uint64_t free_cells = std::reduce(sizes.begin(), sizes.end());
  std::int64_t total = 0;
  std::uint64_t first_movers = 0;
  std::int64_t agent_ticks = 0;
  for (const Setting& table : agents.items) {
    const Group& group = groups.emplace_back(read_group(table, scenario, islands));
    total += std::int64_t{group.count} * group.waves;
    first_movers += group.role == Role::watcher ? 0 : group.count;
    // Runners leave, so one wave stands for all.
    agent_ticks += std::int64_t{group.count} * scenario.ticks;
    const auto given = std::ranges::find(table.items, "count", &Setting::key);
    const Setting& count = given != table.items.end() ? *given : table;
    if (total > most_agents) fault(count, fmt::format("that is over {} agents", most_agents));
    if (first_movers > free_cells) {
      fault(count, fmt::format("that makes {} agents at once, on a map with {} free cells",
                               first_movers, free_cells));
    }
    if (agent_ticks > most_agent_ticks) {
      fault(count, fmt::format("with {} ticks, that is over {} agent-ticks", scenario.ticks,
                               most_agent_ticks));
    }
  }
  if (total == 0) fault(agents, "there are no agents");
  return groups;
}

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
    const Setting* setting = rule.has(in_simulations) ? keys.find(rule.name) : nullptr;
    if (setting != nullptr) read_setting(rule, *setting, search.rules);
  }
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
}

void read_obstacles(const Setting& table, Scenario& scenario) {
  Keys keys(table);
  ObstacleSettings& obstacles = scenario.obstacles;
  obstacles.count = 1;
  keys.number("count", obstacles.count, 0, most_in_group);
  const auto count = std::ranges::find(table.items, "count", &Setting::key);
  obstacles.line = count != table.items.end() ? count->line : table.line;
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
    require_support(registry, choice, {scenario.world, scenario.rules()});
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

/// Refuses what would pass over the terrain's factors, or wipe them off the map.
void check_factors(const Scenario& scenario, const Setting* search, const Setting* towers,
                   const Setting* obstacles) {
  if (!scenario.terrain().has_factors()) return;
  const auto refuse = [](const Setting& setting, const char* why) {
    fault(setting, fmt::format("{}: do without them, or make each of the costs 1 or blocked", why));
  };
  if (scenario.search.reservations) refuse(*search, "reservations take no heed of terrain factors");
  if (scenario.towers.lifetime > 0)
    refuse(*towers, "towers that are sold would wipe out terrain factors");
  if (scenario.obstacles.count > 0)
    refuse(*obstacles, "moving obstacles would wipe out terrain factors");
}

Scenario read_root(const Setting& root, const fs::path& file, const Registry& registry,
                   LoadOptions options, const BundledMaps& bundled, const GivenWorld* given) {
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
  if (agents == nullptr)
    throw InputError("there are no agents: add a table such as [agents.guards]");
  scenario.groups = read_groups(*agents, scenario);
  if (towers != nullptr) read_towers(*towers, scenario);
  if (obstacles != nullptr) read_obstacles(*obstacles, scenario);
  if (scenario.towers.count > 0 && scenario.obstacles.count > 0) {
    fault(*obstacles, "a scenario may have towers or moving obstacles, but not both");
  }
  check_factors(scenario, search, towers, obstacles);
  const Setting astar{"algo", 0, Kind::text, "astar"};
  scenario.algo = read_algorithm(algo != nullptr ? *algo : astar, scenario, registry, folder);
  return scenario;
}

}  // namespace

std::string_view to_string(Role role) { return role_names.at(static_cast<std::size_t>(role)); }

Scenario parse_scenario(std::string_view toml, const fs::path& file, const Registry& registry,
                        const Overrides& overrides, const LoadOptions& options,
                        const BundledMaps& bundled, const GivenWorld* given) {
  const auto place_of = [&](std::size_t line) -> std::pair<std::string, std::size_t> {
    if (line < first_override_line) return {file.string(), line};
    const auto& [key, value] = overrides.at(line - first_override_line);
    return {"the setting " + quote(key + "=" + value), 0};
  };
  try {
    Setting root = parse_toml(toml);
    for (std::size_t i = 0; i < overrides.size(); ++i) {
      put_override(overrides[i], first_override_line + i, root);
    }
    Scenario scenario = read_root(root, file, registry, options, bundled, given);
    ObstacleSettings& obstacles = scenario.obstacles;
    std::tie(obstacles.source, obstacles.line) = place_of(obstacles.line);
    return scenario;
  } catch (const InputError& error) {
    const auto [source, line] = place_of(error.line());
    if (error.line() < first_override_line) throw InputError(source, line, error.cause());
    throw InputError(source + ": " + error.cause());
  }
}

Scenario read_scenario(const fs::path& file, const Registry& registry, const Overrides& overrides,
                       const LoadOptions& options, const BundledMaps& bundled,
                       const GivenWorld* given) {
  const InputFile text = as_text(read_input(file, {".toml"}, limits_of(options)));
  return parse_scenario(text.bytes, file, registry, overrides, options, bundled, given);
}

}  // namespace navbench::detail::sim
