#include "navbench/algorithms/navmesh/refit.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <stdexcept>

#include "navbench/core/boxes.hpp"
#include "navbench/domain/cells/smooth.hpp"
#include "navbench/world/crossings.hpp"

namespace navbench::detail {
namespace {

struct RefitArrival {
  double cost = INFINITY;
  Cell from;
};

/// The free cells that the path runs through, and their neighbours.
std::map<Cell, RefitArrival> band_along(const Path& path, const Problem& problem) {
  std::map<Cell, RefitArrival> band;
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    for_each_crossed_cell(path.points[i - 1], path.points[i], [&](Cell cell, double, double) {
      for_each_cell(around(cell, 2), [&](Cell near) {
        if (problem.world().is_free(near, problem.rules.terrain)) band.try_emplace(near);
      });
      return true;
    });
  }
  return band;
}

}  // namespace

Path fitted_to_body(const Path& path, const Problem& passable, const CostModel* prices) {
  if (path.points.size() < 2) return path;
  const Cell start = cell_at(path.points.front());
  const Cell goal = cell_at(path.points.back());
  auto band = band_along(path, passable);
  // Dijkstra's search from the goal, in the band alone.
  std::priority_queue<std::pair<double, Cell>> open;
  band[goal].cost = 0;
  for (open.emplace(0, goal); !open.empty();) {
    const auto [negated, cell] = open.top();
    open.pop();
    if (-negated > band[cell].cost) continue;
    for_each_cell(around(cell, 2), [&, here = cell, cost = -negated](Cell to) {
      const auto next = band.find(to);
      if (next == band.end() || !band.contains({here.x, to.y}) || !band.contains({to.x, here.y})) {
        return;
      }
      const Position a = centre_of(to);
      const Position b = centre_of(here);
      const double sum = cost + (prices ? prices->total(prices->of_segment(a, b)) : distance(a, b));
      if (sum >= next->second.cost) return;
      next->second = {sum, here};
      open.emplace(-sum, to);
    });
  }
  if (band[start].cost == INFINITY) throw std::logic_error("Detour's path leaves the free cells");
  Path centres{PathKind::free_segments, {centre_of(start)}};
  for (Cell cell = start; cell != goal;)
    centres.points.push_back(centre_of(cell = band[cell].from));
  return smoothed(centres, Smoothing::shortcut, Sight(passable.world(), passable.rules), prices);
}

Path leaning_to_cheaper(const Path& path, const Problem& problem, const CostModel& prices) {
  constexpr double hair = 1.0 / 1024;
  Path leaning{path.kind, {path.points.front()}};
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const Position from = path.points[i - 1];
    const Position to = path.points[i];
    const Position across{from.x == to.x ? hair : 0, from.y == to.y ? hair : 0};
    const Position middle = between(from, to, 0.5);
    const auto price_through = [&](Position bend) -> double {
      const auto is_free = [&](Cell cell, double, double) {
        return problem.world().is_free(cell, problem.rules.terrain);
      };
      if (!for_each_crossed_cell(from, bend, is_free) ||
          !for_each_crossed_cell(bend, to, is_free)) {
        return INFINITY;
      }
      return prices.total(prices.of_segment(from, bend)) +
             prices.total(prices.of_segment(bend, to));
    };
    const auto leans_into_obstacle = [&] {
      const Price straight = prices.of_segment(from, to);
      Price bent = prices.of_segment(from, middle - across);
      bent += prices.of_segment(middle - across, to);
      return bent.exposure > straight.exposure && prices.total(bent) > prices.total(straight);
    };
    if (cell_at(middle - across) != cell_at(middle) &&
        price_through(middle - across) < price_through(middle + across) &&
        (prices.obstacles().empty() || !leans_into_obstacle())) {
      leaning.points.push_back(middle - across);
    }
    leaning.points.push_back(to);
  }
  return leaning;
}

}  // namespace navbench::detail
