#include "navbench/experiment/mismatch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "navbench/algorithms/registry.hpp"
#include "navbench/planner/engine.hpp"

namespace navbench::detail {
namespace {

constexpr std::size_t sample_size = 8;
constexpr int most_tries = 8;

/// The optimal lengths of the queries: `unreachable`, or NaN where the search is too long.
std::vector<double> lengths_under(Rules rules, const Map& map,
                                  std::span<const ScenarioQuery> queries) {
  rules.budget.max_expanded = 5'000'000;
  Engine engine(map, rules, Registry().choose("astar"));
  std::vector<double> lengths;
  for (const ScenarioQuery& asked : queries) {
    const Result result = engine.search(asked.query);
    lengths.push_back(
        result.cost.value_or(result.status == Status::no_path ? ScenarioQuery::unreachable : NAN));
  }
  return lengths;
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

std::string likely_cause(const Workload& workload, const ScenarioQuery& mismatch) {
  const Scenario& scenario = workload.scenario;
  const Rules straight{.moves = 2 * workload.map->dimensions()};
  const auto agree = [&](std::span<const ScenarioQuery> queries,
                         const std::vector<double>& lengths) {
    return std::ranges::equal(queries, lengths, [&](const ScenarioQuery& asked, double length) {
      // One search that is too long refutes nothing, but it is no evidence either.
      return std::abs(*asked.reference - length) <= scenario.tolerance.at(std::abs(length)) ||
             (std::isnan(length) && &asked != queries.data());
    });
  };
  const bool says_four = workload.lengths == Lengths::four;
  const std::span first(&mismatch, 1);
  const auto as_declared = lengths_under(says_four ? straight : Rules(), workload.map, first);
  if (std::isnan(as_declared[0]) || agree(first, as_declared)) return "";
  if (std::ranges::all_of(scenario.queries,
                          [](const ScenarioQuery& asked) { return asked.reference <= 0.0; }))
    return "all its lengths are 0, so it seems to have none: use --lengths ignore";

  std::vector<ScenarioQuery> sample = evenly_spaced(scenario.queries, sample_size);
  std::erase_if(sample, [](const ScenarioQuery& asked) { return !asked.reference; });
  sample.insert(sample.begin(), mismatch);
  const auto octile = lengths_under({}, workload.map, sample);
  if (agree(sample, octile))
    return "its lengths seem to allow diagonal moves: use --lengths octile";
  if (agree(sample, lengths_under(straight, workload.map, sample))) {
    return fmt::format(
        "its lengths seem to be Manhattan ones, for {0} moves: use --lengths four, with --moves "
        "{0}",
        straight.moves);
  }
  if (agree(sample, lengths_under({.cut_corners = true}, workload.map, sample)))
    return "its lengths seem to cut corners: use --cut-corners, or --lengths ignore";
  if (seem_euclidean(sample, octile, scenario.tolerance))
    return "its lengths seem to be Euclidean, of any-angle paths: use --lengths euclidean";
  return "is it for another version of the map? --lengths ignore leaves its lengths out";
}

}  // namespace

Judge::Explain explain_mismatches(const Workload& workload) {
  if (!workload.is_from_file || workload.lengths == Lengths::euclidean) return {};
  return [&workload, cause = std::string(), tries = 0](Query query, double reference) mutable {
    if (cause.empty() && tries++ < most_tries)
      cause = likely_cause(workload, {0, query, reference});
    return cause.empty() ? "" : "the scenario may be at fault: " + cause;
  };
}

}  // namespace navbench::detail
