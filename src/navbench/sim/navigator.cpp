#include "navbench/sim/navigator.hpp"

#include <fmt/format.h>

#include "navbench/core/boxes.hpp"
#include "navbench/domain/cells/smooth.hpp"
#include "navbench/process/timer.hpp"
#include "navbench/sim/lost_time.hpp"
#include "navbench/sim/path_queue.hpp"
#include "navbench/sim/sipp.hpp"
#include "navbench/sim/vectors.hpp"

namespace navbench::detail::sim {
namespace {

/// An agent has strayed once it is this far behind its timetable, or has made no way for this long.
constexpr double most_lag = 2;
constexpr double longest_stall_seconds = 1;
/// A charge is booked again when the quarry has moved this far.
constexpr double charge_slack = 1;

}  // namespace

/// One request that is being served.
struct Navigator::Errand {
  std::size_t request;
  std::optional<PathTask> task{};
  /// Once the algorithm has found it: the path to follow, or else the route to book.
  Path smoothed{};
  std::vector<Position> route{};
  std::optional<Sipp> search{};
  int search_began = 0;
  /// The timetable begins this many ticks after its search does, which must leave time to end it.
  int lead = 0;
};

Navigator::Navigator(const Scenario& scenario, Arena& arena, std::vector<Agent>& agents,
                     Record& record, const ProgressCallback& on_preparing)
    : scenario_(&scenario),
      arena_(&arena),
      agents_(&agents),
      record_(&record),
      rules_(scenario.rules()),
      referee_(scenario.algo, rules_),
      bookings_(arena.world().extent()),
      queue_(make_path_queue(scenario, record, on_preparing)),
      clients_(agents.size()) {}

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

void Navigator::enter(std::size_t agent, Cell cell) {
  if (!scenario_->search.reservations) return;
  Timetable& timetable = (*agents_)[agent].trip.timetable;
  timetable = {{cell, static_cast<double>(tick_)}};
  bookings_.book(timetable, agent);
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
  for (const Edit edit : edits) record_->edits.push_back({tick_, edit});
  queue_->edit(edits);
  arena_->follow(queue_->world());
  for (Agent& agent : *agents_) {
    if (agent.moves()) replan_if_barred(agent, first);
  }
}

/// A task's own flag would also go up for a wall that went, or one that came behind the agent.
void Navigator::replan_if_barred(Agent& agent, std::size_t first_edit) const {
  if (!agent.trip.goal || agent.trip.wanted || first_edit == record_->edits.size()) return;
  std::vector<Box> walls;
  for (const auto& [tick, edit] : std::span(record_->edits).subspan(first_edit)) {
    if (edit.blocked) walls.push_back(edit.box);
  }
  if (touches({.points = line_of(agent)}, walls, 0)) agent.trip.wanted = Cause::edit;
}

std::int64_t Navigator::tick(Load& load) {
  const std::size_t asked_before = record_->requests.size();
  for (std::size_t agent = 0; agent < clients_.size(); ++agent) {
    if ((*agents_)[agent].moves()) review(agent);
  }
  load.requests = record_->requests.size() - asked_before;
  const Timer timer;
  const TickReport report = queue_->tick();
  const std::int64_t lost_ns = timer.stop().lost_ns;
  load.expanded = report.expanded;
  const Load own = std::exchange(own_work_, {});
  load.smooth_ns = own.smooth_ns;
  load.booking_ns = own.booking_ns;
  load.booking_expanded = own.booking_expanded;
  load.search_ns = report.search_ns - own.smooth_ns - own.booking_ns;
  load.update_ns = report.update_ns;
  checking_ns_ += leave_out(lost_ns, load);
  for (std::size_t agent = 0; agent < clients_.size(); ++agent) {
    if (clients_[agent].errand) collect(agent);
    load.pending += clients_[agent].errand ? 1 : 0;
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
    } else if (scenario_->search.reservations ? trip.timetable.back().arrive < tick_
                                              : trip.course.empty()) {
      trip.wanted = Cause::retry;
      trip.failures += scenario_->search.reservations ? 1 : 0;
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
  if (!arena_->is_free(cell_at(at))) return true;
  if (!trip.timetable.empty()) return distance(at, position_at(trip.timetable, tick_)) > most_lag;
  return !trip.course.empty() &&
         tick_ - trip.progress_tick > scenario_->ticks_in(longest_stall_seconds);
}

void Navigator::ask(std::size_t agent) {
  const Agent& who = (*agents_)[agent];
  Trip& trip = (*agents_)[agent].trip;
  trip.goal = arena_->nearest_free(*trip.goal);
  const Query query{cell_at(who.body.position), *trip.goal};
  const Cause cause = *std::exchange(trip.wanted, std::nullopt);
  auto& errand = clients_[agent].errand;
  errand = std::make_unique<Errand>(Errand{record_->requests.size()});
  record_->requests.push_back({tick_, agent, cause, query});
  if (cause == Cause::charge) {
    errand->route = {centre_of(query.start), centre_of(query.goal)};
    ask_for_timetable(agent);
  } else {
    errand->task = queue_->submit(query, {}, {}, std::bind_front(&Navigator::smooth, this, agent));
  }
}

void Navigator::smooth(std::size_t agent, const Path& path, const World& world) {
  if (scenario_->search.reservations) return;
  Path& result = clients_[agent].errand->smoothed = path;
  const Smoothing smoothing = scenario_->search.rules.smoothing;
  if (smoothing == Smoothing::none) return;
  const Stopwatch clock;
  // A shortcut must not lead through the mud that the search went round.
  std::optional<CostModel> prices;
  if (rules_.terrain.has_factors()) prices.emplace(world, Rules{.terrain = rules_.terrain});
  result = smoothed(path, smoothing, Sight(world, rules_), prices ? &*prices : nullptr);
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
    if (result.status != Status::timeout) return close(agent, result.status);
    errand.lead = std::max(errand.lead, 2 * (tick_ - errand.search_began));
    return ask_for_timetable(agent);
  }
  if (!is_sound(errand, *answer)) return close(agent, Status::error);
  if (result.status != Status::found) return close(agent, result.status);
  if (scenario_->search.reservations) {
    errand.route = without_collinear(result.path).points;
    return ask_for_timetable(agent);
  }
  deliver(agent, errand.smoothed);
  replan_if_barred((*agents_)[agent], answer->world.version() - scenario_->world.version());
  close(agent, Status::found);
}

bool Navigator::is_sound(const Errand& errand, const TaskResult& answer) {
  const Stopwatch clock;
  const Request& request = record_->requests[errand.request];
  const std::string fault = referee_.fault_of(request.query, answer);
  if (!fault.empty() && record_->wrong++ == 0) {
    const int dimensions = arena_->dimensions();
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
  std::vector<Position> points = path.points;
  for (Position& point : points) {
    point = off_walls(point, scenario_->drift ? wall_margin : hair, *arena_);
  }
  const Position at = who.body.position;
  Course course(std::move(points), at);
  // An agent that waited long may be beyond a wall from its path. It then stops, and asks again.
  const bool can_join =
      distance(at, course.mark()) < 1 || arena_->sight().is_clear(at, course.mark());
  if (!scenario_->drift) course.begin_at(at);
  who.trip.course = can_join ? std::move(course) : Course();
  who.trip.progress_tick = tick_;
  film(agent);
}

void Navigator::ask_for_timetable(std::size_t agent) {
  Errand& errand = *clients_[agent].errand;
  errand.search.reset();
  const auto slice = [this, agent, &errand](Engine&, const Control& control, bool /*first*/) {
    const Stopwatch clock;
    const std::uint64_t before = errand.search ? errand.search->expanded() : 0;
    Result result = book(agent, control.budget.max_expanded.value_or(UINT64_MAX));
    own_work_.booking_expanded += result.expanded.value_or(before) - before;
    own_work_.booking_ns += clock.elapsed_ns();
    return result;
  };
  errand.task = queue_->submit(record_->requests[errand.request].query, {}, slice);
}

/// One slice. The timetable is booked as soon as it is found, so that the next search of the same
/// tick sees it. `timeout` says that time, an edit or another booking has overtaken it.
Result Navigator::book(std::size_t agent, std::uint64_t budget) {
  Errand& errand = *clients_[agent].errand;
  Agent& who = (*agents_)[agent];
  Timetable& timetable = who.trip.timetable;
  if (!errand.search) {
    const auto is_barred = [&](std::size_t stop) {
      return stop > 0 && !arena_->is_free(spanned(timetable[stop - 1].cell, timetable[stop].cell));
    };
    errand.search_began = tick_;
    const double earliest = tick_ + errand.lead;
    if (has_strayed(who) || is_barred(stop_after(timetable, tick_))) {
      enter(agent, arena_->nearest_free(cell_at(who.body.position)));
    }
    Stop start = timetable[stop_after(timetable, earliest)];
    start.arrive = std::max(start.arrive, earliest);
    // With this much to spare, an agent that drifts still comes near enough to have arrived.
    const double tolerance = std::max(0.0, who.group->arrive - 0.25);
    // Runners never give up a goal, so a crowd that waited close round one would wall in for good
    // those who have reached it.
    const bool stands_aside = who.group->role == Role::runner;
    errand.search.emplace(
        Sipp::Order{agent, start, errand.route, tolerance,
                    scenario_->tick_rate / who.group->build.speed, rules_.turn_cost, stands_aside},
        *arena_, bookings_);
  }
  Result result{.status = errand.search->advance(budget), .expanded = errand.search->expanded()};
  if (result.status != Status::found) return result;

  Timetable found = errand.search->timetable();
  const double begin = found.front().arrive;
  bool is_valid = begin >= tick_ && bookings_.admits(found, agent);
  for (std::size_t i = 1; i < found.size(); ++i) {
    is_valid = is_valid && arena_->is_free(spanned(found[i - 1].cell, found[i].cell));
  }
  if (!is_valid) {
    result.status = Status::timeout;
    return result;
  }
  const auto joint = static_cast<std::ptrdiff_t>(stop_after(timetable, begin));
  const auto current = static_cast<std::ptrdiff_t>(stop_after(timetable, tick_));
  found.front().arrive = timetable[joint].arrive;
  found.insert(found.begin(), timetable.begin() + std::max<std::ptrdiff_t>(current - 1, 0),
               timetable.begin() + joint);
  timetable = std::move(found);
  bookings_.book(timetable, agent);
  record_->requests[errand.request].delay = errand.search->delay();
  film(agent);
  return result;
}

void Navigator::close(std::size_t agent, Status status) {
  Client& client = clients_[agent];
  Request& request = record_->requests[client.errand->request];
  request.status = status;
  request.waited = tick_ - request.tick;
  client.errand.reset();
  client.content_until = tick_ + scenario_->ticks_in(scenario_->search.retry);
  if (status == Status::found || status == Status::cancelled) return;
  client.barred_until = client.content_until;
  Trip& trip = (*agents_)[agent].trip;
  if (trip.wanted || !trip.goal) return;
  trip.wanted = Cause::retry;
  // An agent that is in no free cell has learnt nothing about its goal, and keeps it.
  if (status != Status::start_blocked && status != Status::out_of_bounds) ++trip.failures;
}

}  // namespace navbench::detail::sim
