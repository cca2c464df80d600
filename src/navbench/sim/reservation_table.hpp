// The reservation table: who holds which cell, and when (Silver, "Cooperative Pathfinding", 2005).
//
// A move holds every cell of the box that it spans, for as long as it takes, and a timetable holds
// its last cell for ever. So agents that keep to their timetables are always a cell apart or more,
// and each has somewhere safe to be if its next search fails.
#pragma once

#include <unordered_map>

#include "navbench/sim/course.hpp"

namespace navbench::detail::sim {

/// From `begin` up to, but not including, `end`.
struct Booking {
  double begin;
  double end;
  std::size_t agent;
};

class ReservationTable {
 public:
  explicit ReservationTable(Extent extent) : extent_(extent) {}

  /// In the order of their beginnings. The view lasts until the next change.
  std::span<const Booking> of(Cell cell) const;
  /// Whether no other agent holds the cell at `time` or later.
  bool is_vacant(Cell cell, double time, std::size_t agent) const;
  /// Whether no other agent holds what the timetable needs. The agent is at the first stop anyway,
  /// so a booking that is there when it arrives is no objection.
  bool admits(const Timetable& timetable, std::size_t agent) const;

  /// Takes the place of all that the agent held. An empty timetable only releases.
  void book(const Timetable& timetable, std::size_t agent);

 private:
  Extent extent_;
  std::unordered_map<std::uint64_t, std::vector<Booking>> by_cell_;
  std::vector<std::vector<std::uint64_t>> by_agent_;
};

}  // namespace navbench::detail::sim
