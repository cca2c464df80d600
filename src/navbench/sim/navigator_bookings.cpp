// The navigator's part in reservations: booking timetables, and cutting them short.
#include "navbench/sim/errand.hpp"

namespace navbench::detail::sim {

void Navigator::enter(std::size_t agent, Cell cell) {
  if (!scenario_->search.reservations) return;
  Timetable& timetable = (*agents_)[agent].trip.timetable;
  timetable = {{cell, static_cast<double>(tick_)}};
  bookings_.book(timetable, agent);
}

void Navigator::ask_for_timetable(std::size_t agent) {
  Errand& errand = *clients_[agent].errand;
  errand.search.reset();
  const auto slice = [this, agent, &errand](Engine&, const Control& control, bool /*first*/) {
    const Stopwatch clock;
    const std::uint64_t before = errand.search ? errand.search->expanded() : 0;
    std::uint64_t budget = control.budget.max_expanded.value_or(UINT64_MAX);
    // Its expansions take far longer than an algorithm's, so a whole slice would overrun the tick.
    if (scenario_->search.budget_ms) budget = 1 + (budget - 1) / 32;
    Result result = book(agent, budget);
    own_work_.booking_expanded += result.expanded.value_or(before) - before;
    own_work_.booking_ns += clock.elapsed_ns();
    return result;
  };
  const double radius = (*agents_)[agent].arena->rules().radius;
  errand.task = queues_.submit(radius, record_->requests[errand.request].query, {}, slice);
}

void Navigator::begin_booking(std::size_t agent) {
  Errand& errand = *clients_[agent].errand;
  const Agent& who = (*agents_)[agent];
  const Arena& arena = *who.arena;
  const Timetable& timetable = who.trip.timetable;
  errand.search_began = tick_;
  const double earliest = tick_ + errand.lead;
  const std::size_t next = stop_after(timetable, tick_);
  const bool is_barred =
      next > 0 && !arena.allows_step(timetable[next - 1].cell, timetable[next].cell);
  if (scenario_->drift && (is_barred || has_strayed(who)))
    enter(agent, arena.nearest_free(who.cell()));
  Stop start = timetable[stop_after(timetable, earliest)];
  start.arrive = std::max(start.arrive, earliest);
  // With this much to spare, an agent that drifts still comes near enough to have arrived.
  const double tolerance = std::max(0.0, who.group->arrive - 0.25);
  // Runners never give up a goal, so a crowd that waited close round one would wall in for good
  // those who have reached it.
  const bool stands_aside = who.group->role == Role::runner;
  errand.search.emplace(Sipp::Order{agent, start, errand.route, tolerance,
                                    scenario_->tick_rate / who.group->build.speed, stands_aside},
                        arena, bookings_);
}

/// One slice. The timetable is booked as soon as it is found, so that the next search of the same
/// tick sees it. `timeout` says that time, an edit or another booking has overtaken it.
Result Navigator::book(std::size_t agent, std::uint64_t budget) {
  Errand& errand = *clients_[agent].errand;
  Agent& who = (*agents_)[agent];
  Timetable& timetable = who.trip.timetable;
  if (!errand.search) begin_booking(agent);
  Result result{.status = errand.search->advance(budget), .expanded = errand.search->expanded()};
  if (result.status != Status::found) return result;

  Timetable found = errand.search->timetable();
  const double begin = found.front().arrive;
  const auto joint = static_cast<std::ptrdiff_t>(stop_after(timetable, begin));
  // The old timetable may have been cut short since the search began.
  bool is_valid = begin >= tick_ && timetable[joint].cell == found.front().cell &&
                  timetable[joint].arrive <= begin && bookings_.admits(found, agent);
  for (std::size_t i = 1; i < found.size(); ++i) {
    is_valid = is_valid && who.arena->allows_step(found[i - 1].cell, found[i].cell);
  }
  if (!is_valid) {
    result.status = Status::timeout;
    return result;
  }
  who.trip.short_end.reset();
  if (errand.status != Status::found) who.trip.short_end = cell_at(errand.route.back());
  if (errand.search->hit_limit() && found.size() > 1) who.trip.short_end = found.back().cell;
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

/// An exact follower whose new path comes too late must stay where it is, and book that.
void Navigator::stop_before_new_walls(std::size_t agent) {
  Agent& who = (*agents_)[agent];
  Timetable& timetable = who.trip.timetable;
  if (timetable.empty()) return;
  const auto is_barred = [&](std::size_t from) {
    return !who.arena->allows_step(timetable[from].cell, timetable[from + 1].cell);
  };
  std::size_t stop = stop_after(timetable, tick_);
  // Only an obstacle that does not yield comes onto an agent, or into a move that it has begun.
  if (who.trip.refuge || (timetable[stop].arrive > tick_ && stop > 0 && is_barred(stop - 1))) {
    enter(agent, who.trip.refuge.value_or(who.cell()));
    return hold_last_stop(agent);
  }
  for (; timetable[stop].depart < tick_ + 1; ++stop) {
    if (!is_barred(stop)) continue;
    timetable.resize(stop + 1);
    return hold_last_stop(agent);
  }
}

/// Those who were to pass there later have not set out for it yet, so each can stop before it does,
/// and may stop others in turn.
void Navigator::hold_last_stop(std::size_t agent) {
  for (std::vector stopped{agent}; !stopped.empty();) {
    const std::size_t holder = stopped.back();
    stopped.pop_back();
    Trip& trip = (*agents_)[holder].trip;
    trip.timetable.back().depart = forever;
    bookings_.book(trip.timetable, holder);
    if (trip.goal && !trip.wanted && !clients_[holder].errand) trip.wanted = Cause::edit;
    film(holder);
    const auto here = bookings_.of(trip.timetable.back().cell, holder);
    for (const Booking& held : std::vector(here.begin(), here.end())) {
      if (held.agent == holder || held.end <= tick_) continue;
      Timetable& other = (*agents_)[held.agent].trip.timetable;
      const auto last = bookings_.stop_before_clash(other, tick_, held.agent);
      if (!last) continue;
      other.resize(*last + 1);
      other.back().depart = forever;
      stopped.push_back(held.agent);
    }
  }
}

}  // namespace navbench::detail::sim
