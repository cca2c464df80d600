// Fits a route in among the bookings, by waiting or going round.
//
// It is safe interval path planning (Phillips and Likhachev, 2011): a node is a cell with one of
// the spans in which nobody holds it, so a wait of any length costs no extra nodes. It departs from
// the paper in being drawn along a route that another algorithm found, with a weighted estimate,
// and in settling for the best safe place so far once it has spent its share. So it is not optimal.
//
// It makes the moves of the arena's rules. The route has paid for its own cells, so a step along it
// costs only its time, and any other step its price.
#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "navbench/search/open_lists.hpp"
#include "navbench/sim/arena.hpp"
#include "navbench/sim/reservation_table.hpp"

namespace navbench::detail::sim {

class Sipp {
 public:
  struct Order {
    std::size_t agent = 0;
    /// The agent is there from `start.arrive` on.
    Stop start;
    /// Its last point is the goal.
    std::vector<Position> route;
    /// If others have booked the goal, any cell this near will do.
    double tolerance = 0;
    double ticks_a_cell = 1;
    /// If it must end short, it prefers a place that others can pass on every side.
    bool stands_aside = false;
  };

  /// The arena and the bookings may change between slices, so check the answer against them.
  Sipp(const Order& order, const Arena& arena, const ReservationTable& bookings);

  /// Gives `limit` to be called again, `no_path` if nowhere is safe, or else `found`.
  Status advance(std::uint64_t budget);
  std::uint64_t expanded() const { return expanded_; }

  /// After `found`. It may end short of the goal.
  Timetable timetable() const;
  /// Whether it was stopped by the rules' limit on expansions.
  bool hit_limit() const { return expanded_ == arena_->rules().budget.max_expanded; }
  /// The ticks by which waits and detours put it behind the route.
  double delay() const;

 private:
  struct Node {
    Cell cell;
    /// When it left its parent, got here, and must be gone.
    double depart;
    double arrive;
    double deadline;
    /// In cells: the time so far, the turns and the surcharges.
    double cost;
    std::size_t parent;
    /// The place in `guide_` that it heads for, and the estimate by way of that.
    std::size_t guide = 0;
    double estimate = 0;
  };
  struct Guide {
    Position at;
    double length_left;
    double cost_left;
  };
  struct Surroundings;

  void lay_guide(const std::vector<Position>& route);
  void estimate(Node& node, std::size_t first, std::size_t count) const;
  void expand(std::size_t from);
  void try_move(std::size_t from, Cell to, const Surroundings& near);
  void open(Node node, std::size_t span);
  bool is_roomy(Cell cell) const;
  double surcharge(Cell from, Cell to) const;
  double turn_price(Position before, Position after) const;

  const Arena* arena_;
  const ReservationTable* bookings_;
  std::size_t agent_;
  double ticks_a_cell_;
  double turn_cost_;
  double tolerance_;
  bool stands_aside_;
  std::vector<Guide> guide_;
  /// Empty unless steps have prices.
  std::unordered_set<std::uint64_t> on_route_;
  std::uint64_t most_expanded_ = 0;

  std::vector<Node> nodes_;
  struct Entry {
    std::size_t node;
    std::uint64_t key;
  };
  BinaryHeap<Entry, double> open_;
  /// The cheapest node for each cell and span.
  std::unordered_map<std::uint64_t, std::size_t> cheapest_;
  /// Of the nodes in which the agent could stay for ever, the nearest to the goal.
  std::optional<std::size_t> best_;
  /// The same among the roomy ones, if it stands aside.
  std::optional<std::size_t> best_roomy_;
  std::uint64_t expanded_ = 0;
};

}  // namespace navbench::detail::sim
