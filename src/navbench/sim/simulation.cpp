#include "navbench/sim/simulation.hpp"

#include <fmt/format.h>

#include <bit>

#include "navbench/core/boxes.hpp"
#include "navbench/process/timer.hpp"

namespace navbench::detail::sim {
namespace {

using Incident = Film::Incident::Kind;

/// An agent is stuck if it has somewhere to go, and has kept this near one place for this long.
constexpr double stuck_radius = 2;
constexpr double stuck_seconds = 10;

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
      arenas_(scenario_),
      agents_(make_agents(scenario_, arenas_)),
      behaviour_(scenario_, agents_),
      navigator_(scenario_, arenas_, agents_, record_, on_preparing),
      scenery_(scenario_, arenas_, agents_, navigator_, record_, ~scenario_.seed),
      entrance_(scenario_, agents_, navigator_),
      span_(box_of(scenario_.search.rules.footprint)),
      widest_(widest_body(scenario_) + length(centre_of(span_.high))),
      bodies_(2 * widest_, scenario_.world.dimensions()) {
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

void Simulation::admit_agents() {
  entrance_.admit(tick(), std::bind_front(&Simulation::put, this));
}

void Simulation::put(std::size_t agent, Cell cell) {
  Agent& who = agents_[agent];
  who.is_present = true;
  who.body = {.position = centre_of(cell), .facing = heading(who.group->facing)};
  who.anchor = who.body.position;
  who.anchor_tick = tick();
  if (who.moves()) navigator_.enter(agent, cell);
  if (who.moves() && who.life == 0) ++record_.movers;
  behaviour_.begin(who);
}

void Simulation::step() {
  const Timer timer;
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
  load.other_ns =
      std::max<std::int64_t>(0, timer.stop().own_ns() - checking_ns - load.pathfinding_ns());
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
    target.is_present = false;
    ++target.life;
    const Cell place = target.route ? (*target.route)[target.next]
                                    : target.arena->anywhere(target.random, target.home);
    if (target.route) target.next = (target.next + 1) % target.route->size();
    entrance_.send_back(index, place);
  }
  if (!outcomes.caught.empty()) admit_agents();
}

void Simulation::move(Agent& agent, Load& load) {
  constexpr double slowest_heading = 0.2;
  const double seconds = scenario_.tick_seconds();
  Body& body = agent.body;
  if (!scenario_.drift && agent.arena->is_free(agent.cell())) {
    follow_exactly(agent);
  } else {
    constexpr Build weightless{.thrust = forever};
    accelerate(body, scenario_.drift ? agent.group->build : weightless, steer(agent), seconds);
    if (coast(body, *agent.arena, seconds)) {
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
  const Arena& arena = *agent.arena;
  const double reach = agent.group->build.speed * scenario_.tick_seconds();
  // It has got out of an obstacle that ran over it, and is no longer on its course.
  if (std::exchange(trip.refuge, std::nullopt)) trip.course = {};
  Position to = body.position;
  if (!trip.timetable.empty()) {
    to = position_at(trip.timetable, tick() + 1);
  } else if (trip.quarry) {
    to = to + limited(*trip.quarry - to, reach);
  } else if (!trip.course.empty()) {
    const auto is_open = [&](Position a, Position b) {
      return !trip.is_barred || arena.fits_along(a, b);
    };
    trip.course.advance(reach, is_open);
    to = trip.course.mark();
  }
  to = arena.off_edges(to);
  if (!arena.is_free(cell_at(to))) to = body.position;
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
  const Arena& arena = *agent.arena;
  Trip& trip = agent.trip;
  const double seconds = scenario_.tick_seconds();
  const auto towards = [&](Position point) {
    return limited((point - body.position) * (1 / seconds), build.speed);
  };
  if (const Cell cell = agent.cell(); !arena.is_free(cell)) {
    if (!trip.refuge || !arena.is_free(*trip.refuge)) trip.refuge = arena.nearest_free(cell);
    return towards(centre_of(*trip.refuge));
  }
  trip.refuge.reset();

  Position aim = body.position;
  Position wanted;
  if (!trip.timetable.empty()) {
    const double lead = std::max(timetable_lead_seconds, seconds);
    aim = position_at(trip.timetable, tick() + lead * scenario_.tick_rate);
    wanted = limited((aim - body.position) * (1 / lead), catching_up * build.speed);
  } else if (trip.quarry) {
    aim = *trip.quarry;
    wanted = towards(aim);
  } else if (!trip.course.empty()) {
    // It looks about as far ahead as it needs to stop, and two ticks at the least.
    const double speed = length(body.velocity);
    const double stopping = speed * speed * build.mass / (2 * build.thrust);
    if (trip.course.lead(body.position, std::max({least_lead, stopping, 2 * speed * seconds}))) {
      trip.progress_tick = tick();
    }
    aim = trip.course.mark();
    wanted = towards(aim);
  }
  return arena.cuts_corner(body.position, aim) ? wanted
                                               : clear_of_walls(wanted, body, build, arena);
}

void Simulation::count_contacts(Load& load) {
  std::vector<Pair> contacts;
  bodies_.reset(agents_.size());
  for (std::size_t i = 0; i < agents_.size(); ++i) {
    if (!agents_[i].moves()) continue;
    const Position at = agents_[i].body.position;
    const double radius = agents_[i].group->build.radius;
    bodies_.near(at, radius + widest_, [&](std::size_t other, double /*away*/) {
      const double away = length(beyond(meeting(span_, span_), at - agents_[other].body.position));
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
  record_.entry_wait_ticks += entrance_.waiting();
}

void Simulation::note(Incident kind, Position at) {
  if (record_.film) record_.film->incidents.push_back({tick(), kind, at});
}

Record Simulation::finish() {
  navigator_.finish();
  record_.waiting = entrance_.waiting();
  for (const Agent& agent : agents_) {
    if (!agent.moves()) continue;
    record_.in_walls += agent.arena->is_in_wall(agent.body.position) ? 1 : 0;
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
