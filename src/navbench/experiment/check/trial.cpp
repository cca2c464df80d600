#include "navbench/experiment/check/trial.hpp"

#include <algorithm>

#include "navbench/experiment/runner.hpp"

namespace navbench::detail {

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

std::string oracle_for(const Choice& choice, const Rules& rules) {
  if (choice.claims(rules).guarantee == Guarantee::fewest_steps) return "boost-bfs";
  return "boost-dijkstra";
}

std::optional<Finding> find_wrong_answer(const Registry& registry, const Choice& choice,
                                         const Problem& problem, std::vector<Query> queries) {
  if (queries.empty()) return std::nullopt;
  Workload workload{"trial", problem.map, {}};
  for (const Query& query : queries) workload.scenario.queries.push_back({.query = query});
  const std::vector lineup{choice, registry.choose(oracle_for(choice, problem.rules))};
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
  const auto found =
      find_wrong_answer(registry, choice, {trial.world(), trial.rules}, trial.queries);
  if (!found) return std::nullopt;
  trial.queries = found->queries;
  return Counterexample{std::move(trial), found->answer};
}

}  // namespace navbench::detail
