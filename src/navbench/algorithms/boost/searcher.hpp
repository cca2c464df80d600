// One of Boost's searches as a Searcher.
#pragma once

#include <unordered_map>
#include <utility>

#include "navbench/algorithms/best_first/search_plan.hpp"
#include "navbench/algorithms/boost/search_monitor.hpp"
#include "navbench/domain/cells/grid_path.hpp"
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
    heuristic_.aim_at(query.goal);
    const auto estimate = [&view, heuristic = heuristic_](Vertex vertex) {
      return static_cast<Cost>(heuristic(view.cell(vertex)));
    };

    Slicer slicer(control);
    SearchMonitor<Vertex> monitor(
        goal, [&] { return slicer.next(); }, recorder(control.trace, estimate));
    if (strategy_ == Strategy::astar) search_.astar(start, estimate, reopens_, monitor);
    if (strategy_ == Strategy::dijkstra) search_.dijkstra(start, monitor);
    if (strategy_ == Strategy::bfs) search_.bfs(start, monitor);

    Result result = monitor.result(slicer.stop_status());
    if (result.status == Status::found) {
      from_goal_.clear();
      for (Vertex at = goal; at != start; at = search_.parent(at))
        from_goal_.push_back(view.cell(at));
      from_goal_.push_back(query.start);
      set_path(result, view, from_goal_);
      if (control.prices != nullptr) control.prices->settle(result);
    }
    search_.reset();
    return result;
  }

  std::size_t scratch_bytes() const override { return search_.bytes(); }

 private:
  using Vertex = typename Search::Vertex;
  using Cost = decltype(std::declval<Search>().cost(Vertex{}));

  typename SearchMonitor<Vertex>::Record recorder(Trace* trace, auto estimate) const {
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
};

}  // namespace navbench::detail
