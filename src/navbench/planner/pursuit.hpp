// The Engine's part in a search for several goals, or for a partial path: which goals the searcher
// is given, and what its answer then means.
#pragma once

#include <vector>

#include "navbench/planner/planner.hpp"

namespace navbench::detail {

/// A goal that is outside the map is left out, and so is a blocked one, unless a partial path may
/// lead towards it.
///
/// A search for a blocked goal would flood all that it can reach. But no cell can be nearer than
/// the nearest free ones, so those stand in for the goal, and the search floods only if none of
/// them can be reached.
class Pursuit {
 public:
  /// `goals` have been snapped, and `passable` is the map that the searcher was given.
  Pursuit(const Map& passable, const Rules& rules, Cell start, std::vector<Cell> goals,
          bool may_use_stand_ins);

  const std::vector<Cell>& goals() const { return goals_; }
  /// Why the query needs no search, if it needs none.
  std::optional<Status> fault() const { return fault_; }

  Result search(Searcher& searcher, const Control& control) const;
  Result resume(Searcher& searcher, const Control& control) const;

 private:
  const std::vector<Cell>& sought() const { return stand_ins_.empty() ? usable_ : stand_ins_; }
  Control aimed(Control control) const;
  Result concluded(Result result) const;

  Cell start_;
  std::vector<Cell> goals_;
  /// The free goals, and then any blocked ones.
  std::vector<Cell> usable_;
  std::vector<Cell> stand_ins_;
  std::optional<Status> fault_;
  bool wants_partial_;
  bool all_are_blocked_ = false;
};

}  // namespace navbench::detail
