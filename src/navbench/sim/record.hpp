// What happened in one simulation. Unless it has a time budget, all but the times follows from the
// scenario and its seed.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "navbench/core/query.hpp"

namespace navbench::detail::sim {

enum class State : std::uint8_t {
  patrol,
  investigate,
  pursue,
  search,
  go_back,
  watch,
  alarm,
  script,
  wander,
  flee,
  rest,
  advance,
};
inline constexpr std::array state_names{"patrol", "investigate", "pursue", "search",
                                        "return", "watch",       "alarm",  "script",
                                        "wander", "flee",        "rest",   "advance"};

/// Why a path was asked for.
enum class Cause : std::uint8_t {
  patrol,
  investigate,
  pursue,
  /// A straight flight, which takes a search only to book it.
  charge,
  search,
  go_back,
  script,
  wander,
  flee,
  advance,
  /// A new wall lies across the path.
  edit,
  /// The agent has strayed from its path, or makes no way along it.
  drift,
  /// The last search gave no path, or one that ended short.
  retry,
};
inline constexpr std::array cause_names{"patrol", "investigate", "pursue", "charge", "search",
                                        "return", "script",      "wander", "flee",   "advance",
                                        "edit",   "drift",       "retry"};

struct Request {
  int tick = 0;
  std::size_t agent = 0;
  Cause cause = Cause::patrol;
  Query query;
  Status status = Status::cancelled;
  std::uint64_t expanded = 0;
  /// In ticks, until it ended.
  int waited = 0;
  /// The ticks that other agents' bookings added to its path. Empty if none was booked.
  std::optional<double> delay{};
};

/// The work of one tick.
struct Load {
  std::uint64_t agents = 0;
  std::uint64_t requests = 0;
  std::uint64_t pending = 0;
  std::uint64_t expanded = 0;
  std::uint64_t wall_collisions = 0;
  std::uint64_t agent_collisions = 0;
  /// The algorithm's searches alone.
  std::int64_t search_ns = 0;
  /// Bringing the algorithm's indexes up to date.
  std::int64_t update_ns = 0;
  /// All else that the game does. Checking answers and filming are not timed.
  std::int64_t other_ns = 0;
  std::int64_t smooth_ns = 0;
  /// Fitting routes in among the reservations. Its expansions are part of `expanded`.
  std::int64_t booking_ns = 0;
  std::uint64_t booking_expanded = 0;

  /// What a time budget limits.
  std::int64_t pathfinding_ns() const { return search_ns + smooth_ns + booking_ns + update_ns; }
};

struct DatedEdit {
  int tick = 0;
  Edit edit;
};

/// What it takes to show a simulation again. Each list is in the order of its ticks.
struct Film {
  /// One agent at the end of one tick.
  struct Pose {
    int tick;
    std::uint32_t agent;
    std::array<float, 3> position;
    std::array<float, 3> facing;
    State state;
    bool engines_on;
  };
  /// From this tick on, the agent follows these points. There are none if it has no path.
  struct Line {
    int tick;
    std::size_t agent;
    std::vector<Position> points;
  };
  /// From this tick on, a tower or an obstacle is here. An empty box means that it has gone.
  struct Block {
    int tick;
    std::size_t id;
    Box box;
  };
  struct Incident {
    enum class Kind : std::uint8_t { wall_collision, agent_collision, caught };
    int tick;
    Kind kind;
    Position at;
  };

  /// The points that each guard patrols through, which several may share. Null for other agents.
  std::vector<std::shared_ptr<const std::vector<Cell>>> patrols;
  std::vector<Pose> poses;
  std::vector<Line> lines;
  std::vector<Block> blocks;
  std::vector<Incident> incidents;
};

struct Record {
  /// Each agent's place in the scenario's groups.
  std::vector<std::size_t> groups;
  std::vector<Load> ticks;
  std::vector<Request> requests;
  /// Edit i leads from version i of the world to the next, by `Scenario::edited`. A tick's edits
  /// precede its requests.
  std::vector<DatedEdit> edits;
  /// In agent-ticks.
  std::array<std::uint64_t, state_names.size()> time_in_state{};

  /// Of the agents that move: how many ever entered, and the ticks that they were present for.
  std::uint64_t movers = 0;
  std::uint64_t mover_ticks = 0;
  std::uint64_t arrivals = 0;
  std::uint64_t catches = 0;
  std::uint64_t towers = 0;
  std::uint64_t towers_refused = 0;
  std::uint64_t towers_sold = 0;
  /// The agent-ticks spent off the map, waiting for room to enter.
  std::uint64_t entry_wait_ticks = 0;
  /// At the end.
  std::uint64_t waiting = 0;
  std::uint64_t in_walls = 0;
  std::uint64_t stuck = 0;

  /// Preparing the algorithm for the first version of the map, and the memory that this keeps.
  std::int64_t setup_ns = 0;
  std::uint64_t index_bytes = 0;

  /// False once the algorithm has answered without a count.
  bool counts_expansions = true;
  /// The algorithm's wrong answers, and what was wrong with the first.
  std::uint64_t wrong = 0;
  std::string first_fault;
  /// See `Planner::caveat`. It is that of the first version of the map.
  std::string fallback;
  /// Of every position and state in every tick.
  std::uint64_t fingerprint = 0;
  std::optional<Film> film;

  template <class Number>
  Number total(Number Load::* field) const {
    Number sum = 0;
    for (const Load& load : ticks) sum += load.*field;
    return sum;
  }
};

}  // namespace navbench::detail::sim
