// Gets agents the paths that their trips want, through path tasks within a budget for each tick.
//
// With reservations a request takes two tasks: the scenario's algorithm finds a route, and a
// Sipp fits that in among the bookings. An agent keeps to its old timetable up to the
// stop at which the new one begins, so it is never without bookings.
#pragma once

#include <map>
#include <memory>

#include "navbench/sim/agent.hpp"
#include "navbench/sim/path_queue.hpp"
#include "navbench/sim/referee.hpp"
#include "navbench/sim/reservation_table.hpp"

namespace navbench::detail::sim {

class Navigator {
 public:
  /// It refers to all four. Throws InputError if the algorithm cannot be prepared.
  Navigator(const Scenario& scenario, Arenas& arenas, std::vector<Agent>& agents, Record& record,
            const ProgressCallback& on_preparing = ignore_progress);
  ~Navigator();
  Navigator(const Navigator&) = delete;
  Navigator& operator=(const Navigator&) = delete;

  /// Comes first in each tick.
  void set_tick(int tick) { tick_ = tick; }

  /// Changes the world, and has the agents ask again whose way a new wall bars.
  void edit(std::span<const Edit> edits);
  /// Asks for the paths that are wanted, searches, and hands over what was found. Returns the time
  /// that went into checking answers.
  std::int64_t tick(Load& load);

  /// Whether an agent could be put in this cell without upsetting a booking.
  bool is_vacant(Cell cell, std::size_t agent) const {
    return bookings_.is_vacant(cell, tick_, agent);
  }
  /// Books the cell in which an agent has been put.
  void enter(std::size_t agent, Cell cell);
  /// Ends an agent's trip, its search and its bookings.
  void leave(std::size_t agent);
  /// Ends every search.
  void finish();

  /// What is left of an agent's path.
  std::vector<Position> line_of(const Agent& agent) const;

 private:
  struct Errand;

  void review(std::size_t agent);
  void aim(std::size_t agent);
  bool has_strayed(const Agent& agent) const;
  void ask(std::size_t agent);
  void smooth(std::size_t agent, const Path& path, const World& world);
  void collect(std::size_t agent);
  bool is_sound(const Errand& errand, const TaskResult& answer);
  void deliver(std::size_t agent, const Path& path);
  void close(std::size_t agent, Status status, bool has_path = false);
  void cancel(std::size_t agent);
  void replan_if_barred(Agent& agent, std::size_t first_edit) const;
  void film(std::size_t agent);

  // These are in navigator_bookings.cpp.
  void ask_for_timetable(std::size_t agent);
  void begin_booking(std::size_t agent);
  Result book(std::size_t agent, std::uint64_t budget);
  void stop_before_new_walls(std::size_t agent);
  void hold_last_stop(std::size_t agent);

  const Scenario* scenario_;
  Arenas* arenas_;
  std::vector<Agent>* agents_;
  Record* record_;
  /// By the radius of their rules.
  std::map<double, Referee> referees_;
  ReservationTable bookings_;
  PathQueues queues_;

  struct Client {
    /// Null while it waits for nothing.
    std::unique_ptr<Errand> errand;
    /// It may not ask at all before the first of these ticks, nor of itself before the second.
    int barred_until = 0;
    int content_until = 0;
  };
  std::vector<Client> clients_;
  int tick_ = 0;
  std::int64_t checking_ns_ = 0;
  /// The smoothing and booking in this tick, which the queue counts as searching.
  Load own_work_;
};

}  // namespace navbench::detail::sim
