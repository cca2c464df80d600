#include "navbench/sim/reservation_table.hpp"

#include <algorithm>

#include "navbench/core/boxes.hpp"
#include "navbench/sim/arena.hpp"
#include "navbench/sim/vectors.hpp"

namespace navbench::detail::sim {
namespace {

/// Calls `visit(cell, begin, end)` for all that a timetable holds, and for its first stop first.
template <class Visit>
void for_each_hold(const Timetable& stops, Visit visit) {
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const Stop& stop = stops[i];
    const double begin = i == 0 ? stop.arrive : stops[i - 1].depart;
    if (i + 1 == stops.size()) return visit(stop.cell, begin, forever);
    const Stop& next = stops[i + 1];
    visit(stop.cell, begin, next.arrive);
    for_each_cell(spanned(stop.cell, next.cell), [&](Cell cell) {
      if (cell != stop.cell && cell != next.cell) visit(cell, stop.depart, next.arrive);
    });
  }
}

}  // namespace

std::span<const Booking> ReservationTable::of(Cell cell) const {
  const auto found = by_cell_.find(index_of(cell, extent_));
  return found == by_cell_.end() ? std::span<const Booking>() : found->second;
}

bool ReservationTable::is_vacant(Cell cell, double time, std::size_t agent) const {
  return std::ranges::none_of(
      of(cell), [&](const Booking& held) { return held.agent != agent && held.end > time; });
}

bool ReservationTable::admits(const Timetable& timetable, std::size_t agent) const {
  bool is_first = true;
  bool fits = true;
  for_each_hold(timetable, [&](Cell cell, double begin, double end) {
    for (const Booking& held : of(cell)) {
      if (held.agent == agent || (is_first && held.begin <= begin)) continue;
      fits = fits && (held.end <= begin || held.begin >= end);
    }
    is_first = false;
  });
  return fits;
}

void ReservationTable::book(const Timetable& timetable, std::size_t agent) {
  if (agent >= by_agent_.size()) by_agent_.resize(agent + 1);
  for (const std::uint64_t index : by_agent_[agent]) {
    const auto found = by_cell_.find(index);
    if (found == by_cell_.end()) continue;
    std::erase_if(found->second, [agent](const Booking& held) { return held.agent == agent; });
    if (found->second.empty()) by_cell_.erase(found);
  }
  by_agent_[agent].clear();
  for_each_hold(timetable, [&](Cell cell, double begin, double end) {
    auto& list = by_cell_[by_agent_[agent].emplace_back(index_of(cell, extent_))];
    list.insert(std::ranges::upper_bound(list, begin, {}, &Booking::begin), {begin, end, agent});
  });
}

}  // namespace navbench::detail::sim
