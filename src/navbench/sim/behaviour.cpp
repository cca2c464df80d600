#include "navbench/sim/behaviour.hpp"

#include <utility>

#include "navbench/sim/senses.hpp"

namespace navbench::detail::sim {
namespace {

/// After so many searches that found no way to a place, an agent picks the next.
constexpr int patience = 3;

double farthest_sense(const Senses& senses) { return std::max(senses.alert_sight, senses.hearing); }

template <class Reach>
double farthest(const Scenario& scenario, Reach reach) {
  double most = 0;
  for (const Group& group : scenario.groups) most = std::max(most, reach(group));
  return most;
}

bool is_near_goal(const Agent& agent, Position place, double radius) {
  return agent.trip.goal && distance(centre_of(*agent.trip.goal), place) <= radius;
}

void head_for_next(Agent& agent, State state, Cause cause) {
  agent.state = state;
  agent.trip.head_for((*agent.route)[agent.next], cause);
}

/// Between the nearest cells of two bodies, by their centres.
double distance_between(const Agent& a, const Agent& b) {
  const Box positions = meeting(a.arena->shape(), b.arena->shape());
  return length(beyond(positions, a.body.position - b.body.position));
}

void step_on(Agent& agent) { agent.next = (agent.next + 1) % agent.route->size(); }

Position catmull_rom(const std::array<Position, 4>& p, double t) {
  const Position linear = p[2] - p[0];
  const Position square = p[0] * 2 - p[1] * 5 + p[2] * 4 - p[3];
  const Position cube = (p[1] - p[2]) * 3 + p[3] - p[0];
  return p[1] + (linear + (square + cube * t) * t) * (t / 2);
}

}  // namespace

std::vector<Cell> patrol_points(std::span<const Cell> points, double interval, const Arena& arena) {
  constexpr double steps_a_cell = 8;
  std::vector<Cell> samples{points.front()};
  Position last = centre_of(points.front());
  double travelled = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::array<Position, 4> controls;
    for (std::size_t k = 0; k < controls.size(); ++k) {
      controls[k] = centre_of(points[(i + k + points.size() - 1) % points.size()]);
    }
    const int steps = static_cast<int>(steps_a_cell * (1 + distance(controls[1], controls[2])));
    for (int step = 1; step <= steps; ++step) {
      const Position at = catmull_rom(controls, static_cast<double>(step) / steps);
      travelled += distance(std::exchange(last, at), at);
      if (travelled < interval) continue;
      travelled -= interval;
      const Cell cell = arena.nearest_free(cell_at(at));
      const bool can_head_for = arena.rules().partial || arena.are_joined(cell, points.front());
      if (can_head_for && !arena.is_avoided(cell)) samples.push_back(cell);
    }
  }
  // A loop that is shorter than the interval is still walked, and so is one that is mostly out of a
  // wide body's reach.
  const bool is_wide = arena.shape().low != arena.shape().high;
  if (samples.size() < (is_wide ? points.size() : 2)) samples.assign(points.begin(), points.end());
  return samples;
}

Behaviour::Behaviour(const Scenario& scenario, std::vector<Agent>& agents)
    : scenario_(&scenario),
      agents_(&agents),
      targets_(farthest(scenario, [](const Group& group) { return farthest_sense(group.senses); }),
               scenario.world.dimensions()),
      guards_(farthest(scenario, [](const Group& group) { return group.alarm; }),
              scenario.world.dimensions()) {}

void Behaviour::begin(Agent& agent) const {
  switch (agent.group->role) {
    case Role::watcher:
      agent.state = State::watch;
      return;
    case Role::guard:
      return head_for_next(agent, State::patrol, Cause::patrol);
    case Role::runner:
      return head_for_next(agent, State::advance, Cause::advance);
    case Role::target:
    case Role::traveller:
      return set_out(agent);
  }
}

Outcomes Behaviour::think(int tick) {
  tick_ = tick;
  std::vector<Agent>& agents = *agents_;
  const auto for_each = [&agents](Role role, auto visit) {
    for (std::size_t i = 0; i < agents.size(); ++i) {
      if (agents[i].is_present && agents[i].group->role == role) visit(agents[i], i);
    }
  };
  targets_.reset(agents.size());
  guards_.reset(agents.size());
  for_each(Role::guard, [&](Agent& agent, std::size_t i) { guards_.add(i, agent.body.position); });
  for_each(Role::target, [&](Agent& agent, std::size_t i) {
    targets_.add(i, agent.body.position);
    agent.threat.reset();
  });
  for_each(Role::watcher, [&](Agent& agent, std::size_t) { watch(agent); });
  for_each(Role::guard, [&](Agent& agent, std::size_t) { guard(agent); });
  for_each(Role::target, [&](Agent& agent, std::size_t) { travel(agent); });
  for_each(Role::traveller, [&](Agent& agent, std::size_t) { travel(agent); });
  for_each(Role::runner, [&](Agent& agent, std::size_t i) { run(agent, i); });
  return std::exchange(outcomes_, {});
}

/// The nearest target that is seen, but a pursuer keeps to its own. And the nearest that is heard.
Behaviour::Percept Behaviour::perceive(const Agent& agent) const {
  const Senses& senses = agent.group->senses;
  Percept percept;
  double nearest_seen = forever;
  double nearest_heard = forever;
  targets_.near(agent.body.position, farthest_sense(senses), [&](std::size_t index, double away) {
    const Agent& target = (*agents_)[index];
    const Body& body = target.body;
    const double rank = agent.state == State::pursue && index == agent.sighting.target ? -1 : away;
    if (rank < nearest_seen &&
        sees(agent.body, senses, is_alert(agent.state), body.position, *agent.arena)) {
      nearest_seen = rank;
      percept.seen = {index, target.life, body.position, body.velocity};
    }
    if (away < nearest_heard && hears(agent.body, senses, body)) {
      nearest_heard = away;
      percept.heard = body.position;
    }
  });
  return percept;
}

bool Behaviour::has_arrived(const Agent& agent) {
  const bool is_there = is_near_goal(agent, agent.body.position, agent.group->arrive);
  outcomes_.arrivals += is_there ? 1 : 0;
  return is_there;
}

bool Behaviour::is_done(const Agent& agent) {
  return !agent.trip.goal || has_arrived(agent) || agent.trip.failures >= patience;
}

void Behaviour::watch(Agent& watcher) {
  const auto [seen, heard] = perceive(watcher);
  const auto place = seen ? std::optional(seen->position) : heard;
  watcher.state = place ? State::alarm : State::watch;
  Body& body = watcher.body;
  if (!place) {
    const double degrees = std::atan2(body.facing.y, body.facing.x) / radians(1);
    const double sweep = watcher.group->sweep;
    body.facing =
        heading(sweep == 0 ? watcher.group->facing : degrees + sweep * scenario_->tick_seconds());
    return;
  }
  turn(body, *place - body.position, scenario_->tick_seconds());
  guards_.near(body.position, watcher.group->alarm, [&](std::size_t index, double /*away*/) {
    Agent& guard = (*agents_)[index];
    if (guard.state != State::pursue) investigate(guard, *place);
  });
}

void Behaviour::guard(Agent& guard) {
  const auto [seen, heard] = perceive(guard);
  if (seen) return pursue(guard, *seen);
  if (guard.state == State::pursue) {
    const Sighting& last = guard.sighting;
    if ((*agents_)[last.target].life != last.life) return go_back(guard);
    const Position ahead = last.position + last.velocity * guard.group->extrapolate;
    return investigate(guard, centre_of(guard.arena->last_free_on(last.position, ahead)));
  }
  if (heard) investigate(guard, *heard);
  if (is_done(guard)) move_on(guard);
}

void Behaviour::pursue(Agent& guard, const Sighting& seen) {
  const Group& group = *guard.group;
  const bool is_on_path = guard.state == State::pursue && !guard.trip.quarry;
  guard.state = State::pursue;
  guard.sighting = seen;
  const Position from = guard.body.position;
  const double away = distance(from, seen.position);
  if (away > 0) guard.body.facing = unit(seen.position - from);

  Agent& target = (*agents_)[seen.target];
  const double apart = distance_between(guard, target);
  if (apart <= group.charge && guard.arena->allows_beeline(from, seen.position)) {
    guard.trip.quarry = seen.position;
  } else {
    // One that may not charge must follow closely, or it would never come within reach.
    const double slack = apart <= group.charge ? 0 : group.repath;
    const Cell place = guard.arena->nearest_free(cell_at(seen.position));
    if (!is_on_path || !is_near_goal(guard, centre_of(place), slack))
      guard.trip.head_for(place, Cause::pursue);
  }

  if (away <= target.group->flee &&
      (!target.threat || away < distance(*target.threat, seen.position))) {
    target.threat = from;
  }
  if (apart < group.catch_within && std::ranges::count(outcomes_.caught, seen.target) == 0) {
    outcomes_.caught.push_back(seen.target);
  }
}

/// A report from near the place that it is already looking into changes nothing.
void Behaviour::investigate(Agent& guard, Position place) const {
  const bool is_on_it = guard.state == State::investigate || guard.state == State::search;
  if (is_on_it && distance(place, guard.search_centre) <= guard.group->repath) return;
  guard.state = State::investigate;
  guard.search_centre = place;
  guard.points_left = guard.group->search_points;
  guard.trip.head_for(cell_at(place), Cause::investigate);
}

void Behaviour::move_on(Agent& guard) const {
  if (guard.state == State::patrol || guard.state == State::go_back) {
    step_on(guard);
    return head_for_next(guard, State::patrol, Cause::patrol);
  }
  if (guard.points_left-- == 0) return go_back(guard);
  const auto place = guard.arena->random_place(guard.random, guard.search_centre,
                                               guard.group->search_radius, guard.cell());
  if (!place) return go_back(guard);
  guard.state = State::search;
  guard.trip.head_for(*place, Cause::search);
}

/// It takes up its round where it left off, which keeps the guards of one route spread out.
void Behaviour::go_back(Agent& guard) const {
  head_for_next(guard, State::go_back, Cause::go_back);
}

void Behaviour::travel(Agent& agent) {
  const bool is_threatened = agent.threat && !agent.route;
  if (is_threatened && agent.state != State::flee) return flee(agent);
  if (agent.state == State::rest) {
    if (tick_ >= agent.rest_until) set_out(agent);
    return;
  }
  if (!is_done(agent)) return;
  if (is_threatened) return flee(agent);
  if (agent.route) step_on(agent);
  if (agent.group->rest == 0) return set_out(agent);
  agent.state = State::rest;
  agent.rest_until = tick_ + scenario_->ticks_in(agent.group->rest);
  agent.trip.halt();
}

void Behaviour::set_out(Agent& agent) const {
  if (agent.route) return head_for_next(agent, State::script, Cause::script);
  agent.state = State::wander;
  const Position from = agent.body.position;
  const Cell cell = agent.cell();
  const auto place = agent.arena->random_place(agent.random, from, agent.group->range, cell);
  agent.trip.head_for(place.value_or(cell), Cause::wander);
}

/// Of a few places, it takes the one that lies farthest on in the direction away from the threat.
void Behaviour::flee(Agent& target) const {
  constexpr int places = 8;
  const Position from = target.body.position;
  Cell best = target.cell();
  double best_score = -forever;
  for (int i = 0; i < places; ++i) {
    const auto place =
        target.arena->random_place(target.random, from, target.group->range, target.cell());
    if (!place) break;
    const double score = dot(centre_of(*place) - from, unit(from - *target.threat));
    if (score <= best_score) continue;
    best = *place;
    best_score = score;
  }
  target.state = State::flee;
  target.trip.head_for(best, Cause::flee);
}

void Behaviour::run(Agent& runner, std::size_t index) {
  if (!has_arrived(runner)) return;
  if (++runner.next == runner.route->size()) return outcomes_.finished.push_back(index);
  head_for_next(runner, State::advance, Cause::advance);
}

}  // namespace navbench::detail::sim
