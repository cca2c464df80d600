// Turns the cells of a path into a Result.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "navbench/core/query.hpp"
#include "navbench/search/hooks.hpp"

namespace navbench::detail {

/// Takes cells from the goal back to the start, and keeps the ends and the turns.
class GridPathBuilder {
 public:
  void add(Cell cell) {
    const Cell step = cell - last_;
    if (path_.points.empty()) {
      path_.points.push_back(centre_of(cell));
    } else if (step != last_step_) {
      if (last_step_ != Cell{}) path_.points.push_back(centre_of(last_));
      last_step_ = step;
    }
    last_ = cell;
  }

  /// The cost comes from the path itself, so it carries none of the integer costs' rounding.
  void finish(Result& result) && {
    if (last_step_ != Cell{}) path_.points.push_back(centre_of(last_));
    std::reverse(path_.points.begin(), path_.points.end());
    result.cost = path_.length();
    result.path = std::move(path_);
  }

 private:
  Path path_;
  Cell last_;
  Cell last_step_;
};

/// Gives `result` the path and cost through these cells of a grid, listed from the goal back to the
/// start. From each to the next it takes its diagonal moves first.
void set_path_of_jumps(Result& result, std::span<const Cell> from_goal);

/// The same through any `part`'s nodes, which are one move apart unless it has the hook `set_path`.
template <class Part>
void set_path(Result& result, const Part& part, std::span<const Cell> from_goal) {
  if constexpr (hooks_of<Part>().set_path) {
    part.set_path(result, from_goal);
  } else {
    GridPathBuilder path;
    for (const Cell cell : from_goal) path.add(cell);
    std::move(path).finish(result);
  }
}

}  // namespace navbench::detail
