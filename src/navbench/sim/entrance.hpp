// Finds room on the map for agents that enter, or begin again after a catch.
#pragma once

#include "navbench/sim/navigator.hpp"

namespace navbench::detail::sim {

/// Each group's agents for all waves, with their homes and routes. None is present yet.
std::vector<Agent> make_agents(const Scenario& scenario, Arenas& arenas);

class Entrance {
 public:
  using Put = std::function<void(std::size_t agent, Cell cell)>;

  /// It refers to all three.
  Entrance(const Scenario& scenario, const std::vector<Agent>& agents, const Navigator& navigator);

  /// An agent that has left wants to come back at `place`.
  void send_back(std::size_t agent, Cell place) { line_.push_back({agent, place}); }
  /// Puts each that is due in the nearest cell that is neither taken nor booked. Those that find
  /// none wait, and keep their turn. `put` must book the cell.
  void admit(int tick, const Put& put);
  std::size_t waiting() const { return line_.size(); }

 private:
  struct Entrant {
    std::size_t agent;
    Cell place;
  };

  std::size_t cells_to_try(const Agent& agent, int tick) const;

  bool has_reservations_;
  const std::vector<Agent>* agents_;
  const Navigator* navigator_;
  /// The tick in which each that is not due yet enters, and its number. The first is last.
  std::vector<std::pair<int, std::size_t>> coming_;
  std::vector<Entrant> line_;
};

}  // namespace navbench::detail::sim
