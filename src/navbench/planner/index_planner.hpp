// The Planner of an algorithm that builds a graph to run on, and may compute an index from it.
#pragma once

#include <concepts>
#include <functional>
#include <memory>
#include <utility>

#include "navbench/core/stopwatch.hpp"
#include "navbench/planner/planner.hpp"
#include "navbench/world/versioned.hpp"

namespace navbench::detail {

struct NoIndex {
  static std::size_t bytes() { return 0; }
};

/// A graph that can be brought up to date where the world has changed. An `update` that it merely
/// inherits does not count, since that would leave the rest of it stale.
template <class Graph>
concept Editable =
    std::same_as<decltype(&Graph::update), void (Graph::*)(const World&, const Rules&, Changes)>;

/// An Editable graph with no index follows edits, unless its `can_update` objects to one.
template <class Graph, class Index = NoIndex>
class IndexPlanner final : public Planner {
  static constexpr bool has_index = !std::same_as<Index, NoIndex>;

 public:
  using MakeSearcher =
      std::conditional_t<has_index,
                         std::function<std::unique_ptr<Searcher>(const Graph&, const Index&)>,
                         std::function<std::unique_ptr<Searcher>(const Graph&)>>;

  /// Builds the graph from `arguments`, and times that.
  template <class... Arguments>
    requires(!has_index)
  explicit IndexPlanner(MakeSearcher make_searcher, const Arguments&... arguments)
      : graph_(std::make_unique<Graph>(arguments...)), make_searcher_(std::move(make_searcher)) {}

  /// Calls `build()` and then `prepare(graph)`, and times each.
  template <class Build, class Prepare>
    requires has_index
  IndexPlanner(Build build, Prepare prepare, MakeSearcher make_searcher)
      : graph_(std::make_unique<Graph>(build())),
        index_(prepare(*graph_)),
        make_searcher_(std::move(make_searcher)) {}

  std::unique_ptr<Searcher> make_searcher() const override {
    if constexpr (has_index) {
      return make_searcher_(*graph_, index_);
    } else {
      return make_searcher_(*graph_);
    }
  }

  Preparation preparation() const override {
    return {build_ns_, graph_->bytes(), has_index ? total_ns_ - build_ns_ : 0, index_.bytes()};
  }

  std::unique_ptr<Planner> update([[maybe_unused]] const Problem& next,
                                  [[maybe_unused]] Changes changes) const override {
    if constexpr (Editable<Graph> && !has_index) {
      if constexpr (requires { &Graph::can_update; }) {
        if (!graph_->can_update(next.world(), next.rules, changes)) return nullptr;
      }
      return std::unique_ptr<Planner>(new IndexPlanner(this, next, changes));
    }
    return nullptr;
  }

  const Graph& graph() const { return *graph_; }

 private:
  IndexPlanner(const IndexPlanner* earlier, const Problem& next, Changes changes)
      : graph_(earlier->graph_, changes,
               [&](Graph& graph, Changes boxes) { graph.update(next.world(), next.rules, boxes); }),
        make_searcher_(earlier->make_searcher_) {}

  // Members are made in this order, so each time is read when its part is done.
  Stopwatch clock_;
  Versioned<Graph> graph_;
  std::int64_t build_ns_ = clock_.elapsed_ns();
  Index index_;
  std::int64_t total_ns_ = clock_.elapsed_ns();
  MakeSearcher make_searcher_;
};

/// For `Searcher::follow`, whose planner is always of the kind that made the searcher.
template <class Graph>
const Graph& graph_of(const Planner& planner) {
  return dynamic_cast<const IndexPlanner<Graph>&>(planner).graph();
}

}  // namespace navbench::detail
