#include "navbench/sim/reservation_table.hpp"

#include <algorithm>

#include "navbench/core/boxes.hpp"
#include "navbench/sim/arena.hpp"
#include "navbench/sim/vectors.hpp"

namespace navbench::detail::sim {
namespace {

/// Calls `visit(box, begin, end)` for all that a timetable holds, in the order of the beginnings.
template <class Visit>
void for_each_hold(const Timetable& stops, Visit visit) {
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const Stop& stop = stops[i];
    if (stop.arrive < stop.depart) visit(Box{stop.cell, stop.cell}, stop.arrive, stop.depart);
    if (i + 1 < stops.size())
      visit(spanned(stop.cell, stops[i + 1].cell), stop.depart, stops[i + 1].arrive);
  }
}

}  // namespace

ReservationTable::ReservationTable(Extent extent, std::span<const Box> shapes) : extent_(extent) {
  places_.reserve(shapes.size());
  for (const Box shape : shapes) {
    places_.push_back(std::ranges::find(layers_, shape, &Layer::shape) - layers_.begin());
    if (places_.back() == layers_.size()) layers_.push_back({shape});
  }
  if (layers_.empty()) layers_.push_back({{Cell{}, Cell{}}});
}

std::span<const Booking> ReservationTable::of(Cell cell, std::size_t agent) const {
  const auto& by_cell = layer_of(agent).by_cell;
  const auto found = by_cell.find(index_of(cell, extent_));
  return found == by_cell.end() ? std::span<const Booking>() : found->second;
}

bool ReservationTable::is_vacant(Cell cell, double time, std::size_t agent) const {
  return std::ranges::none_of(
      of(cell, agent), [&](const Booking& held) { return held.agent != agent && held.end > time; });
}

bool ReservationTable::admits(const Timetable& timetable, std::size_t agent) const {
  const Stop& first = timetable.front();
  const double left = timetable.size() > 1 ? timetable[1].arrive : forever;
  bool fits = true;
  for_each_hold(timetable, [&](Box box, double begin, double end) {
    for_each_cell(box, [&](Cell cell) {
      const bool is_first = cell == first.cell && begin < left;
      for (const Booking& held : of(cell, agent)) {
        if (held.agent == agent || (is_first && held.begin <= first.arrive)) continue;
        fits = fits && (held.end <= begin || held.begin >= end);
      }
    });
  });
  return fits;
}

std::optional<std::size_t> ReservationTable::stop_before_clash(const Timetable& timetable,
                                                               double time,
                                                               std::size_t agent) const {
  for (std::size_t i = stop_after(timetable, time); i + 1 < timetable.size(); ++i) {
    const auto clashes = [&](const Booking& held) {
      return held.agent != agent && held.end > timetable[i].depart &&
             held.begin < timetable[i + 1].arrive;
    };
    bool is_held = false;
    for_each_cell(spanned(timetable[i].cell, timetable[i + 1].cell),
                  [&](Cell cell) { is_held |= std::ranges::any_of(of(cell, agent), clashes); });
    if (is_held) return i;
  }
  return std::nullopt;
}

void ReservationTable::book(const Timetable& timetable, std::size_t agent) {
  const Box own = layer_of(agent).shape;
  const auto is_own = [agent](const Booking& held) { return held.agent == agent; };
  for (Layer& layer : layers_) {
    if (agent >= layer.by_agent.size()) layer.by_agent.resize(agent + 1);
    std::vector<std::uint64_t>& indices = layer.by_agent[agent];
    for (const std::uint64_t index : indices) {
      const auto found = layer.by_cell.find(index);
      if (found == layer.by_cell.end()) continue;
      std::erase_if(found->second, is_own);
      if (found->second.empty()) layer.by_cell.erase(found);
    }
    indices.clear();
    for_each_hold(timetable, [&](Box box, double begin, double end) {
      const Box closed = meeting(layer.shape, {box.low + own.low, box.high + own.high});
      for_each_cell(clipped(closed, extent_), [&](Cell position) {
        const std::uint64_t index = index_of(position, extent_);
        auto& list = layer.by_cell[index];
        // Holds that follow or overlap each other become one booking.
        const auto earlier = std::ranges::find_if(
            list, [&](const Booking& held) { return is_own(held) && held.end >= begin; });
        if (earlier != list.end()) {
          earlier->end = std::max(earlier->end, end);
          return;
        }
        list.insert(std::ranges::upper_bound(list, begin, {}, &Booking::begin),
                    {begin, end, agent});
        indices.push_back(index);
      });
    });
  }
}

}  // namespace navbench::detail::sim
