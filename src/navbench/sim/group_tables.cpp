#include "navbench/sim/group_tables.hpp"

#include <array>
#include <numeric>
#include <span>

#include "navbench/sim/arena.hpp"
#include "navbench/sim/keys.hpp"
#include "navbench/sim/scenario_file.hpp"
#include "navbench/sim/vectors.hpp"

namespace navbench::detail::sim {
namespace {

using Kind = Setting::Kind;

constexpr std::array role_names{"guard", "watcher", "target", "traveller", "runner"};
constexpr std::int64_t most_agents = 100'000;
/// At about a microsecond each, these take a quarter of an hour.
constexpr std::int64_t most_agent_ticks = 1'000'000'000;

/// As in "an agent of radius 2.5".
std::string agent_of(const Rules& rules) {
  std::string text = "an agent";
  if (rules.radius > 0) text += fmt::format(" of radius {}", rules.radius);
  if (rules.has_footprint())
    text += " with the footprint " + to_string(rules.footprint, rules.dimensions());
  return text;
}

/// A body that does not fit on a free cell stands where it covers that cell.
Cell settled(const Setting& setting, Cell cell, const Arena& arena) {
  const World& world = arena.world();
  const Rules& rules = arena.rules();
  const bool is_ground = world.is_free(cell, rules.terrain) && !rules.cost_array.blocks(cell);
  const Cell nearest = arena.nearest_free(cell);
  const double away = distance(centre_of(cell), centre_of(nearest));
  const double covered = is_ground ? length(centre_of(arena.shape().high)) : 0;
  if (arena.is_free(nearest) && away <= std::max(rules.snap_radius, covered + 1e-9)) return nearest;
  const int dimensions = world.dimensions();
  if (!world.extent().contains(cell)) {
    fault(setting, fmt::format("{} is outside the map of {}", to_string(cell, dimensions),
                               to_string(world.extent(), dimensions)));
  }
  fault(setting,
        fmt::format("{} is {}; the nearest place is {}", to_string(cell, dimensions),
                    is_ground ? "too near a wall for " + agent_of(rules) : "a blocked cell",
                    to_string(nearest, dimensions)));
}

Cell read_point(const Setting& setting, const Arena& arena) {
  const int dimensions = arena.dimensions();
  const char* wanted = dimensions == 2 ? "points such as [3, 4]" : "points such as [3, 4, 5]";
  if (setting.kind != Kind::list) setting.refuse(wanted);
  if (std::ssize(setting.items) != dimensions) {
    fault(setting, fmt::format("{} takes {}, as the map is {}D", setting.key, wanted, dimensions));
  }
  std::array<int, 3> at{};
  for (int axis = 0; axis < dimensions; ++axis) at[axis] = setting.items[axis].number<int>();
  return settled(setting, {at[0], at[1], at[2]}, arena);
}

/// A list of points, or one. Each must have a path to the first point of `route`, if it has any,
/// unless partial paths will do.
std::vector<Cell> read_points(const Setting& setting, const Arena& arena,
                              const std::vector<Cell>* route) {
  const Rules& rules = arena.rules();
  const bool is_one = setting.each().front().kind != Kind::list;
  std::vector<Cell> cells;
  for (const Setting& item : is_one ? std::span(&setting, 1) : setting.each()) {
    const Cell cell = cells.emplace_back(read_point(item, arena));
    if (route == nullptr || rules.partial) continue;
    const Cell first = route->empty() ? cells.front() : route->front();
    if (arena.are_joined(cell, first)) continue;
    fault(item,
          fmt::format("there is no path between {} and {}{}; with search.partial = true, "
                      "agents go as near as they can",
                      to_string(first, arena.dimensions()), to_string(cell, arena.dimensions()),
                      rules.has_body() ? " for " + agent_of(rules) : ""));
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

Group read_group(const Setting& table, const Scenario& scenario, Arenas& arenas) {
  Keys keys(table);
  Group group{.name = table.key, .role = read_role(table, keys)};
  const bool moves = group.role != Role::watcher;
  group.build.radius = std::max(group.build.radius, scenario.search.rules.radius);
  if (moves) read_body(keys, group);
  const bool is_own = group.build.radius > scenario.search.rules.radius;
  const Setting& radius = is_own ? place_of(table, "radius") : table;
  const Arena& arena = *blame(radius, [&] { return &arenas.of(group); });
  if (arena.islands().count() == 0)
    fault(radius, agent_of(arena.rules()) + " fits nowhere on this map");
  if (const Setting* route = moves ? keys.find("route") : nullptr) {
    group.route = read_points(*route, arena, &group.route);
    if (group.route.size() < 2) fault(*route, "a route needs at least two points");
  }
  if (const Setting* at = keys.find("at")) {
    group.at = read_points(*at, arena, group.route.empty() ? nullptr : &group.route);
    group.count = static_cast<int>(group.at.size());
  }
  keys.number("count", group.count, 0, most_in_group);
  if (moves && group.role != Role::runner) keys.number("range", group.range, 2);
  if (!moves || group.role == Role::guard) read_senses(keys, group);
  read_habits(keys, group);
  keys.refuse_others(fmt::format("{}'s key", to_string(group.role)));
  if (group.role == Role::runner && group.route.empty()) fault(table, "runners need a route");
  return group;
}

}  // namespace

std::vector<Group> read_groups(const Setting& agents, const Scenario& scenario) {
  if (agents.kind != Kind::table) agents.refuse("tables, each headed as in [agents.guards]");
  Arenas arenas(scenario);
  const Islands& islands = arenas.plain().islands();
  if (islands.count() == 0) fault(agents, "the map has no free cell for agents");
  std::vector<Group> groups;
  const auto sizes = islands.sizes();
  const std::uint64_t free_cells = std::reduce(sizes.begin(), sizes.end());
  std::int64_t total = 0;
  std::uint64_t first_movers = 0;
  std::int64_t agent_ticks = 0;
  for (const Setting& table : agents.items) {
    const Group& group = groups.emplace_back(read_group(table, scenario, arenas));
    total += std::int64_t{group.count} * group.waves;
    first_movers += group.role == Role::watcher ? 0 : group.count;
    // Runners leave, so one wave stands for all.
    agent_ticks += std::int64_t{group.count} * scenario.ticks;
    const Setting& count = place_of(table, "count");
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

std::string_view to_string(Role role) { return role_names.at(static_cast<std::size_t>(role)); }

}  // namespace navbench::detail::sim
