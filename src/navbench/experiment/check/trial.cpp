#include "navbench/experiment/check/trial.hpp"

#include <algorithm>

#include "navbench/experiment/check/brute_force.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/world/grid_mesh.hpp"

namespace navbench::detail {

Position Skew::undone(Position at) const {
  const auto cross = [](Position a, Position b) { return a.x * b.y - a.y * b.x; };
  return Position{cross(at, y_axis), cross(x_axis, at)} * (1 / cross(x_axis, y_axis));
}

std::vector<Cell> Trial::cells() const {
  std::vector<Cell> all;
  for (int z = 0; z < extent.depth; ++z) {
    for (int y = 0; y < extent.height; ++y) {
      for (int x = 0; x < extent.width; ++x) all.push_back({x, y, z});
    }
  }
  return all;
}

World Trial::world() const {
  if (dimensions() == 2) return Grid(extent.width, extent.height, letters);
  VoxelsBuilder builder(extent);
  for (const Cell cell : cells()) {
    if (!is_free(cell)) builder.set(cell, /*blocked=*/true);
  }
  return std::move(builder).build();
}

Problem Trial::problem() const {
  if (!skew) return {world(), rules};
  PolygonMesh mesh = mesh_of_grid(world(), rules.terrain);
  for (Position& vertex : mesh.vertices) vertex = skew->applied(vertex);
  return {std::move(mesh), {}};
}

std::vector<Query> Trial::asked() const {
  std::vector<Query> all = queries;
  if (!skew) return all;
  for (Query& query : all)
    query = {
        {}, {}, Ends{skew->applied(centre_of(query.start)), skew->applied(centre_of(query.goal))}};
  return all;
}

void Trial::choose_queries(std::size_t count, Random& random) {
  std::vector<Cell> free = cells();
  std::erase_if(free, [this](Cell cell) { return !is_free(cell); });
  const std::size_t pairs = free.size() * free.size();
  queries.clear();
  for (std::size_t i = 0; i < std::min(pairs, count); ++i) {
    const std::size_t pair = pairs <= count ? i : random.below(pairs);
    queries.push_back({free[pair / free.size()], free[pair % free.size()]});
  }
}

bool needs_any_angle_oracle(const Choice& choice, const Rules& rules) {
  return rules.endpoints == Endpoints::corners || choice.claims(rules).metric == Metric::euclidean;
}

Choice oracle_for(const Registry& registry, const Choice& choice, const Problem& problem) {
  constexpr std::size_t most_for_brute_force = 150;
  if (problem.map->polygons() == nullptr && !needs_any_angle_oracle(choice, problem.rules)) {
    const bool counts_steps = choice.claims(problem.rules).guarantee == Guarantee::fewest_steps;
    return registry.choose(counts_steps ? "boost-bfs" : "boost-dijkstra");
  }
  if (count_turning_points(problem) <= most_for_brute_force) return brute_force();
  return registry.choose(choice.algorithm.name == "polyanya" ? "boost-visibility" : "polyanya");
}

std::optional<Finding> find_wrong_answer(const Registry& registry, const Choice& choice,
                                         const Problem& problem, std::vector<Query> queries) {
  if (queries.empty()) return std::nullopt;
  Workload workload{"trial", problem.map, {}};
  for (const Query& query : queries) workload.scenario.queries.push_back({.query = query});
  const std::vector lineup{choice, oracle_for(registry, choice, problem)};
  const Results results = run_experiment(workload, problem.rules, lineup,
                                         {.repeat = 1, .warm_up = false, .keep_paths = true});
  const std::vector<QueryRecord>& answers = results.runs.front().queries;
  const auto wrong =
      std::ranges::find_if(answers, [](auto& answer) { return !answer.fault.empty(); });
  if (wrong == answers.end()) return std::nullopt;
  queries.resize(wrong - answers.begin() + 1);
  return Finding{problem.map, problem.rules, std::move(queries), *wrong};
}

std::optional<Counterexample> try_on(const Registry& registry, const Choice& choice, Trial trial) {
  if (trial.queries.empty()) return std::nullopt;
  const auto found = find_wrong_answer(registry, choice, trial.problem(), trial.asked());
  if (!found) return std::nullopt;
  trial.queries.resize(found->queries.size());
  return Counterexample{std::move(trial), found->answer};
}

}  // namespace navbench::detail
