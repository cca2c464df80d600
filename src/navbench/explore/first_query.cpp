#include "navbench/explore/first_query.hpp"

#include <algorithm>
#include <cmath>

#include "navbench/algorithms/registry.hpp"
#include "navbench/core/error.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/world/crossings.hpp"
#include "navbench/world/graph.hpp"
#include "navbench/world/polygon_mesh.hpp"

namespace navbench::detail::explore {
namespace {

using Tries = std::vector<ScenarioQuery>;

constexpr std::size_t most_tries = 200;

/// Scores each once.
template <class Score>
Query best_of(const Tries& tries, Score score) {
  std::vector<double> scores(tries.size());
  std::ranges::transform(tries, scores.begin(), score, &ScenarioQuery::query);
  return tries[std::ranges::max_element(scores) - scores.begin()].query;
}

/// Arcs may be one-way, so only a search tells whether there is a path.
Query on_graph(const Map& map) {
  const std::size_t count =
      std::clamp<std::size_t>(2'000'000 / map->graph()->vertices(), 3, most_tries);
  Engine ruler(map, Rules(), Registry().choose("astar"));
  return best_of(map->random_queries({}, count, /*seed=*/1).queries,
                 [&](Query query) { return ruler.search(query).cost.value_or(-1); });
}

/// To about three digits of the mesh's size, which a reader can take in.
void round_ends(Tries& tries, const PolygonMesh& mesh) {
  const auto [low, high] = mesh.bounds();
  const double scale = std::pow(10, std::max(0.0, 2 - std::floor(std::log10(distance(low, high)))));
  for (ScenarioQuery& one : tries) {
    Ends& ends = one.query.points.value();
    for (double* at : {&ends.start.x, &ends.start.y, &ends.goal.x, &ends.goal.y})
      *at = std::round(*at * scale) / scale;
  }
}

/// In open air most pairs see each other, which shows nothing of a search.
double interest_of(Query query, const World& voxels) {
  const Position start = centre_of(query.start);
  const Position goal = centre_of(query.goal);
  const bool is_in_sight = for_each_crossed_cell(
      start, goal, [&](Cell cell, double, double) { return voxels.is_free(cell, {}); });
  constexpr double long_enough = 150;
  return (is_in_sight ? 0 : 1) + 1 / (2 + std::abs(distance(start, goal) - long_enough));
}

}  // namespace

Query first_query(const Problem& problem) {
  const Map& map = problem.map;
  const Rules& rules = problem.rules;
  if (map->graph() != nullptr) return on_graph(map);
  Tries tries;
  try {
    tries = map->random_queries(rules, most_tries, /*seed=*/1).queries;
  } catch (const InputError&) {
    // Nothing is free, but the page can paint.
    if (!map->has_cells()) throw;
    return {};
  }
  const Query untouched = tries.front().query;
  if (const PolygonMesh* mesh = map->polygons()) round_ends(tries, *mesh);
  const bool is_air = map->kind() == WorldKind::voxels;
  // A slice shows little of a path that climbs.
  for (std::size_t i = 0; i < tries.size() && is_air; ++i)
    tries[i].query.goal.z = tries[i].query.start.z;

  const Map passable = map->passable(rules);
  const IslandCheck islands = passable->label_islands(rules);
  const Query best = best_of(tries, [&](Query query) -> double {
    if (passable->endpoint_fault(rules, query)) return -2;
    if (!islands.connected(query)) return -1;
    if (is_air) return interest_of(query, passable->cells());
    const auto [start, goal] = ends_of(query, rules);
    return distance(start, goal);
  });
  return passable->endpoint_fault(rules, best) ? untouched : best;
}

}  // namespace navbench::detail::explore
