#include "navbench/validate/ground_check.hpp"

#include <unordered_set>

#include "navbench/validate/path_price.hpp"
#include "navbench/world/floors.hpp"

namespace navbench::detail {
namespace {

/// The cells under the path, at most one apart.
std::vector<Cell> cells_under(const Path& path) {
  const auto nearest = [](Position at) {
    return Cell{static_cast<int>(std::lround(at.x)), static_cast<int>(std::lround(at.y))};
  };
  std::vector<Cell> cells{nearest(path.points.front())};
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const double steps = std::ceil(distance(path.points[i - 1], path.points[i]));
    for (int step = 1; step <= steps; ++step) {
      cells.push_back(nearest(between(path.points[i - 1], path.points[i], step / steps)));
    }
  }
  return cells;
}

template <class Visit>
void for_each_near(Cell cell, Extent extent, Visit visit) {
  constexpr Cell margin{ground_margin, ground_margin};
  for_each_cell(clipped({cell - margin, cell + margin}, extent), visit);
}

/// The floors that can be walked to from the start's, within the margin of `under`.
std::unordered_set<const Floor*> walk_along(const Floors& floors, const std::vector<Cell>& under) {
  std::unordered_set<const Floor*> waiting;
  for (const Cell cell : under) {
    for_each_near(cell, floors.extent, [&](Cell near) {
      for (const Floor& floor : floors.at(near)) waiting.insert(&floor);
    });
  }
  std::unordered_set<const Floor*> reached;
  std::vector<std::pair<Cell, const Floor*>> stack;
  const auto reach = [&](Cell cell, const Floor* floor) {
    if (waiting.erase(floor) == 0) return;
    reached.insert(floor);
    stack.emplace_back(cell, floor);
  };
  for (reach(under.front(), floors.kept(under.front())); !stack.empty();) {
    const auto [cell, floor] = stack.back();
    stack.pop_back();
    for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
      for (const Floor& next : floors.at(cell + step)) {
        if (floors.joins(*floor, next)) reach(cell + step, &next);
      }
    }
  }
  return reached;
}

}  // namespace

PathCheck check_on_ground(const World& world, const Rules& rules, Query query, const Path& path) {
  if (auto fault = point_fault(world, ends_of(query, rules), path); !fault.empty())
    return {std::move(fault)};
  const Floors& floors = *world.level()->floors;
  const std::vector<Cell> under = cells_under(path);
  const auto reached = walk_along(floors, under);
  for (const Cell cell : under) {
    bool is_reached = false;
    for_each_near(cell, floors.extent, [&](Cell near) {
      for (const Floor& floor : floors.at(near)) is_reached |= reached.contains(&floor);
    });
    if (!is_reached) return {"cannot be walked as far as " + to_string(cell, 2)};
  }
  if (!reached.contains(floors.kept(query.goal))) return {"cannot be walked to the goal's floor"};
  const PathPrice price = price_path(world, rules, path);
  return {.cost = price.plain + price.exposure * rules.avoid_cost, .exposure = price.exposure};
}

PathCheck check_on_ground(const Level& level, const Rules& /*rules*/, Query query,
                          const Path& path) {
  const Floors& floors = *level.floors;
  std::vector<Cell> under = cells_under(seen_from_above(path));
  under.front() = query.start;
  if (!walk_along(floors, under).contains(floors.kept(query.goal)))
    return {"cannot be walked to the goal's floor"};
  return {.cost = seen_from_above(path).length()};
}

}  // namespace navbench::detail
