#include "navbench/experiment/mismatch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "navbench/algorithms/registry.hpp"
#include "navbench/core/error.hpp"
#include "navbench/planner/engine.hpp"

namespace navbench::detail {
namespace {

constexpr std::size_t sample_size = 8;
constexpr int most_tries = 8;
constexpr std::string_view unexplained =
    "is it for another version of the map? --lengths ignore leaves its lengths out";

/// What lengths may measure: the optimum of a search under some rules.
struct Measure {
  std::string_view algo;
  Rules rules{};
  /// What to say of lengths that fit it.
  std::string advice{};
};

/// The optimal lengths of the queries: `unreachable`, or NaN where the search is too long, or
/// cannot be made on this map.
std::vector<double> lengths_in(Measure measure, const Map& map,
                               std::span<const ScenarioQuery> queries) try {
  measure.rules.budget.max_expanded = 5'000'000;
  Engine engine(map, measure.rules, Registry().choose(measure.algo));
  std::vector<double> lengths;
  for (const ScenarioQuery& asked : queries) {
    const Result result = engine.search(asked.query);
    lengths.push_back(
        result.cost.value_or(result.status == Status::no_path ? ScenarioQuery::unreachable : NAN));
  }
  return lengths;
} catch (const InputError&) {
  std::vector<double> unknown(queries.size(), NAN);
  return unknown;
}

Measure declared_measure(const Workload& workload, Endpoints endpoints) {
  if (workload.lengths == Lengths::euclidean || workload.map->metric() == Metric::euclidean)
    return {"polyanya", {.endpoints = endpoints}};
  return {"astar",
          {.moves = workload.lengths == Lengths::four ? 2 * workload.map->dimensions() : 0}};
}

/// Those of cells, the likeliest first.
std::vector<Measure> known_measures(const Workload& workload, Endpoints endpoints) {
  const int straight = 2 * workload.map->dimensions();
  const char* centres = endpoints == Endpoints::corners ? " --endpoints centres" : "";
  const char* euclidean = workload.lengths == Lengths::euclidean ? "" : " --lengths euclidean";
  return {{"astar",
           {},
           fmt::format("be octile ones, of grid moves with diagonals: use --lengths octile{}",
                       centres)},
          {"astar",
           {.moves = straight},
           fmt::format("be Manhattan ones, for {0} moves: use --lengths four{1}, with --moves {0}",
                       straight, centres)},
          {"astar", {.cut_corners = true}, "cut corners: use --cut-corners, or --lengths ignore"},
          {"polyanya",
           {},
           fmt::format("be Euclidean, between the cells' centres: use{}{}", euclidean, centres)},
          {"polyanya",
           {.endpoints = Endpoints::corners},
           fmt::format("be Euclidean, between the cells' corners: use{} --endpoints corners",
                       euclidean)}};
}

/// Whether the published lengths lie between the straight line and the grid's optimum, and mostly
/// below that. An endpoint at a cell's corner may add up to a diagonal.
bool seem_euclidean(std::span<const ScenarioQuery> queries, const std::vector<double>& octile,
                    Tolerance tolerance) {
  std::size_t shorter = 0;
  for (std::size_t i = 0; i < queries.size(); ++i) {
    const auto& [id, query, reference] = queries[i];
    if (octile[i] == ScenarioQuery::unreachable || std::isnan(octile[i])) continue;
    const double slack = tolerance.at(octile[i]);
    const double straight = distance(centre_of(query.start), centre_of(query.goal));
    if (*reference < straight - slack || *reference > octile[i] + 2) return false;
    shorter += *reference < octile[i] - slack ? 1 : 0;
  }
  return 2 * shorter >= queries.size();
}

std::string likely_cause(const Workload& workload, Endpoints endpoints,
                         const ScenarioQuery& mismatch) {
  const Scenario& scenario = workload.scenario;
  const auto agree = [&](std::span<const ScenarioQuery> queries,
                         const std::vector<double>& lengths) {
    return std::ranges::equal(queries, lengths, [&](const ScenarioQuery& asked, double length) {
      // One search that is too long refutes nothing, but it is no evidence either.
      return std::abs(*asked.reference - length) <= scenario.tolerance.at(std::abs(length)) ||
             (std::isnan(length) && &asked != queries.data());
    });
  };
  const std::span first(&mismatch, 1);
  const auto as_declared = lengths_in(declared_measure(workload, endpoints), workload.map, first);
  if (std::isnan(as_declared[0]) || agree(first, as_declared)) return "";
  if (std::ranges::all_of(scenario.queries,
                          [](const ScenarioQuery& asked) { return asked.reference <= 0.0; }))
    return "all its lengths are 0, so it seems to have none: use --lengths ignore";

  std::vector<ScenarioQuery> sample = evenly_spaced(scenario.queries, sample_size);
  std::erase_if(sample, [](const ScenarioQuery& asked) { return !asked.reference; });
  sample.insert(sample.begin(), mismatch);
  if (!workload.map->has_cells()) return std::string(unexplained);
  for (const Measure& measure : known_measures(workload, endpoints)) {
    if (agree(sample, lengths_in(measure, workload.map, sample)))
      return "its lengths seem to " + measure.advice;
  }
  if (workload.lengths != Lengths::euclidean &&
      seem_euclidean(sample, lengths_in({"astar"}, workload.map, sample), scenario.tolerance))
    return "its lengths seem to be Euclidean, of any-angle paths: use --lengths euclidean";
  return std::string(unexplained);
}

}  // namespace

Judge::Explain explain_mismatches(const Workload& workload, Endpoints endpoints) {
  if (!workload.is_from_file) return {};
  return [&workload, endpoints, cause = std::string(), tries = 0](Query query,
                                                                  double reference) mutable {
    if (cause.empty() && tries++ < most_tries)
      cause = likely_cause(workload, endpoints, {0, query, reference});
    return cause.empty() ? "" : "the scenario may be at fault: " + cause;
  };
}

}  // namespace navbench::detail
