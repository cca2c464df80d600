// What a moving obstacle costs the navmesh, and what it saves by rebuilding only some tiles.
#include <algorithm>
#include <cmath>

#include "game_rules.hpp"
#include "navbench/algorithms/registry.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/core/random.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/validate/validator.hpp"
#include "navbench/world/crossings.hpp"
#include "ratio_table.hpp"

namespace navbench::bench {
namespace {

using detail::Engine;

constexpr double obstacle_radius = 3;
constexpr std::size_t edit_count = 50;

Engine navmesh_on(const detail::Map& map, const Rules& rules = {}) {
  return {map, rules, detail::Registry().choose("navmesh")};
}

template <class Work>
double time_of(Work work) {
  const Stopwatch clock;
  work();
  return static_cast<double>(clock.elapsed_ns());
}

/// Anywhere along the plain path, ends included. Where there is none, between the endpoints.
Position place_on_route(Engine& plain, Query query, Random& random) {
  Path path = plain.search(query).path;
  if (path.points.empty()) path.points = {centre_of(query.start), centre_of(query.goal)};
  double left = random.fraction() * path.length();
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const double length = distance(path.points[i - 1], path.points[i]);
    if (left < length) return detail::between(path.points[i - 1], path.points[i], left / length);
    left -= length;
  }
  return path.points.back();
}

bool is_right(const Engine& engine, Query query, const Result& result) {
  if (result.status != Status::found) return false;
  Rules rules = engine.problem().rules;
  rules.obstacles = engine.obstacles();
  const auto check = engine.problem().map->validator().check(rules, query, result.path, false);
  return check.is_legal() && std::abs(check.cost - *result.cost) <= 1e-6 * check.cost &&
         result.through_obstacle == (check.exposure > 0);
}

void add_obstacle_ratio(Ratios& ratios, const detail::Workload& workload, int repeat) {
  Engine plain = navmesh_on(workload.map);
  Random random(1);
  std::vector<std::pair<Query, Obstacle>> trips;
  trips.reserve(workload.scenario.queries.size());
  for (const auto& [id, query, reference] : workload.scenario.queries) {
    trips.emplace_back(query, Obstacle{place_on_route(plain, query, random), obstacle_radius});
  }
  Engine filtered = navmesh_on(workload.map, {.obstacles = {trips.back().second}});
  for (const auto& [query, obstacle] : trips) {
    filtered.avoid({obstacle});
    ratios.wrong_answers += is_right(filtered, query, filtered.search(query)) ? 0 : 1;
  }
  double plain_ns = INFINITY;
  double filtered_ns = INFINITY;
  for (int pass = 0; pass < repeat; ++pass) {
    plain_ns = std::min(plain_ns, time_of([&] {
                          for (const auto& [query, obstacle] : trips) plain.search(query);
                        }));
    filtered_ns = std::min(filtered_ns, time_of([&] {
                             for (const auto& [query, obstacle] : trips) {
                               filtered.avoid({obstacle});
                               filtered.search(query);
                             }
                           }));
  }
  ratios.values.push_back(filtered_ns / plain_ns);
}

/// The mean time of an edit of 3×3 cells, each on a route. With `keeps_all`, every earlier version
/// stays in use, so each edit must copy the mesh.
double edit_ns(Engine& engine, const std::vector<Box>& boxes, bool keeps_all) {
  std::vector<Engine::Shared> kept;
  const double all_ns = time_of([&] {
    for (const Box box : boxes) {
      if (keeps_all) kept.push_back(engine.prepared());
      engine.update(engine.problem().world().edited(box, /*blocked=*/true), {&box, 1});
    }
  });
  return all_ns / static_cast<double>(boxes.size());
}

void add_edit_ratios(Ratios& ratios, const detail::Workload& workload, int repeat) {
  const auto& queries = workload.scenario.queries;
  Engine engine = navmesh_on(workload.map);
  Random random(2);
  std::vector<Box> boxes;
  while (boxes.size() < edit_count) {
    const Query query = queries[random.below(queries.size())].query;
    boxes.push_back(detail::around(detail::cell_at(place_on_route(engine, query, random)), 2));
  }
  for (const bool keeps_all : {false, true}) {
    double afresh_ns = INFINITY;
    double one_ns = INFINITY;
    for (int pass = 0; pass < repeat; ++pass) {
      const Stopwatch clock;
      Engine prepared = navmesh_on(workload.map);
      afresh_ns = std::min(afresh_ns, static_cast<double>(clock.elapsed_ns()));
      engine = std::move(prepared);
      one_ns = std::min(one_ns, edit_ns(engine, boxes, keeps_all));
    }
    ratios.values.push_back(afresh_ns / one_ns);
    Engine fresh = navmesh_on(engine.problem().map);
    for (std::size_t i = 0; i < queries.size(); i += 10) {
      const Query query = queries[i].query;
      ratios.wrong_answers += engine.search(query) == fresh.search(query) ? 0 : 1;
    }
  }
}

}  // namespace

bool print_navmesh_rules(int repeat) {
  return print_ratios(
      {"time with a moved obstacle ÷ plain", "edit vs set-up", "the same, keeping old versions"},
      grid_set, [repeat](const detail::Workload& workload) {
        Ratios ratios;
        add_obstacle_ratio(ratios, workload, repeat);
        add_edit_ratios(ratios, workload, repeat);
        return ratios;
      });
}

}  // namespace navbench::bench
