// The reservation table: who holds which cell, and when (Silver, "Cooperative Pathfinding", 2005).
//
// A move holds every cell of the box that the agent's body sweeps, for as long as it takes, and a
// timetable holds its last cell for ever. So agents that keep to their timetables are always a cell
// apart or more, and each has somewhere safe to be if its next search fails.
#pragma once

#include <optional>
#include <unordered_map>

#include "navbench/sim/course.hpp"

namespace navbench::detail::sim {

/// From `begin` up to, but not including, `end`.
struct Booking {
  double begin;
  double end;
  std::size_t agent;
};

/// A cell here is a position of the agent that asks. It is held while the agent's body, if it were
/// there, would be in a cell that another holds.
class ReservationTable {
 public:
  /// `shapes` has each agent's, as `shape_of` gives it. With none, all are points.
  explicit ReservationTable(Extent extent, std::span<const Box> shapes = {});

  /// In the order of their beginnings, with the agent's own. The view lasts until the next change.
  std::span<const Booking> of(Cell cell, std::size_t agent) const;
  /// Whether no other agent holds the cell at `time` or later.
  bool is_vacant(Cell cell, double time, std::size_t agent) const;
  /// Whether no other agent holds what the timetable needs. The agent is at the first stop anyway,
  /// so a booking that is there when it arrives is no objection.
  bool admits(const Timetable& timetable, std::size_t agent) const;
  /// The first stop that is left at `time` or later, by a move that needs what another holds.
  std::optional<std::size_t> stop_before_clash(const Timetable& timetable, double time,
                                               std::size_t agent) const;

  /// Takes the place of all that the agent held. An empty timetable only releases.
  void book(const Timetable& timetable, std::size_t agent);

 private:
  /// The bookings as agents of one shape meet them.
  struct Layer {
    Box shape;
    std::unordered_map<std::uint64_t, std::vector<Booking>> by_cell{};
    std::vector<std::vector<std::uint64_t>> by_agent{};
  };

  const Layer& layer_of(std::size_t agent) const {
    return layers_[agent < places_.size() ? places_[agent] : 0];
  }

  Extent extent_;
  std::vector<Layer> layers_;
  /// Each agent's place in `layers_`.
  std::vector<std::size_t> places_;
};

}  // namespace navbench::detail::sim
