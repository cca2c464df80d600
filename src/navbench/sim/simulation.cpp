#include "navbench/sim/simulation.hpp"

#include <fmt/format.h>

#include <bit>
#include <unordered_set>

#include "navbench/core/stopwatch.hpp"

namespace navbench::detail::sim {
namespace {

using Incident = Film::Incident::Kind;
using Route = std::shared_ptr<const std::vector<Cell>>;

/// An agent is stuck if it has somewhere to go, and has kept this near one place for this long.
constexpr double stuck_radius = 2;
constexpr double stuck_seconds = 10;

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
    agent.home = arena.anywhere(agent.random, arena.cell_of_largest_island());
  }
  if (group.role == Role::guard && !agent.route) agent.route = random_round(agent, arena);
}

/// Each agent draws from a stream of its own, so that one's fate does not change another's choices.
std::vector<Agent> make_agents(const Scenario& scenario, const Arena& arena) {
  Random seeds(scenario.seed);
  std::vector<Agent> agents;
  for (const Group& group : scenario.groups) {
    Route route;
    if (!group.route.empty()) {
      route = shared(group.role == Role::guard ? patrol_points(group.route, group.interval, arena)
                                               : group.route);
    }
    for (std::int64_t wave = 0; wave < group.waves; ++wave) {
      const std::int64_t entry = wave * scenario.ticks_in(group.every);
      for (int number = 0; number < group.count && entry < scenario.ticks; ++number) {
        agents.push_back({.group = &group,
                          .random = Random(seeds.next()),
                          .entry_tick = static_cast<int>(entry),
                          .route = route});
        give_home(agents.back(), number, arena);
      }
    }
  }
  return agents;
}

double widest_body(const Scenario& scenario) {
  double widest = 0;
  for (const Group& group : scenario.groups) widest = std::max(widest, group.build.radius);
  return widest;
}

std::array<float, 3> floats(Position at) {
  return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
}

}  // namespace

Simulation::Simulation(Scenario scenario, bool film, const ProgressCallback& on_preparing)
    : scenario_(std::move(scenario)),
      arena_(scenario_.world, scenario_.terrain()),
      agents_(make_agents(scenario_, arena_)),
      behaviour_(scenario_, arena_, agents_),
      navigator_(scenario_, arena_, agents_, record_, on_preparing),
      scenery_(scenario_, arena_, agents_, navigator_, record_, ~scenario_.seed),
      widest_(widest_body(scenario_)),
      bodies_(2 * widest_, arena_.dimensions()) {
  constexpr std::uint64_t most_poses = 50'000'000;
  if (film && agents_.size() * scenario_.ticks > most_poses) {
    throw InputError(
        fmt::format("{} agents for {} ticks are too many to keep frames of, as the "
                    "limit is {} in all",
                    agents_.size(), scenario_.ticks, most_poses));
  }
  if (film) record_.film.emplace();
  for (const Agent& agent : agents_) {
    record_.groups.push_back(agent.group - scenario_.groups.data());
    if (film)
      record_.film->patrols.push_back(agent.group->role == Role::guard ? agent.route : nullptr);
  }
  admit_agents();
}

/// Each gets a cell to itself, as near its home as there is one.
void Simulation::admit_agents() {
  std::unordered_set<std::uint64_t> taken;
  const auto index = [this](Cell cell) { return index_of(cell, arena_.world().extent()); };
  const auto is_due = [this](const Agent& agent) { return agent.entry_tick == tick(); };
  if (std::ranges::none_of(agents_, is_due)) return;
  for (const Agent& agent : agents_) {
    if (agent.moves()) taken.insert(index(cell_at(agent.body.position)));
  }
  for (std::size_t i = 0; i < agents_.size(); ++i) {
    if (!is_due(agents_[i])) continue;
    const Cell cell = arena_.nearest(agents_[i].home, [&](Cell other) {
      return !taken.contains(index(other)) && navigator_.is_vacant(other, i);
    });
    put(i, cell);
    if (!agents_[i].moves()) continue;
    taken.insert(index(cell));
    ++record_.movers;
  }
}

void Simulation::put(std::size_t agent, Cell cell) {
  Agent& who = agents_[agent];
  who.is_present = true;
  who.body = {.position = centre_of(cell), .facing = heading(who.group->facing)};
  who.anchor = who.body.position;
  who.anchor_tick = tick();
  if (who.moves()) navigator_.enter(agent, cell);
  behaviour_.begin(who);
}

void Simulation::step() {
  const Stopwatch clock;
  Load load;
  navigator_.set_tick(tick());
  scenery_.tick(tick());
  if (tick() > 0) admit_agents();
  act_on(behaviour_.think(tick()));
  const std::int64_t checking_ns = navigator_.tick(load);
  for (Agent& agent : agents_) {
    if (agent.moves()) move(agent, load);
  }
  count_contacts(load);
  load.other_ns = clock.elapsed_ns() - checking_ns - load.pathfinding_ns();
  observe(load);
  record_.ticks.push_back(load);
}

/// A target that is caught begins again at the next point of its script, or else anywhere. At one
/// fixed place, a guard would catch it over and over.
void Simulation::act_on(const Outcomes& outcomes) {
  record_.arrivals += outcomes.arrivals;
  record_.catches += outcomes.caught.size();
  for (const std::size_t index : outcomes.finished) {
    navigator_.leave(index);
    agents_[index].is_present = false;
  }
  for (const std::size_t index : outcomes.caught) {
    Agent& target = agents_[index];
    note(Incident::caught, target.body.position);
    navigator_.leave(index);
    ++target.life;
    const Cell place =
        target.route ? (*target.route)[target.next] : arena_.anywhere(target.random, target.home);
    if (target.route) target.next = (target.next + 1) % target.route->size();
    put(index, arena_.nearest(place, [&](Cell cell) { return navigator_.is_vacant(cell, index); }));
  }
}

void Simulation::move(Agent& agent, Load& load) {
  constexpr double slowest_heading = 0.2;
  const double seconds = scenario_.tick_seconds();
  Body& body = agent.body;
  const bool has_plan = !agent.trip.timetable.empty() || !agent.trip.course.empty();
  if (!scenario_.drift && has_plan && arena_.is_free(cell_at(body.position))) {
    follow_exactly(agent);
  } else {
    constexpr Build weightless{.thrust = forever};
    accelerate(body, scenario_.drift ? agent.group->build : weightless, steer(agent), seconds);
    if (coast(body, arena_, seconds)) {
      ++load.wall_collisions;
      note(Incident::wall_collision, body.position);
    }
  }
  if (agent.state != State::pursue && length(body.velocity) > slowest_heading) {
    turn(body, body.velocity, seconds);
  }
}

/// It stops short of a wall that has come since the plan was made.
void Simulation::follow_exactly(Agent& agent) const {
  Trip& trip = agent.trip;
  Body& body = agent.body;
  trip.course.advance(agent.group->build.speed * scenario_.tick_seconds());
  Position to =
      trip.timetable.empty() ? trip.course.mark() : position_at(trip.timetable, tick() + 1);
  if (!arena_.is_free(cell_at(to))) to = body.position;
  body.velocity = (to - body.position) * scenario_.tick_rate;
  body.engines_on = to != body.position;
  body.position = to;
  body.touches_wall = false;
  if (body.engines_on) trip.progress_tick = tick();
}

/// The velocity that the agent would like to have.
Position Simulation::steer(Agent& agent) const {
  constexpr double least_lead = 0.7;
  constexpr double timetable_lead_seconds = 0.15;
  constexpr double catching_up = 1.3;
  const Build& build = agent.group->build;
  const Body& body = agent.body;
  Trip& trip = agent.trip;
  const double seconds = scenario_.tick_seconds();
  const auto towards = [&](Position point) {
    return limited((point - body.position) * (1 / seconds), build.speed);
  };
  if (const Cell cell = cell_at(body.position); !arena_.is_free(cell)) {
    if (!trip.refuge || !arena_.is_free(*trip.refuge)) trip.refuge = arena_.nearest_free(cell);
    return towards(centre_of(*trip.refuge));
  }
  trip.refuge.reset();

  Position wanted;
  if (!trip.timetable.empty()) {
    const double lead = std::max(timetable_lead_seconds, seconds);
    const Position due = position_at(trip.timetable, tick() + lead * scenario_.tick_rate);
    wanted = limited((due - body.position) * (1 / lead), catching_up * build.speed);
  } else if (trip.quarry) {
    wanted = towards(*trip.quarry);
  } else if (!trip.course.empty()) {
    // It looks about as far ahead as it needs to stop, and two ticks at the least.
    const double speed = length(body.velocity);
    const double stopping = speed * speed * build.mass / (2 * build.thrust);
    if (trip.course.lead(body.position, std::max({least_lead, stopping, 2 * speed * seconds}))) {
      trip.progress_tick = tick();
    }
    wanted = towards(trip.course.mark());
  }
  return clear_of_walls(wanted, body, build, arena_);
}

void Simulation::count_contacts(Load& load) {
  std::vector<Pair> contacts;
  bodies_.reset(agents_.size());
  for (std::size_t i = 0; i < agents_.size(); ++i) {
    if (!agents_[i].moves()) continue;
    const Position at = agents_[i].body.position;
    const double radius = agents_[i].group->build.radius;
    bodies_.near(at, radius + widest_, [&](std::size_t other, double away) {
      if (away >= radius + agents_[other].group->build.radius) return;
      if (std::ranges::binary_search(contacts_, contacts.emplace_back(i, other))) return;
      ++load.agent_collisions;
      note(Incident::agent_collision, between(at, agents_[other].body.position, 0.5));
    });
    bodies_.add(i, at);
  }
  std::ranges::sort(contacts);
  contacts_ = std::move(contacts);
}

void Simulation::observe(Load& load) {
  for (std::size_t i = 0; i < agents_.size(); ++i) {
    Agent& agent = agents_[i];
    if (!agent.is_present) continue;
    const Body& body = agent.body;
    ++record_.time_in_state[static_cast<std::size_t>(agent.state)];
    load.agents += agent.moves() ? 1 : 0;
    if (agent.state == State::rest || distance(body.position, agent.anchor) > stuck_radius) {
      agent.anchor = body.position;
      agent.anchor_tick = tick();
    }
    std::uint64_t& print = record_.fingerprint;
    print += static_cast<std::uint64_t>(agent.state);
    for (const auto axis : axes) {
      print = Random(print ^ std::bit_cast<std::uint64_t>(body.position.*axis)).next();
    }
    if (!record_.film) continue;
    record_.film->poses.push_back({tick(), static_cast<std::uint32_t>(i), floats(body.position),
                                   floats(body.facing), agent.state, body.engines_on});
  }
  record_.mover_ticks += load.agents;
}

void Simulation::note(Incident kind, Position at) {
  if (record_.film) record_.film->incidents.push_back({tick(), kind, at});
}

Record Simulation::finish() {
  navigator_.finish();
  for (const Agent& agent : agents_) {
    if (!agent.moves()) continue;
    record_.in_walls += arena_.is_wall(cell_at(agent.body.position)) ? 1 : 0;
    record_.stuck += tick() - agent.anchor_tick > scenario_.ticks_in(stuck_seconds) ? 1 : 0;
  }
  return std::move(record_);
}

Record simulate(const Scenario& scenario, bool film, const std::function<bool(int)>& go_on,
                const ProgressCallback& on_preparing) {
  Simulation simulation(scenario, film, on_preparing);
  while (simulation.tick() < scenario.ticks && (!go_on || go_on(simulation.tick()))) {
    simulation.step();
  }
  return simulation.finish();
}

}  // namespace navbench::detail::sim
