#include "navbench/experiment/goal_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "navbench/algorithms/registry.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/world/crossings.hpp"

namespace navbench::detail {
namespace {

/// It is exact, as both are cells of a map.
double square_apart(Cell a, Cell b) { return dot(centre_of(a - b), centre_of(a - b)); }

/// The cells of a ball, less its surface, that lie within a move of the outside. A path into the
/// ball must take one of them.
template <class Visit>
void for_each_in_rim(Extent extent, Cell centre, double square_radius, Visit visit) {
  const double radius = std::sqrt(square_radius);
  const double inner = std::max(radius - 2, 0.0);
  const int reach = static_cast<int>(radius);
  const Box rows{centre - Cell{0, reach, reach}, centre + Cell{0, reach, reach}};
  for_each_cell(clipped(rows, extent), [&](Cell middle) {
    const double rest = std::max(inner * inner - square_apart(middle, centre), 0.0);
    for (Cell offset{static_cast<int>(std::sqrt(rest))};
         square_apart(middle + offset, centre) < square_radius; ++offset.x) {
      visit(middle + offset);
      visit(middle - offset);
    }
  });
}

bool is_reachable(const Problem& problem, const Reachability& reaches, Query query) {
  return !problem.map->validator().status_of_endpoints(problem.rules, query) && reaches(query);
}

/// The least that a path may cost, or the fewest steps that it may take, for each unit of distance.
double least_rate(const Problem& problem, bool in_steps) {
  const Rules& rules = problem.rules;
  if (!problem.map->has_cells() || rules.terrain.has_factors() || rules.cost_array.is_set())
    return 0;
  return in_steps ? std::numbers::inv_sqrt3 : 1;
}

/// For whole searches between endpoints that have been snapped already.
Problem unlimited(Problem problem) {
  problem.rules.budget = {.max_memory_mb = problem.rules.budget.max_memory_mb};
  problem.rules.snap_radius = 0;
  problem.rules.partial = false;
  return problem;
}

std::optional<Cell> nearer_reachable_cell(const Problem& problem, const Reachability& reaches,
                                          Cell start, std::span<const Cell> goals, Cell end) {
  const Extent extent = problem.world().extent();
  std::vector<Cell> on_map(goals.begin(), goals.end());
  std::erase_if(on_map, [extent](Cell goal) { return !extent.contains(goal); });
  double least = INFINITY;
  for (const Cell goal : on_map) least = std::min(least, square_apart(end, goal));
  std::optional<Cell> nearer;
  for (const Cell goal : on_map) {
    if (square_apart(start, goal) < least) return start;
    for_each_in_rim(extent, goal, least, [&](Cell cell) {
      if (!nearer && is_reachable(problem, reaches, {start, cell})) nearer = cell;
    });
  }
  return nearer;
}

}  // namespace

std::optional<Cell> cell_holding(const Problem& problem, Position point) {
  const Extent extent = problem.world().extent();
  const auto is_within = [](double at, int size) { return at > -0.5 && at < size - 0.5; };
  if (!is_within(point.x, extent.width) || !is_within(point.y, extent.height) ||
      !is_within(point.z, extent.depth))
    return std::nullopt;
  return cell_at(point);
}

std::string nearness_fault(const Problem& problem, const Reachability& reaches, Cell start,
                           std::span<const Cell> goals, Cell end) {
  const auto nearer = nearer_reachable_cell(problem, reaches, start, goals, end);
  if (!nearer) return "";
  const int dimensions = problem.map->dimensions();
  return fmt::format("its partial path ends at {}, but {} is nearer the goal and can be reached",
                     to_string(end, dimensions), to_string(*nearer, dimensions));
}

std::optional<Witness> best_single_goal(const Problem& problem, const Reachability& reaches,
                                        Cell start, std::span<const Cell> goals, bool in_steps) {
  const Problem whole = unlimited(problem);
  Engine engine(whole.map, whole.rules, Registry().choose(in_steps ? "bfs" : "astar"));
  const auto apart = [start](Cell goal) { return distance(centre_of(start), centre_of(goal)); };
  std::vector<Cell> nearest_first(goals.begin(), goals.end());
  std::ranges::sort(nearest_first, {}, apart);
  std::optional<Witness> best;
  double least = INFINITY;
  for (const Cell goal : nearest_first) {
    const Query query{start, goal};
    if (apart(goal) * least_rate(whole, in_steps) >= least) break;
    if (!is_reachable(whole, reaches, query)) continue;
    Inspection seen = inspect(whole, query, engine.search(query));
    if (!seen.cost) continue;
    const double measure = in_steps ? static_cast<double>(seen.steps.value_or(0)) : *seen.cost;
    if (measure >= least) continue;
    least = measure;
    best = {fmt::format("a search for {} alone", to_string(goal, whole.map->dimensions())),
            engine.claims(), std::move(seen)};
  }
  return best;
}

}  // namespace navbench::detail
