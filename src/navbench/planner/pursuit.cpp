#include "navbench/planner/pursuit.hpp"

#include <cmath>
#include <set>

#include "navbench/planner/goals.hpp"
#include "navbench/world/snap.hpp"

namespace navbench::detail {
namespace {

int whole_root(std::int64_t square) { return static_cast<int>(std::sqrt(square)); }

/// Visits the cells at exactly that squared distance from `centre`, on the map or off it.
template <class Visit>
void for_each_on_sphere(Cell centre, std::int64_t squared, int dimensions, Visit visit) {
  const int reach = whole_root(squared);
  const int depth = dimensions == 3 ? reach : 0;
  for_each_cell({{0, -reach, -depth}, {0, reach, depth}}, [&](Cell offset) {
    const std::int64_t rest = squared - squared_distance(offset, {});
    if (rest < 0) return;
    offset.x = whole_root(rest);
    if (squared_distance(offset, {}) != squared) return;
    visit(centre + offset);
    visit(centre - offset);
  });
}

/// All the free cells that tie for the least distance to a goal. `start` is free.
std::vector<Cell> nearest_free_cells(const World& world, const Terrain& terrain, Cell start,
                                     std::span<const Cell> goals) {
  std::int64_t least = INT64_MAX;
  for (const Cell goal : goals) {
    least = std::min(least, squared_distance(start, goal));
    if (const auto cell = nearest_free_cell(world, terrain, goal, whole_root(least) + 1))
      least = std::min(least, squared_distance(*cell, goal));
  }
  std::set<Cell> cells;
  for (const Cell goal : goals) {
    for_each_on_sphere(goal, least, world.dimensions(), [&](Cell cell) {
      if (world.extent().contains(cell) && world.is_free(cell, terrain)) cells.insert(cell);
    });
  }
  return {cells.begin(), cells.end()};
}

}  // namespace

Pursuit::Pursuit(const Map& passable, const Rules& rules, Cell start, std::vector<Cell> goals,
                 bool may_use_stand_ins)
    : start_(start), goals_(std::move(goals)), wants_partial_(rules.partial) {
  std::vector<Cell> blocked;
  fault_ = Status::out_of_bounds;
  for (const Cell goal : goals_) {
    const auto fault = passable->endpoint_fault(rules, {start, goal});
    if (!fault) usable_.push_back(goal);
    if (fault == Status::goal_blocked) blocked.push_back(goal);
    if (fault && fault != Status::out_of_bounds) fault_ = fault;
  }
  all_are_blocked_ = usable_.empty() && !blocked.empty();
  if (wants_partial_) usable_.insert(usable_.end(), blocked.begin(), blocked.end());
  if (!usable_.empty()) fault_.reset();
  if (wants_partial_ && all_are_blocked_ && may_use_stand_ins)
    stand_ins_ = nearest_free_cells(passable->cells(), rules.terrain, start, blocked);
}

Control Pursuit::aimed(Control control) const {
  control.more_goals = std::span(sought()).subspan(1);
  control.wants_partial = wants_partial_;
  control.true_goals = usable_;
  return control;
}

Result Pursuit::search(Searcher& searcher, const Control& control) const {
  if (fault_) return {.status = *fault_, .expanded = 0, .generated = 0};
  return concluded(searcher.search({start_, sought().front()}, aimed(control)));
}

Result Pursuit::resume(Searcher& searcher, const Control& control) const {
  return concluded(searcher.resume(aimed(control)));
}

Result Pursuit::concluded(Result result) const {
  if (all_are_blocked_ && (result.status == Status::found || result.status == Status::no_path)) {
    result.status = Status::goal_blocked;
    mark_partial(result);
  }
  return result;
}

}  // namespace navbench::detail
