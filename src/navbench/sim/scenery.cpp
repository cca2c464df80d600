#include "navbench/sim/scenery.hpp"

#include <fmt/format.h>

#include "navbench/core/boxes.hpp"
#include "navbench/sim/vectors.hpp"

namespace navbench::detail::sim {
namespace {

/// The cells that a box gains by a step along one axis.
Box front_of(Box box, Cell step) {
  for (const auto axis : cell_axes) {
    if (step.*axis > 0) box.low.*axis = ++(box.high.*axis);
    if (step.*axis < 0) box.high.*axis = --(box.low.*axis);
  }
  return box;
}

Position random_point_on(const std::vector<Position>& line, Random& random) {
  Course course(line, line.front());
  course.advance(random.fraction() * Path{.points = line}.length());
  return course.mark();
}

}  // namespace

Towers route_of(const Group& runners, const Scenario& scenario) {
  std::vector<Cell> waypoints = runners.at;
  waypoints.insert(waypoints.end(), runners.route.begin(), runners.route.end());
  return {scenario.world, std::move(waypoints), scenario.rules_of(runners)};
}

Scenery::Scenery(const Scenario& scenario, Arenas& arenas, const std::vector<Agent>& agents,
                 Navigator& navigator, Record& record, std::uint64_t seed)
    : scenario_(&scenario),
      arenas_(&arenas),
      agents_(&agents),
      navigator_(&navigator),
      record_(&record),
      random_(seed) {
  for (const Group& group : scenario.groups) {
    if (group.role == Role::runner && scenario.towers.count > 0)
      routes_.push_back(route_of(group, scenario));
  }
}

void Scenery::tick(int tick) {
  tick_ = tick;
  const ObstacleSettings& obstacles = scenario_->obstacles;
  if (tick == 0) {
    for (int i = 0; i < obstacles.count; ++i) add_obstacle();
    return;
  }
  if (obstacles.count > 0) move_obstacles();
  sell_old_tower();
  if (record_->towers < static_cast<std::uint64_t>(scenario_->towers.count) &&
      tick % scenario_->ticks_in(scenario_->towers.every) == 0) {
    build_tower();
  }
}

void Scenery::film(std::size_t id, Box box) {
  if (record_->film) record_->film->blocks.push_back({tick_, id, box});
}

/// In the box, or too near it to stop.
bool Scenery::has_agent(Box box) const {
  return std::ranges::any_of(*agents_, [box](const Agent& agent) {
    constexpr double berth = 1.25;
    const Position at = agent.body.position;
    const Box near = meeting(agent.arena->shape(), box);
    return agent.is_present && std::ranges::all_of(axes, [&](auto axis) {
             return at.*axis > centre_of(near.low).*axis - berth &&
                    at.*axis < centre_of(near.high).*axis + berth;
           });
  });
}

/// At most one is built in a tick, so at most one is due.
void Scenery::sell_old_tower() {
  const double lifetime = scenario_->towers.lifetime;
  if (lifetime == 0 || towers_.empty()) return;
  if (tick_ - towers_.front().built < scenario_->ticks_in(lifetime)) return;
  Box box;
  for (Towers& route : routes_) box = route.remove(towers_.front().corner);
  towers_.pop_front();
  edit_for_good({box, /*blocked=*/false});
  film(record_->towers_sold++, {box.low, box.low - Cell{1, 1}});
}

/// The player builds on a path that some runner is following.
void Scenery::build_tower() {
  constexpr int tries = 16;
  std::vector<const Agent*> runners;
  for (const Agent& agent : *agents_) {
    if (agent.is_present && agent.group->role == Role::runner) runners.push_back(&agent);
  }
  const int last = scenario_->towers.size - 1;
  for (int i = 0; i < tries && !runners.empty(); ++i) {
    const auto line = navigator_->line_of(*runners[random_.below(runners.size())]);
    if (line.empty()) continue;
    const Cell on_path = cell_at(random_point_on(line, random_));
    if (try_tower(on_path - Cell{random_.between(0, last), random_.between(0, last)})) return;
  }
}

bool Scenery::try_tower(Cell corner) {
  const Extent size{scenario_->towers.size, scenario_->towers.size};
  const Box box = box_of(size, corner);
  if (!arenas_->plain().is_free(box) || has_agent(box)) return false;
  const auto refuse = [this] {
    ++record_->towers_refused;
    return false;
  };
  for (const Towers& route : routes_) {
    if (route.check(corner, size) != Placement::accepted) return refuse();
  }
  if (would_wall_in(box)) return refuse();
  for (Towers& route : routes_) route.place(corner, size);
  edit_for_good({box});
  towers_.push_back({corner, tick_});
  film(record_->towers++, box);
  return true;
}

/// The routes stay open, but an agent might be cut off from its own.
bool Scenery::would_wall_in(Box tower) const {
  for (const Arena& now : *arenas_) {
    std::optional<Arena> then;
    for (const Agent& agent : *agents_) {
      if (agent.arena != &now || !agent.moves() || !agent.route) continue;
      if (!then) {
        then = now;
        then->follow(now.world().edited(tower, true), {&tower, 1});
        then->label_islands();
      }
      const auto reaches_route = [&agent](const Arena& arena) {
        return arena.are_joined(arena.nearest_free(agent.cell()), agent.route->front());
      };
      if (!reaches_route(*then) && reaches_route(now)) return true;
    }
  }
  return false;
}

void Scenery::edit_for_good(Edit edit) {
  navigator_->edit({&edit, 1});
  for (Arena& arena : *arenas_) arena.label_islands();
}

void Scenery::add_obstacle() {
  constexpr int tries = 1000;
  const int last = scenario_->obstacles.size - 1;
  const Cell across{last, last, arenas_->plain().dimensions() == 2 ? 0 : last};
  const Extent extent = arenas_->plain().world().extent();
  for (int i = 0; i < tries; ++i) {
    const Cell corner{random_.between(0, extent.width - 1), random_.between(0, extent.height - 1),
                      random_.between(0, extent.depth - 1)};
    const Box box{corner, corner + across};
    if (clipped(box, extent) != box || !arenas_->plain().is_free(box) || has_agent(box)) continue;
    // Most fly level, as a map is seldom as high as it is wide.
    const int way = random_.between(0, arenas_->plain().dimensions() == 2 ? 3 : 4);
    constexpr std::array<Cell, 5> steps{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}}};
    film(movers_.size(), box);
    movers_.push_back({box, steps.at(way)});
    navigator_->edit(std::array{Edit{box}});
    return;
  }
  const ObstacleSettings& obstacles = scenario_->obstacles;
  throw InputError(obstacles.source, obstacles.line,
                   fmt::format("the map has room for only {} of the {} obstacles", movers_.size(),
                               obstacles.count));
}

/// Each moves a cell at a time, in a tick of its own, and turns back at a wall or another obstacle.
void Scenery::move_obstacles() {
  const double cells_a_tick = scenario_->obstacles.speed * scenario_->tick_seconds();
  std::vector<Edit> edits;
  for (std::size_t id = 0; id < movers_.size(); ++id) {
    const double phase = static_cast<double>(id) / static_cast<double>(movers_.size());
    const auto cells_by = [&](int tick) { return std::floor(tick * cells_a_tick + phase); };
    if (cells_by(tick_) == cells_by(tick_ - 1)) continue;
    auto& [box, step] = movers_[id];
    const Box front = front_of(box, step);
    const Cell back = Cell{} - step;
    if (!arenas_->plain().is_free(front) ||
        std::ranges::any_of(edits, [front](Edit edit) { return overlap(edit.box, front); })) {
      step = back;
    } else if (!scenario_->obstacles.yield || !has_agent(front)) {
      box = {box.low + step, box.high + step};
      edits.push_back({front, true});
      edits.push_back({front_of(box, back), false});
      film(id, box);
    }
  }
  navigator_->edit(edits);
}

}  // namespace navbench::detail::sim
