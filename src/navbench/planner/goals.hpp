// What a searcher needs for the queries that games ask: the cheapest of several goals, and a
// partial path to the cell that came nearest.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "navbench/planner/planner.hpp"

namespace navbench::detail {

constexpr std::int64_t squared_distance(Cell a, Cell b) {
  const auto square = [](std::int64_t length) { return length * length; };
  return square(a.x - b.x) + square(a.y - b.y) + square(a.z - b.z);
}

/// Whether a search must do more than reach the one goal of its query.
inline bool is_plain(const Control& control) {
  return control.more_goals.empty() && !control.wants_partial;
}

/// The goals of one search: its query's and `Control::more_goals`.
class Goals {
 public:
  void reset(Query query, const Control& control) {
    cells_.assign(control.more_goals.begin(), control.more_goals.end());
    cells_.push_back(query.goal);
    std::ranges::sort(cells_);
    true_goals_.assign(control.true_goals.begin(), control.true_goals.end());
  }

  std::span<const Cell> cells() const { return cells_; }
  bool contains(Cell cell) const { return std::binary_search(cells_.begin(), cells_.end(), cell); }

  std::int64_t squared_distance_from(Cell cell) const {
    std::int64_t least = INT64_MAX;
    for (const Cell goal : true_goals_.empty() ? cells_ : true_goals_)
      least = std::min(least, squared_distance(cell, goal));
    return least;
  }

 private:
  std::vector<Cell> cells_;
  std::vector<Cell> true_goals_;
};

/// Where a partial path ends: of the nodes that were generated, the one nearest a goal in a
/// straight line, and of those the cheapest to reach.
template <class Node, class Cost>
class NearestNode {
 public:
  void reset() { rank_ = {INT64_MAX, Cost{}}; }
  void offer(Node node, std::int64_t squared_distance, Cost g) {
    const std::pair rank{squared_distance, g};
    if (!(rank < rank_)) return;
    rank_ = rank;
    node_ = node;
  }
  Node node() const { return node_; }

 private:
  Node node_{};
  std::pair<std::int64_t, Cost> rank_{INT64_MAX, Cost{}};
};

/// Whether a search that ended so owes a partial path.
inline bool owes_partial_path(Status status, const Control& control) {
  return control.wants_partial &&
         (status == Status::no_path || status == Status::limit || status == Status::timeout);
}

/// Call once the path is set and priced.
inline void mark_partial(Result& result) {
  result.partial = true;
  result.cost.reset();
}

}  // namespace navbench::detail
