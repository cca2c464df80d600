// One of Boost's searches as a Searcher.
#pragma once

#include <unordered_map>
#include <utility>

#include "navbench/algorithms/best_first/search_plan.hpp"
#include "navbench/algorithms/boost/search_monitor.hpp"
#include "navbench/core/compiler.hpp"
#include "navbench/domain/cells/grid_path.hpp"
#include "navbench/planner/goals.hpp"
#include "navbench/planner/slicer.hpp"
#include "navbench/world/cost_model.hpp"

namespace navbench::detail {

/// A BasicHeuristic as a function of a cell, once it has a goal.
template <class Heuristic, int dimensions>
struct CellEstimate {
  // NOLINTNEXTLINE(google-explicit-constructor): it only adds a goal
  CellEstimate(Heuristic given) : heuristic(given) {}

  Heuristic heuristic;
  Cell goal{};

  void aim_at(Cell asked) { goal = asked; }
  auto operator()(Cell cell) const { return heuristic.template estimate<dimensions>(cell - goal); }
};

/// `Search` is an ExpertSearch or a StockSearch. `Estimate` is in its units, and has the members of
/// a CellEstimate.
template <class Search, class Estimate>
class BoostSearcher final : public Searcher {
 public:
  /// `unit` is the cost that a trace shows as 1.
  BoostSearcher(Search search, const SearchPlan& plan, Estimate heuristic, double unit)
      : search_(std::move(search)),
        strategy_(plan.strategy),
        reopens_(plan.reopens),
        heuristic_(heuristic),
        unit_(unit) {}

  Result search(Query query, const Control& control) override {
    const auto& view = search_.view();
    view.begin_search(query, control.prices);
    const Vertex start = view.vertex(query.start);
    const Vertex goal = view.vertex(query.goal);
    aim_at(query, control);
    const auto estimate = [this, &view, heuristic = heuristic_,
                           has_others = !other_heuristics_.empty()](Vertex vertex) {
      if (has_others) [[unlikely]]
        return least_estimate(view.cell(vertex));
      return static_cast<Cost>(heuristic(view.cell(vertex)));
    };

    Slicer slicer(control);
    const Record record = recorder(control.trace, estimate);
    SearchMonitor<Vertex> monitor(
        goal, [&] { return slicer.next(); },
        control.wants_partial ? noting_nearest(record) : record, goal_test(control));
    if (strategy_ == Strategy::astar) search_.astar(start, estimate, reopens_, monitor);
    if (strategy_ == Strategy::dijkstra) search_.dijkstra(start, monitor);
    if (strategy_ == Strategy::bfs) search_.bfs(start, monitor);

    Result result = monitor.result(slicer.stop_status());
    const bool is_partial = owes_partial_path(result.status, control);
    if (result.status == Status::found || is_partial) {
      from_goal_.clear();
      for (Vertex at = is_partial ? nearest_.node() : monitor.goal(); at != start;
           at = search_.parent(at))
        from_goal_.push_back(view.cell(at));
      from_goal_.push_back(query.start);
      set_path(result, view, from_goal_);
      if (control.prices != nullptr) control.prices->settle(result);
      if (is_partial) mark_partial(result);
    }
    search_.reset();
    return result;
  }

  std::size_t scratch_bytes() const override { return search_.bytes(); }

 private:
  using Vertex = typename Search::Vertex;
  using Cost = decltype(std::declval<Search>().cost(Vertex{}));
  using Record = typename SearchMonitor<Vertex>::Record;

  void aim_at(Query query, const Control& control) {
    heuristic_.aim_at(query.goal);
    other_heuristics_.clear();
    for (const Cell goal : control.more_goals)
      other_heuristics_.emplace_back(heuristic_).aim_at(goal);
    if (!is_plain(control)) goals_.reset(query, control);
  }

  NAVBENCH_NOINLINE Cost least_estimate(Cell cell) const {
    auto least = heuristic_(cell);
    for (const Estimate& other : other_heuristics_) least = std::min(least, other(cell));
    return static_cast<Cost>(least);
  }

  /// It goes by cells, as a blocked goal has no vertex, and with a turn cost a cell has several.
  typename SearchMonitor<Vertex>::IsGoal goal_test(const Control& control) const {
    if (is_plain(control)) return {};
    return [this](Vertex vertex) { return goals_.contains(search_.view().cell(vertex)); };
  }

  Record noting_nearest(const Record& record) {
    nearest_.reset();
    return [this, &record](TraceEvent::Kind kind, Vertex vertex) {
      if (record) record(kind, vertex);
      if (kind != TraceEvent::Kind::generate) return;
      // BFS keeps no distances, but of two vertices it meets first the one with fewer steps.
      nearest_.offer(vertex, goals_.squared_distance_from(search_.view().cell(vertex)),
                     strategy_ == Strategy::bfs ? Cost{} : search_.cost(vertex));
    };
  }

  Record recorder(Trace* trace, auto estimate) const {
    if (trace == nullptr) return {};
    // BFS keeps no distances, so the recorder counts the steps.
    return [this, trace, estimate, steps = std::unordered_map<Vertex, double>()](
               TraceEvent::Kind kind, Vertex vertex) mutable {
      const Vertex parent = kind == TraceEvent::Kind::generate ? search_.parent(vertex) : vertex;
      if (strategy_ == Strategy::bfs && parent != vertex) steps[vertex] = steps[parent] + 1;
      const double g = strategy_ == Strategy::bfs
                           ? steps[vertex]
                           : static_cast<double>(search_.cost(vertex)) / unit_;
      trace->push_back({kind, centre_of(search_.view().cell(vertex)),
                        centre_of(search_.view().cell(parent)), g,
                        g + static_cast<double>(estimate(vertex)) / unit_});
    };
  }

  Search search_;
  Strategy strategy_;
  bool reopens_;
  Estimate heuristic_;
  double unit_;
  std::vector<Cell> from_goal_;
  /// These serve a search that is not plain. Each further goal has a heuristic that is aimed at it.
  Goals goals_;
  std::vector<Estimate> other_heuristics_;
  NearestNode<Vertex, Cost> nearest_;
};

}  // namespace navbench::detail
