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

/// `Search` is an ExpertSearch or a StockSearch, and `Estimate` a BasicHeuristic in its units.
template <class Search, class Estimate, int dimensions>
class BoostSearcher final : public Searcher {
 public:
  /// `unit` is the cost of a straight step.
  BoostSearcher(Search search, Strategy strategy, Estimate heuristic, double unit)
      : search_(std::move(search)), strategy_(strategy), heuristic_(heuristic), unit_(unit) {}

  Result search(Query query, const Control& control) override {
    const auto& view = search_.view();
    view.begin_search(query, control.prices);
    const Vertex start = view.vertex(query.start);
    const Vertex goal = view.vertex(query.goal);
    const auto estimate = [&view, heuristic = heuristic_, query](Vertex vertex) {
      return static_cast<Cost>(
          heuristic.template estimate<dimensions>(view.cell(vertex) - query.goal));
    };

    Slicer slicer(control);
    SearchMonitor<Vertex> monitor(
        goal, [&] { return slicer.next(); }, recorder(control.trace, estimate));
    if (strategy_ == Strategy::astar) search_.astar(start, estimate, monitor);
    if (strategy_ == Strategy::dijkstra) search_.dijkstra(start, monitor);
    if (strategy_ == Strategy::bfs) search_.bfs(start, monitor);

    Result result = monitor.result(slicer.stop_status());
    if (result.status == Status::found) {
      GridPathBuilder path;
      for (Vertex at = goal; at != start; at = search_.parent(at)) path.add(view.cell(at));
      path.add(query.start);
      std::move(path).finish(result);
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
  Estimate heuristic_;
  double unit_;
};

}  // namespace navbench::detail
