#include "navbench/sim/navigator.hpp"

#include <fmt/format.h>

#include "navbench/core/boxes.hpp"
#include "navbench/domain/cells/smooth.hpp"
#include "navbench/process/timer.hpp"
#include "navbench/sim/errand.hpp"
#include "navbench/sim/lost_time.hpp"
#include "navbench/sim/vectors.hpp"
#include "navbench/world/passable.hpp"

namespace navbench::detail::sim {
namespace {

/// An agent has strayed once it is this far behind its timetable, or has made no way for this long.
constexpr double most_lag = 2;
constexpr double longest_stall_seconds = 1;
/// A charge is booked again when the quarry has moved this far.
constexpr double charge_slack = 1;

std::vector<Box> shapes_of(const std::vector<Agent>& agents) {
  std::vector<Box> shapes;
  shapes.reserve(agents.size());
  for (const Agent& agent : agents) shapes.push_back(agent.arena->shape());
  return shapes;
}

/// An outside algorithm may answer with anything, and is judged only later.
bool is_on_map(const Path& path, Extent extent) {
  const auto within = [](double at, int size) { return at >= -0.5 && at <= size - 0.5; };
  return std::ranges::all_of(path.points, [&](Position at) {
    return within(at.x, extent.width) && within(at.y, extent.height) && within(at.z, extent.depth);
  });
}

/// Agents stand at the centres of cells, also where a path's ends are their corners.
std::vector<Position> between_centres(std::vector<Position> points, const Rules& rules) {
  if (rules.endpoints == Endpoints::centres) return points;
  points.insert(points.begin(), centre_of(cell_at(points.front())));
  points.push_back(centre_of(cell_at(points.back())));
  return points;
}

/// Whether an agent can go straight to `mark`, on a path that it asked for some time ago.
bool can_join(const Agent& agent, Position mark, bool drifts) {
  const Arena& arena = *agent.arena;
  const Position at = agent.body.position;
  const bool is_near = distance(at, mark) < 1;
  if (drifts) return is_near || arena.fits_along(at, mark);
  constexpr double on_path = 0.06;
  if (distance(at, mark) < on_path && (arena.cuts_corner(at, mark) || arena.fits_along(at, mark)))
    return true;
  return is_near && arena.rules().has_diagonals() ? arena.fits_along(at, mark)
                                                  : arena.allows_beeline(at, mark);
}

}  // namespace

Navigator::Navigator(const Scenario& scenario, Arenas& arenas, std::vector<Agent>& agents,
                     Record& record, const ProgressCallback& on_preparing)
    : scenario_(&scenario),
      arenas_(&arenas),
      agents_(&agents),
      record_(&record),
      bookings_(scenario.world.extent(), shapes_of(agents)),
      queues_(scenario, record, on_preparing),
      clients_(agents.size()) {
  for (const Rules& rules : scenario.all_rules())
    referees_.try_emplace(rules.radius, scenario.algo, rules);
}

Navigator::~Navigator() = default;

std::vector<Position> Navigator::line_of(const Agent& agent) const {
  const Trip& trip = agent.trip;
  if (!trip.timetable.empty()) return line_from(trip.timetable, tick_);
  std::vector<Position> line = trip.course.rest();
  if (!line.empty()) line.insert(line.begin(), agent.body.position);
  return line;
}

void Navigator::film(std::size_t agent) {
  if (!record_->film) return;
  record_->film->lines.push_back(
      {tick_, agent, without_collinear({.points = line_of((*agents_)[agent])}).points});
}

void Navigator::leave(std::size_t agent) {
  cancel(agent);
  clients_[agent] = {};
  (*agents_)[agent].trip = {};
  bookings_.book({}, agent);
  film(agent);
}

void Navigator::finish() {
  for (std::size_t agent = 0; agent < clients_.size(); ++agent) cancel(agent);
}

void Navigator::cancel(std::size_t agent) {
  const auto& errand = clients_[agent].errand;
  if (!errand) return;
  errand->task->cancel();
  record_->requests[errand->request].expanded += errand->task->poll()->result.expanded.value_or(0);
  close(agent, Status::cancelled);
}

void Navigator::edit(std::span<const Edit> edits) {
  if (edits.empty()) return;
  const std::size_t first = record_->edits.size();
  World world = arenas_->plain().world();
  std::vector<Box> changes;
  changes.reserve(edits.size());
  for (const Edit edit : edits) {
    record_->edits.push_back({tick_, edit});
    world = scenario_->edited(world, edit);
    changes.push_back(clipped(edit.box, world.extent()));
  }
  queues_.edit(world, changes);
  for (Arena& arena : *arenas_) arena.follow(world, changes);
  for (Agent& agent : *agents_) {
    if (agent.moves()) replan_if_barred(agent, first);
  }
}

/// A task's own flag would also go up for a wall that went, or one that came behind the agent.
void Navigator::replan_if_barred(Agent& agent, std::size_t first_edit) const {
  Trip& trip = agent.trip;
  if (!trip.goal || (trip.wanted && scenario_->drift) || first_edit == record_->edits.size())
    return;
  const Arena& arena = *agent.arena;
  std::vector<Box> walls;
  for (const auto& [tick, edit] : std::span(record_->edits).subspan(first_edit)) {
    if (edit.blocked) walls.push_back(meeting(arena.shape(), edit.box));
  }
  const Path line{.points = line_of(agent)};
  // A body needs room at all the centres round its position, but may have it in spite of the wall.
  const bool has_body = arena.rules().has_body();
  if (!touches(line, walls, has_body ? 0.5 : 0)) return;
  const auto is_shut = [&](Position a, Position b) { return !arena.fits_along(a, b); };
  if (has_body && std::ranges::adjacent_find(line.points, is_shut) == line.points.end()) return;
  trip.is_barred = true;
  if (!trip.wanted) trip.wanted = Cause::edit;
}

std::int64_t Navigator::tick(Load& load) {
  const std::size_t asked_before = record_->requests.size();
  for (std::size_t agent = 0; agent < clients_.size(); ++agent) {
    if ((*agents_)[agent].moves()) review(agent);
  }
  load.requests = record_->requests.size() - asked_before;
  const Timer timer;
  const TickReport report = queues_.tick();
  const std::int64_t lost_ns = timer.stop().lost_ns;
  load.expanded = report.expanded;
  const Load own = std::exchange(own_work_, {});
  load.smooth_ns = own.smooth_ns;
  load.booking_ns = own.booking_ns;
  load.booking_expanded = own.booking_expanded;
  load.search_ns = report.search_ns - own.smooth_ns - own.booking_ns;
  load.update_ns = report.update_ns;
  leave_out(lost_ns, load);
  for (std::size_t agent = 0; agent < clients_.size(); ++agent) {
    if (clients_[agent].errand) collect(agent);
    load.pending += clients_[agent].errand ? 1 : 0;
  }
  if (!scenario_->drift && !record_->edits.empty()) {
    for (std::size_t agent = 0; agent < clients_.size(); ++agent) stop_before_new_walls(agent);
  }
  return std::exchange(checking_ns_, 0);
}

/// A search that is under way is never dropped for a newer wish, or a restless quarry would keep
/// its pursuer from ever getting a path.
void Navigator::review(std::size_t agent) {
  const Agent& who = (*agents_)[agent];
  Trip& trip = (*agents_)[agent].trip;
  const Client& client = clients_[agent];
  if (trip.quarry) aim(agent);
  if (client.errand || !trip.goal || tick_ < client.barred_until) return;
  if (!trip.wanted && tick_ >= client.content_until) {
    if (has_strayed(who)) {
      trip.wanted = Cause::drift;
    } else if (!scenario_->search.reservations) {
      if (trip.course.empty() || (trip.short_end && trip.course.is_at_end()))
        trip.wanted = Cause::retry;
    } else if (const Stop& last = trip.timetable.back(); last.arrive < tick_) {
      trip.wanted = Cause::retry;
      trip.failures += std::exchange(trip.short_end, std::nullopt) == last.cell ? 0 : 1;
    }
  }
  if (trip.wanted) ask(agent);
}

/// A straight flight needs no path, but with reservations it has to be booked like any other.
void Navigator::aim(std::size_t agent) {
  Trip& trip = (*agents_)[agent].trip;
  const Position quarry = *trip.quarry;
  if (scenario_->search.reservations) {
    if (trip.goal && distance(centre_of(*trip.goal), quarry) <= charge_slack) return;
    trip.head_for(cell_at(quarry), Cause::charge);
  } else if (trip.goal) {
    cancel(agent);
    trip.halt();
    film(agent);
  }
  trip.quarry = quarry;
}

bool Navigator::has_strayed(const Agent& agent) const {
  const Trip& trip = agent.trip;
  const Position at = agent.body.position;
  if (!agent.arena->is_free(agent.cell())) return true;
  if (!trip.timetable.empty()) return distance(at, position_at(trip.timetable, tick_)) > most_lag;
  return !trip.course.empty() &&
         tick_ - trip.progress_tick > scenario_->ticks_in(longest_stall_seconds);
}

void Navigator::ask(std::size_t agent) {
  const Agent& who = (*agents_)[agent];
  Trip& trip = (*agents_)[agent].trip;
  trip.goal = who.arena->nearest_free(*trip.goal);
  const Query query{who.cell(), *trip.goal};
  const Cause cause = *std::exchange(trip.wanted, std::nullopt);
  auto& errand = clients_[agent].errand;
  errand = std::make_unique<Errand>(Errand{record_->requests.size()});
  record_->requests.push_back({tick_, agent, cause, query});
  if (cause == Cause::charge) {
    errand->route = {centre_of(query.start), centre_of(query.goal)};
    ask_for_timetable(agent);
  } else {
    const Rules& rules = who.arena->rules();
    errand->task = queues_.submit(rules.radius, query, rules.budget, {},
                                  std::bind_front(&Navigator::smooth, this, agent));
  }
}

void Navigator::smooth(std::size_t agent, const Path& path, const World& world) {
  if (scenario_->search.reservations) return;
  Path& result = clients_[agent].errand->smoothed = path;
  const Smoothing smoothing = scenario_->search.rules.smoothing;
  if (smoothing == Smoothing::none || !is_on_map(path, world.extent())) return;
  const Stopwatch clock;
  const Arena& arena = *(*agents_)[agent].arena;
  // Where a body fits is known only for the newest version, on which it will fly anyway.
  const Sight sight(closes_free_cells(arena.rules()) ? arena.passable() : world, arena.rules());
  result = smoothed(path, smoothing, sight, arena.prices());
  own_work_.smooth_ns += clock.elapsed_ns();
}

void Navigator::collect(std::size_t agent) {
  Errand& errand = *clients_[agent].errand;
  const TaskResult* answer = errand.task->poll();
  if (answer == nullptr) return;
  const Result& result = answer->result;
  record_->requests[errand.request].expanded += result.expanded.value_or(0);
  if (!result.expanded && result.status != Status::error) record_->counts_expansions = false;
  if (!errand.route.empty()) {
    if (result.status == Status::found) return close(agent, errand.status, /*has_path=*/true);
    if (result.status != Status::timeout) return close(agent, result.status);
    errand.lead = std::max(errand.lead, 2 * (tick_ - errand.search_began));
    return ask_for_timetable(agent);
  }
  if (!is_sound(errand, *answer)) return close(agent, Status::error);
  errand.status = result.status;
  const auto& points = result.path.points;
  const bool leads_nearer = result.partial && !points.empty() && points.front() != points.back();
  if (result.status != Status::found && !leads_nearer) return close(agent, result.status);
  Agent& who = (*agents_)[agent];
  if (scenario_->search.reservations) {
    errand.route =
        without_collinear({.points = between_centres(points, who.arena->rules())}).points;
    return ask_for_timetable(agent);
  }
  deliver(agent, errand.smoothed);
  who.trip.short_end = leads_nearer ? std::optional(cell_at(points.back())) : std::nullopt;
  replan_if_barred(who, answer->world.version() - scenario_->world.version());
  close(agent, result.status, /*has_path=*/true);
}

bool Navigator::is_sound(const Errand& errand, const TaskResult& answer) {
  const Stopwatch clock;
  const Request& request = record_->requests[errand.request];
  const Rules& rules = (*agents_)[request.agent].arena->rules();
  // Its time may have run out in the queue, before the algorithm was asked.
  if (rules.budget.timeout_ms && answer.result.status == Status::timeout && !answer.result.partial)
    return true;
  const std::string fault = referees_.at(rules.radius).fault_of(request.query, answer);
  if (!fault.empty() && record_->wrong++ == 0) {
    const int dimensions = scenario_->world.dimensions();
    record_->first_fault = fmt::format("in tick {}, from {} to {}, {}", request.tick,
                                       to_string(request.query.start, dimensions),
                                       to_string(request.query.goal, dimensions), fault);
  }
  checking_ns_ += clock.elapsed_ns();
  return fault.empty();
}

void Navigator::deliver(std::size_t agent, const Path& path) {
  constexpr double hair = 0.01;
  Agent& who = (*agents_)[agent];
  if (!who.trip.goal) return;
  // Any-angle paths touch walls, which even an agent without inertia must be on the right side of.
  const Arena& arena = *who.arena;
  std::vector<Position> points = between_centres(path.points, arena.rules());
  for (Position& point : points) {
    point = off_walls(point, scenario_->drift ? wall_margin : hair, arena);
  }
  const Position at = who.body.position;
  Course course(points, at);
  bool joins = can_join(who, course.mark(), scenario_->drift);
  if (!joins && who.cell() == cell_at(points.front())) {
    course = Course(points, points.front());
    joins = true;
  }
  if (!scenario_->drift) course.begin_at(at);
  // An agent that waited long may be beyond a wall from its path. It then stops, and asks again.
  who.trip.course = joins ? std::move(course) : Course();
  who.trip.is_barred = false;
  who.trip.progress_tick = tick_;
  film(agent);
}

void Navigator::close(std::size_t agent, Status status, bool has_path) {
  Client& client = clients_[agent];
  Request& request = record_->requests[client.errand->request];
  request.status = status;
  request.waited = tick_ - request.tick;
  client.errand.reset();
  client.content_until = tick_ + scenario_->ticks_in(scenario_->search.retry);
  if (has_path || status == Status::cancelled) return;
  client.barred_until = client.content_until;
  Trip& trip = (*agents_)[agent].trip;
  if (trip.wanted || !trip.goal) return;
  trip.wanted = Cause::retry;
  // An agent that is in no free cell has learnt nothing about its goal, and keeps it.
  if (status != Status::start_blocked && status != Status::out_of_bounds) ++trip.failures;
}

}  // namespace navbench::detail::sim
