// What changes the map during play: a player who builds and sells towers, and obstacles that move.
#pragma once

#include <deque>

#include "navbench/sim/navigator.hpp"
#include "navbench/towers.hpp"

namespace navbench::detail::sim {

/// What towers must keep open for a group of runners. Throws InputError if it is not open now.
Towers route_of(const Group& runners, const Scenario& scenario);

class Scenery {
 public:
  /// It refers to all but the seed.
  Scenery(const Scenario& scenario, Arenas& arenas, const std::vector<Agent>& agents,
          Navigator& navigator, Record& record, std::uint64_t seed);

  /// The first puts the obstacles in, and throws InputError if there is no room for them.
  void tick(int tick);

 private:
  struct Mover {
    Box box;
    Cell step;
  };

  struct Standing {
    Cell corner;
    int built;
  };

  void sell_old_tower();
  void build_tower();
  bool try_tower(Cell corner);
  bool would_wall_in(Box tower) const;
  void edit_for_good(Edit edit);
  void add_obstacle();
  void move_obstacles();
  bool has_agent(Box box) const;
  void film(std::size_t id, Box box);

  const Scenario* scenario_;
  Arenas* arenas_;
  const std::vector<Agent>* agents_;
  Navigator* navigator_;
  Record* record_;
  Random random_;
  /// One for each group of runners.
  std::vector<Towers> routes_;
  /// The oldest first.
  std::deque<Standing> towers_;
  std::vector<Mover> movers_;
  int tick_ = 0;
};

}  // namespace navbench::detail::sim
