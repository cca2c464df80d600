// The loop of D* Lite (Koenig and Likhachev, 2002), in the paper's optimised form.
//
// It departs from the paper in its open list. Keys are sorted only into buckets, and the cells
// whose cost must rise go before those whose cost must fall, which is what the paper's second key
// is for. A cost that falls is then always that of a real route, though it may fall again. No entry
// is ever removed or moved: one that is out of date is skipped or queued anew when its turn comes.
#pragma once

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "navbench/algorithms/replanning/key_ring.hpp"
#include "navbench/algorithms/replanning/replanning_map.hpp"
#include "navbench/core/compiler.hpp"
#include "navbench/core/trace.hpp"
#include "navbench/domain/cells/heuristic.hpp"

namespace navbench::detail {

/// `Tolls` is from tolls.hpp, and `Records` from goal_costs.hpp.
template <class Tolls, class Records>
class DStarLoop {
 public:
  DStarLoop(const ReplanningMap& map, const Rules& rules, HeuristicKind metric)
      : map_(&map),
        tolls_(map, rules),
        heuristic_(metric, 1, tolls_.least()),
        records_(map.world.extent(), map.legal.moves()),
        shift_(bucket_shift(metric)),
        rising_(bucket_count()),
        falling_(bucket_count()) {
    const Moves& moves = map.legal.moves();
    for (unsigned move = 0; move < moves.count(); ++move) {
      const Cell by = moves.offset(move);
      steps_[move] = {by, static_cast<unsigned>(by.x * by.x + by.y * by.y + by.z * by.z - 1)};
    }
  }

  Tolls& tolls() { return tolls_; }
  void follow(const ReplanningMap& map) {
    map_ = &map;
    tolls_.follow(map);
  }
  /// Appends its steps there from now on, unless it is null.
  void trace_to(Trace* trace) { trace_ = trace; }

  /// Begins a search that keeps nothing.
  void start(Query query) {
    records_.reset();
    agent_ = query.start;
    goal_ = query.goal;
    drift_ = 0;
    is_first_ = true;
    expanded_ = generated_ = tidy_at_ = 0;
    rising_.reset(rank_of(goal_, 0));
    falling_.reset(rank_of(goal_, 0));
    look_around(goal_, goal_);
  }

  /// Begins a search that repairs the last. Steps have changed only at cells within `changes`.
  void restart(Cell agent, Changes changes) {
    drift_ += estimate(agent);
    is_first_ = false;
    expanded_ = generated_ = 0;
    requeue(std::exchange(agent_, agent));
    tidy();
    for_each_change(changes, map_->world.extent(), 1, [&](Box box) {
      for_each_cell(box, [&](Cell cell) { look_around(cell, cell); });
    });
  }

  /// Expands at most `budget` more cells. Gives `found`, `no_path`, or `limit` to be called again.
  NAVBENCH_FLATTEN Status advance(std::uint64_t budget) {
    const std::uint64_t end = expanded_ + std::min(budget, UINT64_MAX - expanded_);
    const Record& agent = records_.at(agent_);
    for (;;) {
      const Cost last = rank_of(agent_, std::min(agent.g, agent.rhs));
      const bool has_rise = rising_.size() > 0 && rising_.seek(last);
      if (falling_.seek(has_rise ? rising_.rank() - 1 : last)) {
        if (!expand_ties<false>(falling_, end)) return Status::limit;
      } else if (has_rise) {
        if (!expand_ties<true>(rising_, end)) return Status::limit;
      } else {
        return agent.rhs < infinite ? Status::found : Status::no_path;
      }
    }
  }

  /// After `found`: visits the path's cells from the agent to the goal. Every cell of every
  /// cheapest path is settled, so the first best move gives one path, whatever came before.
  template <class Visit>
  void walk(Visit visit) {
    visit(agent_);
    for (Cell at = agent_; at != goal_; visit(at)) at = next_after(at);
  }

  std::uint64_t expanded() const { return expanded_; }
  std::uint64_t generated() const { return generated_; }
  std::size_t bytes() const { return records_.bytes() + rising_.bytes() + falling_.bytes(); }

 private:
  using Cost = typename Tolls::Cost;
  using Record = typename Records::Record;
  static constexpr Cost infinite = Record::infinite;

  struct Step {
    Cell offset;
    unsigned slant = 0;
  };

  /// Without a heuristic, no cell can improve another that is less than a step away in cost. With
  /// one, narrower buckets mean more empty ones to pass, and wider ones more cells expanded twice.
  int bucket_shift(HeuristicKind metric) const {
    const int of_step = std::ilogb(static_cast<double>(tolls_.least()[0]));
    if (metric == HeuristicKind::zero) return of_step;
    return of_step - (map_->world.dimensions() == 2 ? 2 : 4);
  }
  /// One step adds its cost to a key, and at most as much again by the heuristic.
  std::size_t bucket_count() const {
    const Cost span = 2 * Tolls::usual_spread * tolls_.least()[2];
    return std::bit_ceil(static_cast<std::size_t>(span >> shift_) + 2);
  }

  Cost estimate(Cell cell) const {
    return heuristic_.template linear<Records::dimensions>(cell - agent_);
  }
  Cost rank_of(Cell cell, Cost cost) const { return (cost + estimate(cell) + drift_) >> shift_; }

  template <class Visit>
  void for_each_step(Cell cell, std::uint32_t moves, Visit visit) const {
    for (; moves != 0; moves &= moves - 1) {
      const Step& step = steps_[std::countr_zero(moves)];
      visit(cell + step.offset, step.slant);
    }
  }

  /// Takes cells from the front of `queue` while they tie. False if the budget ran out.
  template <bool is_rise>
  bool expand_ties(KeyRing<Cost>& queue, std::uint64_t end) {
    const Cost rank = queue.rank();
    do {
      const Cell cell = queue.front();
      Record& record = records_.at(cell);
      const Cost cost = is_rise ? record.g : record.rhs;
      // No path of the agent's leads through its own cell, so that can wait for `restart`.
      if (is_rise ? cost >= record.rhs : cost >= record.g || cell == agent_) {
        queue.pop();
      } else if (!is_first_ && rank_of(cell, cost) > rank) {
        queue.pop();
        queue.push(cell, rank_of(cell, cost));
      } else {
        if (expanded_ == end) return false;
        ++expanded_;
        queue.pop();
        note(TraceEvent::Kind::expand, cell, cell, cost);
        is_rise ? raise(cell, record) : lower(cell, record);
      }
    } while (queue.has_tie());
    return true;
  }

  /// The cell is free, or it would have no route.
  void lower(Cell cell, Record& record) {
    const Cost g = record.g = record.rhs;
    const auto entrance = tolls_.into(cell);
    const auto& least = entrance.least;
    const std::uint32_t moves =
        records_.dearer(cell, map_->legal.from(cell), {g + least[0], g + least[1], g + least[2]});
    for_each_step(cell, moves, [&](Cell from, unsigned slant) {
      Record& reached = records_.at(from);
      const Cost rhs = g + tolls_.step(from, entrance, slant);
      if (rhs >= reached.rhs) return;
      reached.rhs = rhs;
      if (rhs < reached.g) open(falling_, from, cell, rhs);
    });
  }

  NAVBENCH_NOINLINE void raise(Cell cell, Record& record) {
    const Cost before = std::exchange(record.g, infinite);
    if (record.rhs < record.g) open(falling_, cell, cell, record.rhs);
    const std::uint32_t moves = map_->moves_from(cell);
    if (moves == 0) return;
    const auto entrance = tolls_.into(cell);
    for_each_step(cell, moves, [&](Cell from, unsigned slant) {
      if (records_.at(from).rhs == before + tolls_.step(from, entrance, slant))
        look_around(from, cell);
    });
  }

  /// Works out `rhs` anew. A cell that has an entry with a key no higher gets no other.
  void look_around(Cell cell, Cell cause) {
    Cost best = cell == goal_ ? 0 : infinite;
    for_each_step(cell, map_->moves_from(cell), [&](Cell to, unsigned slant) {
      const Cost g = records_.at(to).g;
      if (g < best) best = std::min(best, g + tolls_.step(cell, tolls_.into(to), slant));
    });
    Record& record = records_.at(cell);
    const Cost g = record.g;
    const Cost before = std::exchange(record.rhs, best);
    if (best < std::min(g, before)) open(falling_, cell, cause, best);
    if (best > g && before <= g) open(rising_, cell, cause, g);
  }

  void open(KeyRing<Cost>& queue, Cell cell, Cell cause, Cost cost) {
    records_.touch(cell);
    records_.look_ahead(cell);
    queue.push(cell, rank_of(cell, cost));
    ++generated_;
    note(TraceEvent::Kind::generate, cell, cause, cost);
  }

  void requeue(Cell cell) {
    const auto [g, rhs] = records_.at(cell);
    if (g == rhs) return;
    (g < rhs ? rising_ : falling_).push(cell, rank_of(cell, std::min(g, rhs)));
  }

  /// Entries far from the agent are never reached, and would pile up over many edits.
  void tidy() {
    const auto waiting = [this] { return rising_.size() + falling_.size(); };
    if (tidy_at_ > 0) {
      if (waiting() < tidy_at_) return;
      std::vector<Cell> cells;
      rising_.drain_into(cells);
      falling_.drain_into(cells);
      std::ranges::sort(cells);
      cells.erase(std::ranges::unique(cells).begin(), cells.end());
      for (const Cell cell : cells) requeue(cell);
    }
    tidy_at_ = 2 * waiting() + 1;
  }

  Cell next_after(Cell cell) {
    const Cost cost = records_.at(cell).rhs;
    for (std::uint32_t moves = map_->legal.from(cell); moves != 0; moves &= moves - 1) {
      const auto [offset, slant] = steps_[std::countr_zero(moves)];
      const Cell to = cell + offset;
      const Cost g = records_.at(to).g;
      if (g < cost && g + tolls_.step(cell, tolls_.into(to), slant) == cost) return to;
    }
    throw std::logic_error("a cell's cost to the goal comes from none of its neighbours");
  }

  void note(TraceEvent::Kind kind, Cell cell, Cell cause, Cost g) const {
    if (trace_ == nullptr) [[likely]]
      return;
    append({kind, centre_of(cell), centre_of(cause), static_cast<double>(g) / tolls_.unit(),
            static_cast<double>(g + estimate(cell)) / tolls_.unit()});
  }
  /// It takes no Cell, since the loop would then keep its cells in memory.
  NAVBENCH_NOINLINE void append(const TraceEvent& event) const { trace_->push_back(event); }

  const ReplanningMap* map_;
  Tolls tolls_;
  BasicHeuristic<Cost> heuristic_;
  std::array<Step, CostModel::max_steps> steps_{};
  Records records_;
  /// A bucket's width is two to this power.
  int shift_;
  /// Each cell with `g < rhs` is in the first, and each with `g > rhs` but the agent's is in the
  /// second, with a rank no higher than it has now.
  KeyRing<Cost> rising_;
  KeyRing<Cost> falling_;
  std::size_t tidy_at_ = 0;

  Cell agent_;
  Cell goal_;
  /// The paper's k_m: how far the agent has moved, by which old keys may be too low.
  Cost drift_ = 0;
  /// Until the first repair, no key is too low.
  bool is_first_ = true;

  Trace* trace_ = nullptr;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace navbench::detail
