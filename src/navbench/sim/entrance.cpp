#include "navbench/sim/entrance.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>

#include "navbench/core/boxes.hpp"
#include "navbench/sim/behaviour.hpp"

namespace navbench::detail::sim {
namespace {

using Route = std::shared_ptr<const std::vector<Cell>>;

Route shared(std::vector<Cell> cells) {
  return std::make_shared<const std::vector<Cell>>(std::move(cells));
}

/// A round of its own, for a guard that was given none.
Route random_round(Agent& guard, const Arena& arena) {
  constexpr int corners = 4;
  const Position home = centre_of(guard.home);
  std::vector<Cell> points{guard.home};
  for (int i = 1; i < corners; ++i) {
    const auto place = arena.random_place(guard.random, home, guard.group->range, guard.home);
    points.push_back(place.value_or(guard.home));
  }
  return shared(patrol_points(points, guard.group->interval, arena));
}

/// Those who go round a route are spread along it. Runners gather at its start.
void give_home(Agent& agent, int number, const Arena& arena) {
  const Group& group = *agent.group;
  if (!group.at.empty()) {
    agent.home = group.at[number % group.at.size()];
  } else if (agent.route) {
    const std::size_t size = agent.route->size();
    const std::size_t place = group.role == Role::runner ? 0 : number * size / group.count;
    agent.home = (*agent.route)[place];
    agent.next = (place + 1) % size;
  } else {
    agent.home = arena.random_home(agent.random);
  }
  if (group.role == Role::guard && !agent.route) agent.route = random_round(agent, arena);
}

/// The cells that bodies are in. One agent that comes back asks about only a few, and for those a
/// look at each body is far quicker than making a set.
class Taken {
 public:
  explicit Taken(std::size_t bodies) { unlisted_.reserve(bodies); }

  void add(const Arena& arena, Cell cell) { unlisted_.push_back(body_at(arena, cell)); }
  bool has_room(const Arena& arena, Cell cell) {
    constexpr std::uint64_t few = 32;
    const Extent extent = arena.world().extent();
    if (++questions_ > few) {
      for (const Box body : std::exchange(unlisted_, {}))
        for_each_cell(clipped(body, extent),
                      [&](Cell part) { cells_.insert(index_of(part, extent)); });
    }
    bool is_empty = true;
    for_each_cell(clipped(body_at(arena, cell), extent), [&](Cell part) {
      is_empty =
          is_empty && !cells_.contains(index_of(part, extent)) &&
          std::ranges::none_of(unlisted_, [&](const Box& body) { return body.contains(part); });
    });
    return is_empty;
  }

 private:
  static Box body_at(const Arena& arena, Cell cell) {
    return {cell + arena.shape().low, cell + arena.shape().high};
  }

  std::vector<Box> unlisted_;
  std::unordered_set<std::uint64_t> cells_;
  std::uint64_t questions_ = 0;
};

}  // namespace

/// Each agent draws from a stream of its own, so that one's fate does not change another's choices.
std::vector<Agent> make_agents(const Scenario& scenario, Arenas& arenas) {
  Random seeds(scenario.seed);
  std::vector<Agent> agents;
  for (const Group& group : scenario.groups) {
    if (group.count == 0) continue;
    const Arena& arena = arenas.of(group);
    Route route;
    if (!group.route.empty()) {
      route = shared(group.role == Role::guard ? patrol_points(group.route, group.interval, arena)
                                               : group.route);
    }
    for (std::int64_t wave = 0; wave < group.waves; ++wave) {
      const std::int64_t entry = wave * scenario.ticks_in(group.every);
      for (int number = 0; number < group.count && entry < scenario.ticks; ++number) {
        agents.push_back({.group = &group,
                          .arena = &arena,
                          .random = Random(seeds.next()),
                          .entry_tick = static_cast<int>(entry),
                          .route = route});
        give_home(agents.back(), number, arena);
      }
    }
  }
  return agents;
}

Entrance::Entrance(const Scenario& scenario, const std::vector<Agent>& agents,
                   const Navigator& navigator)
    : has_reservations_(scenario.search.reservations), agents_(&agents), navigator_(&navigator) {
  coming_.reserve(agents.size());
  for (std::size_t i = 0; i < agents.size(); ++i) coming_.emplace_back(agents[i].entry_tick, i);
  std::ranges::sort(coming_, std::greater());
}

/// Bookings reach far, and an agent must not jump over all of them to the end of a corridor. So it
/// looks only as far as its own group would spread, and a little more.
std::size_t Entrance::cells_to_try(const Agent& agent, int tick) const {
  constexpr std::size_t spare_bodies = 8;
  if (!has_reservations_ || tick == 0) return SIZE_MAX;
  return (agent.group->count + spare_bodies) * extent_of(agent.arena->shape()).cells();
}

void Entrance::admit(int tick, const Put& put) {
  for (; !coming_.empty() && coming_.back().first <= tick; coming_.pop_back()) {
    const std::size_t agent = coming_.back().second;
    line_.push_back({agent, (*agents_)[agent].home});
  }
  if (line_.empty()) return;
  Taken taken(agents_->size());
  for (const Agent& agent : *agents_) {
    if (agent.moves()) taken.add(*agent.arena, agent.cell());
  }
  std::set<std::pair<const Group*, Cell>> full;
  std::vector<Entrant> left;
  for (const Entrant& entrant : line_) {
    const Agent& who = (*agents_)[entrant.agent];
    const Arena& arena = *who.arena;
    const bool is_watcher = who.group->role == Role::watcher;
    const auto has_room = [&](Cell cell) {
      return taken.has_room(arena, cell) &&
             (is_watcher || navigator_->is_vacant(cell, entrant.agent));
    };
    std::optional<Cell> cell;
    if (!full.contains({who.group, entrant.place}))
      cell = arena.nearest(entrant.place, cells_to_try(who, tick), has_room);
    // A watcher is in nobody's way.
    if (cell || is_watcher) {
      put(entrant.agent, cell.value_or(entrant.place));
      if (!is_watcher) taken.add(arena, *cell);
    } else {
      full.emplace(who.group, entrant.place);
      left.push_back(entrant);
    }
  }
  line_ = std::move(left);
}

}  // namespace navbench::detail::sim
