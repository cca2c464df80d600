// Plays a scenario at a fixed time step. In each tick the map changes, agents enter and decide,
// paths are searched for, and then all move.
#pragma once

#include <functional>

#include "navbench/sim/behaviour.hpp"
#include "navbench/sim/entrance.hpp"
#include "navbench/sim/scenery.hpp"

namespace navbench::detail::sim {

class Simulation {
 public:
  /// Throws InputError if the algorithm cannot be prepared, or the film would be too long.
  explicit Simulation(Scenario scenario, bool film = false,
                      const ProgressCallback& on_preparing = ignore_progress);

  /// The ticks played so far.
  int tick() const { return static_cast<int>(record_.ticks.size()); }
  void step();
  /// Ends the simulation.
  Record finish();

  const Record& record() const { return record_; }
  const Arena& arena() const { return arenas_.plain(); }
  /// In the order of their groups. The first wave is in place before the first step, if it has
  /// room.
  std::span<Agent> agents() { return agents_; }
  void edit(Edit edit) { navigator_.edit({&edit, 1}); }

 private:
  using Pair = std::pair<std::size_t, std::size_t>;

  void admit_agents();
  void put(std::size_t agent, Cell cell);
  void act_on(const Outcomes& outcomes);
  void move(Agent& agent, Load& load);
  Position steer(Agent& agent) const;
  void follow_exactly(Agent& agent) const;
  void count_contacts(Load& load);
  void observe(Load& load);
  void note(Film::Incident::Kind kind, Position at);

  const Scenario scenario_;
  Record record_;
  Arenas arenas_;
  std::vector<Agent> agents_;
  Behaviour behaviour_;
  Navigator navigator_;
  Scenery scenery_;
  Entrance entrance_;
  /// The cells of every agent's footprint, from its position.
  Box span_;
  /// No part of any body is farther from its position.
  double widest_ = 0;
  Neighbours bodies_;
  /// The agents that overlapped in the last tick, in order.
  std::vector<Pair> contacts_;
};

/// Plays all the ticks. `go_on` is told how many are done, and may end it early.
Record simulate(const Scenario& scenario, bool film = false,
                const std::function<bool(int)>& go_on = {},
                const ProgressCallback& on_preparing = ignore_progress);

}  // namespace navbench::detail::sim
