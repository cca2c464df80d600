// What agents decide: each role's states, and the changes between them.
#pragma once

#include <span>

#include "navbench/sim/agent.hpp"
#include "navbench/sim/neighbours.hpp"

namespace navbench::detail::sim {

/// What the rest of the game has to act on.
struct Outcomes {
  std::vector<std::size_t> caught{};
  /// Runners at the end of their routes.
  std::vector<std::size_t> finished{};
  std::uint64_t arrivals = 0;
};

class Behaviour {
 public:
  /// It refers to both, and `agents` may not be resized once it is in use.
  Behaviour(const Scenario& scenario, std::vector<Agent>& agents);

  /// Gives an agent that has just entered its first state.
  void begin(Agent& agent) const;
  Outcomes think(int tick);

 private:
  struct Percept {
    std::optional<Sighting> seen{};
    std::optional<Position> heard{};
  };

  Percept perceive(const Agent& agent) const;
  void watch(Agent& watcher);
  void guard(Agent& guard);
  void pursue(Agent& guard, const Sighting& seen);
  void investigate(Agent& guard, Position place) const;
  void move_on(Agent& guard) const;
  void go_back(Agent& guard) const;
  void travel(Agent& agent);
  void set_out(Agent& agent) const;
  void flee(Agent& target) const;
  void run(Agent& runner, std::size_t index);
  bool has_arrived(const Agent& agent);
  bool is_done(const Agent& agent);

  const Scenario* scenario_;
  std::vector<Agent>* agents_;
  Neighbours targets_;
  Neighbours guards_;
  int tick_ = 0;
  Outcomes outcomes_;
};

/// Cells `interval` apart along the closed Catmull-Rom spline through `points`. Where the spline
/// runs through a wall, the nearest free cell stands in, unless no path leads there.
/// Those near an obstacle to avoid are left out.
std::vector<Cell> patrol_points(std::span<const Cell> points, double interval, const Arena& arena);

}  // namespace navbench::detail::sim
