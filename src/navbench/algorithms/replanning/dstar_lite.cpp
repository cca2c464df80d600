// D* Lite (Koenig and Likhachev, 2002), in the paper's optimised form. It searches from the goal,
// and while the goal stays the same it repairs that search as the agent moves and the map changes.
//
// Departures: the heap has no way to remove an entry, so those that are out of date are skipped;
// and changes wait until the next query, which may well have another goal and not need them.
#include <algorithm>
#include <optional>
#include <tuple>

#include "navbench/algorithms/best_first/search_plan.hpp"
#include "navbench/domain/cells/cell_pages.hpp"
#include "navbench/domain/cells/grid_path.hpp"
#include "navbench/domain/cells/legal_moves.hpp"
#include "navbench/planner/index_planner.hpp"
#include "navbench/planner/slicer.hpp"

namespace navbench::detail {
namespace {

using Cost = std::int64_t;
/// A few of these can be added without overflow.
constexpr Cost infinite = INT64_MAX / 4;

/// The legal moves, and none from a blocked cell.
struct Ground {
  Ground(const World& first, const Rules& rules)
      : legal(first, rules),
        world(first),
        terrain(rules.terrain),
        costs(StepCosts::in(first.dimensions())),
        heuristic(default_heuristic(rules), 1, costs.by_axes) {
    for (unsigned move = 0; move < legal.moves().count(); ++move) {
      move_costs.push_back(legal.moves().cost(move));
    }
  }

  void update(const World& next, const Rules& rules, Changes changes) {
    legal.update(next, rules, changes);
    world = next;
  }

  /// Calls `visit(neighbour, cost)`. Every move can be made both ways.
  template <class Visit>
  void for_each_move(Cell cell, Visit visit) const {
    if (!world.is_free(cell, terrain)) return;
    for (auto moves = legal.from(cell); moves != 0; moves &= moves - 1) {
      const unsigned move = std::countr_zero(moves);
      visit(cell + legal.moves().offset(move), move_costs[move]);
    }
  }

  std::size_t bytes() const { return legal.bytes(); }

  LegalMoves legal;
  World world;
  Terrain terrain;
  StepCosts costs;
  Heuristic heuristic;
  std::vector<Cost> move_costs;
};

class DStarSearcher final : public Searcher {
 public:
  explicit DStarSearcher(const Ground& ground)
      : ground_(&ground), records_(ground.world.extent()) {}

  Result search(Query query, const Control& control) override {
    trace_ = control.trace;
    expanded_ = generated_ = 0;
    drift_ += estimate(query.start);
    agent_ = query.start;
    query.goal == goal_ ? take_in_changes() : begin(query.goal);
    changes_.clear();
    return resume(control);
  }

  Result resume(const Control& control) override {
    trace_ = control.trace;
    const Status status = Slicer(control).run([&](std::uint64_t slice) { return advance(slice); });
    Result result{.status = status, .expanded = expanded_, .generated = generated_};
    if (status == Status::found) add_path(result);
    return result;
  }

  bool follow(const Planner& next, Changes changes) override {
    ground_ = &graph_of<Ground>(next);
    changes_.insert(changes_.end(), changes.begin(), changes.end());
    if (!goal_ || changes_.size() > max_changes) forget();
    return true;
  }
  void forget() override {
    goal_.reset();
    changes_.clear();
  }
  std::size_t scratch_bytes() const override {
    return records_.bytes() + heap_.capacity() * sizeof(Entry);
  }

 private:
  /// After more than this between two queries, it starts again.
  static constexpr std::size_t max_changes = 4096;

  struct Record {
    /// The cost to the goal when the cell was last expanded, and by its best neighbour now.
    Cost g = infinite;
    Cost rhs = infinite;

    Cost least() const { return std::min(g, rhs); }
  };

  struct Entry {
    /// The key: `least` plus the estimate and the drift, and then `least` alone.
    Cost f;
    Cost least;
    Cell cell;

    /// Whether this leaves the heap after `other`.
    bool operator<(const Entry& other) const {
      return std::tie(f, least) > std::tie(other.f, other.least);
    }
  };

  /// The formula for three dimensions serves grids too, where z is 0.
  Cost estimate(Cell cell) const { return ground_->heuristic.linear<3>(cell - agent_); }
  Entry entry_for(Cell cell, Cost least) const {
    return {least + estimate(cell) + drift_, least, cell};
  }
  bool is_current(const Entry& entry) {
    const Record& record = records_.at(entry.cell);
    return record.g != record.rhs && record.least() == entry.least;
  }

  void begin(Cell goal) {
    goal_ = goal;
    drift_ = 0;
    records_.clear();
    heap_.clear();
    tidy_at_ = 0;
    records_.at(goal).rhs = 0;
    open(goal, goal);
  }

  void take_in_changes() {
    for_each_change(changes_, ground_->world.extent(), 1, [&](Box box) {
      for_each_cell(box, [&](Cell cell) { look_around(cell, cell); });
    });
    if (heap_.size() <= tidy_at_) return;
    // Entries far from the agent are never reached, and would pile up over many edits.
    std::erase_if(heap_, [&](const Entry& entry) { return !is_current(entry); });
    std::ranges::sort(heap_, {}, &Entry::cell);
    heap_.erase(std::ranges::unique(heap_, {}, &Entry::cell).begin(), heap_.end());
    std::make_heap(heap_.begin(), heap_.end());
    tidy_at_ = 2 * heap_.size();
  }

  /// Works out `rhs` anew.
  void look_around(Cell cell, Cell cause) {
    Cost best = cell == goal_ ? 0 : infinite;
    ground_->for_each_move(
        cell, [&](Cell next, Cost step) { best = std::min(best, step + records_.at(next).g); });
    if (std::exchange(records_.at(cell).rhs, best) != best) open(cell, cause);
  }

  void open(Cell cell, Cell cause) {
    const Record& record = records_.at(cell);
    if (record.g == record.rhs) return;
    const Entry entry = entry_for(cell, record.least());
    push(entry);
    ++generated_;
    record_step(TraceEvent::Kind::generate, entry, cause);
  }

  void push(const Entry& entry) {
    heap_.push_back(entry);
    std::push_heap(heap_.begin(), heap_.end());
  }

  Status advance(std::uint64_t budget) {
    const Record& agent = records_.at(agent_);
    while (!heap_.empty() &&
           (entry_for(agent_, agent.least()) < heap_.front() || agent.rhs > agent.g)) {
      const Entry top = heap_.front();
      const Entry now = entry_for(top.cell, top.least);
      const bool counts = is_current(top);
      if (counts && now.f == top.f && budget-- == 0) return Status::limit;
      std::pop_heap(heap_.begin(), heap_.end());
      heap_.pop_back();
      if (counts) now.f == top.f ? expand(top) : push(now);
    }
    return agent.rhs < infinite ? Status::found : Status::no_path;
  }

  void expand(const Entry& entry) {
    ++expanded_;
    record_step(TraceEvent::Kind::expand, entry, entry.cell);
    Record& record = records_.at(entry.cell);
    if (record.g > record.rhs) {
      record.g = record.rhs;
      ground_->for_each_move(entry.cell, [&](Cell next, Cost step) {
        Cost& rhs = records_.at(next).rhs;
        if (record.g + step >= rhs) return;
        rhs = record.g + step;
        open(next, entry.cell);
      });
      return;
    }
    const Cost before = std::exchange(record.g, infinite);
    ground_->for_each_move(entry.cell, [&](Cell next, Cost step) {
      if (records_.at(next).rhs == before + step) look_around(next, entry.cell);
    });
    open(entry.cell, entry.cell);
  }

  /// Every cell of every shortest path is settled, so taking the first best move each time gives
  /// one path, whatever came before.
  void add_path(Result& result) {
    GridPathBuilder path;
    path.add(agent_);
    for (Cell at = agent_; at != goal_; path.add(at)) {
      Cost best = infinite;
      ground_->for_each_move(at, [&](Cell next, Cost step) {
        if (const Cost cost = step + records_.at(next).g; cost < best) {
          best = cost;
          at = next;
        }
      });
    }
    // The builder expects the goal first.
    std::move(path).finish(result);
    std::ranges::reverse(result.path.points);
  }

  void record_step(TraceEvent::Kind kind, const Entry& entry, Cell cause) const {
    if (trace_ == nullptr) return;
    const auto unit = static_cast<double>(ground_->costs.straight());
    trace_->push_back({kind, centre_of(entry.cell), centre_of(cause),
                       static_cast<double>(entry.least) / unit,
                       static_cast<double>(entry.f - drift_) / unit});
  }

  const Ground* ground_;
  CellPages<Record> records_;
  std::vector<Entry> heap_;
  std::size_t tidy_at_ = 0;
  /// That of the search that is kept, if there is one.
  std::optional<Cell> goal_;
  Cell agent_;
  /// The paper's k_m: how far the agent has moved, by which old keys may be too low.
  Cost drift_ = 0;
  std::vector<Box> changes_;

  Trace* trace_ = nullptr;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace

Algorithm dstar_lite_algorithm() {
  return {
      .name = "dstar-lite",
      .summary = "a search from the goal that is repaired as the agent moves and the map changes",
      .citation = "Koenig and Likhachev, 2002",
      .twin = "boost-astar",
      .honours = {"radius"},
      .not_by_default = [](const Problem& problem) -> Refusal {
        if (!floods_large_boxes(problem)) return std::nullopt;
        return "expands every tie, which is slow in a box of over 10 million voxels";
      },
      .claims =
          [](const Rules&, const Options&) {
            return Claims{.resumable = true, .remembers = true, .keeps_goal = true};
          },
      .prepare =
          [](const Problem& problem, const Options&, const ProgressCallback&) {
            return std::make_unique<IndexPlanner<Ground>>(
                [](const Ground& ground) { return std::make_unique<DStarSearcher>(ground); },
                problem.world(), problem.rules);
          }};
}

}  // namespace navbench::detail
