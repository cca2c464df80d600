// One agent: its body, what it has in mind, and the trip that it is on.
#pragma once

#include <memory>
#include <optional>

#include "navbench/sim/course.hpp"
#include "navbench/sim/motion.hpp"
#include "navbench/sim/record.hpp"

namespace navbench::detail::sim {

/// Behaviour says here where to go, and the navigator puts here how to get there.
struct Trip {
  std::optional<Cell> goal{};
  /// Why a path is wanted, until it has been asked for.
  std::optional<Cause> wanted{};
  /// What it flies straight at.
  std::optional<Position> quarry{};
  /// The searches for this goal that found no way to it.
  int failures = 0;

  /// One of these two, which is the timetable if there are reservations.
  Course course{};
  Timetable timetable{};
  /// Where the plan ends, if that is short of the goal because a search gave up there.
  std::optional<Cell> short_end{};
  /// A wall has come near the course since it was found.
  bool is_barred = false;
  /// When it last got a path or made way along it.
  int progress_tick = 0;
  /// The free cell that it makes for while it is in none.
  std::optional<Cell> refuge{};

  /// The old path is followed until there is a new one.
  void head_for(Cell cell, Cause cause) {
    goal = cell;
    wanted = cause;
    quarry.reset();
    failures = 0;
  }
  /// A timetable is flown to its end, which is the only safe place to stop.
  void halt() {
    goal.reset();
    wanted.reset();
    quarry.reset();
    course = {};
  }
};

struct Sighting {
  std::size_t target = 0;
  /// The target's, which tells whether it has been caught since.
  int life = 0;
  Position position{};
  Position velocity{};
};

struct Agent {
  const Group* group = nullptr;
  /// The world as its body finds it.
  const Arena* arena = nullptr;
  Random random{0};
  /// It enters in this tick, or as soon afterwards as there is room.
  int entry_tick = 0;
  bool is_present = false;
  /// The times that it has been caught.
  int life = 0;
  Cell home{};

  Body body{};
  State state = State::patrol;
  Trip trip{};

  /// The points that it visits in turn, and the one that is due. Null if it wanders.
  std::shared_ptr<const std::vector<Cell>> route{};
  std::size_t next = 0;
  Sighting sighting{};
  /// Where it searches round, and for how many more points.
  Position search_centre{};
  int points_left = 0;
  int rest_until = 0;
  /// A target's nearest pursuer in this tick.
  std::optional<Position> threat{};

  /// It has stayed near this place since this tick.
  Position anchor{};
  int anchor_tick = 0;

  bool moves() const { return is_present && group->role != Role::watcher; }
  Cell cell() const { return arena->cell_of(body.position); }
};

}  // namespace navbench::detail::sim
