#include "navbench/experiment/lineup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "navbench/algorithms/best_first/search_plan.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

void add_fitting(std::vector<Choice>& lineup, const Registry& registry, const Problem& problem,
                 bool by_default, const Notify& notify) {
  for (const Algorithm& algorithm : registry.algorithms()) {
    // Nobody misses an octree on a 2D map, or a plug-in that they did not name.
    if (by_default && (!algorithm.runs_on(problem.map->kind()) || algorithm.needs_a_file()))
      continue;
    Choice choice = registry.choose(algorithm.name);
    Refusal refusal = choice.refusal(problem);
    if (!refusal && by_default && algorithm.not_by_default) {
      refusal = algorithm.not_by_default(problem);
      if (refusal) *refusal += "; --algo all runs it";
    }
    if (refusal) {
      notify(fmt::format("left out: {} {}", algorithm.name, *refusal));
    } else {
      lineup.push_back(std::move(choice));
    }
  }
}

/// One or two searches for each way to represent a level.
void add_representations(std::vector<Choice>& lineup, const Registry& registry,
                         const Problem& problem, const Notify& notify) {
  const Level& level = *problem.map->level();
  std::vector<std::string> names{"astar", "octree"};
  if (problem.world().dimensions() == 2) names = {"astar", "jps", "navmesh"};
  if (level.floors) names.emplace_back("navmesh:source=mesh");
  if (level.mesh && !level.floors) notify("left out: navmesh is for ground agents; --walk runs it");
  for (const std::string& name : names) {
    Choice choice = registry.choose(name);
    if (const auto refusal = choice.refusal(problem)) {
      notify(fmt::format("left out: {} {}", name, *refusal));
    } else {
      lineup.push_back(std::move(choice));
    }
  }
}

bool is_value(const OptionSpec& spec, const Options& options, const std::string& value) {
  if (options.word(spec.name) == value) return true;
  return spec.choices.empty() && parse_number<double>(value) == options.number(spec.name);
}

std::string heuristic_of(const std::string& word, const Rules& rules) {
  if (word != "auto") return word;
  return heuristic_option().choices.at(static_cast<int>(default_heuristic(rules)));
}

/// The problem that `choice` solves exactly with just those of its options that `other` lacks.
std::string own_problem(const Choice& choice, const Choice& other, const Rules& rules) {
  const Algorithm& algorithm = choice.algorithm;
  std::vector<std::string> pairs;
  for (const OptionSpec& spec : algorithm.options) {
    if (!other.options.has(spec.name))
      pairs.push_back(spec.name + "=" + choice.options.word(spec.name));
  }
  const std::vector<std::string_view> views(pairs.begin(), pairs.end());
  return algorithm.claims(rules, Options(algorithm.name, algorithm.options, views)).exact_on;
}

/// The ways in which the two do not solve the same problem.
std::vector<std::string> differences(const Choice& ours, const Choice& twin, const Rules& rules) {
  std::vector<std::string> found;
  const std::string problem = own_problem(twin, ours, rules);
  if (problem != own_problem(ours, twin, rules)) {
    found.push_back(problem.empty() ? "another graph" : "only the twin is exact on " + problem);
  }
  const std::string exact_on = ours.claims(rules).exact_on;
  const bool both_exact = !exact_on.empty() && exact_on == twin.claims(rules).exact_on;
  for (const OptionSpec& spec : ours.algorithm.options) {
    const bool shared = twin.options.has(spec.name);
    const std::string& value = ours.options.word(spec.name);
    const std::string& theirs = shared ? twin.options.word(spec.name) : spec.default_value;
    if (!spec.changes_problem || is_value(spec, ours.options, theirs)) continue;
    // Where the twin names its problem, that has said more than our own options can.
    if (!shared && !problem.empty()) continue;
    if (both_exact && (value == "auto" || theirs == "auto")) continue;
    if (spec.name == "heuristic" && heuristic_of(value, rules) == heuristic_of(theirs, rules))
      continue;
    found.push_back(fmt::format("{}={} against {}", spec.name, value, theirs));
  }
  for (const OptionSpec& spec : twin.algorithm.options) {
    if (spec.changes_problem && !ours.options.has(spec.name) &&
        !is_value(spec, twin.options, spec.default_value)) {
      found.push_back(
          fmt::format("only the twin has {}={}", spec.name, twin.options.word(spec.name)));
    }
  }
  return found;
}

std::ptrdiff_t count_given_options(const Choice& choice) {
  return std::ranges::count_if(choice.algorithm.options, [&](const OptionSpec& spec) {
    return choice.options.was_given(spec.name);
  });
}

}  // namespace

std::vector<Choice> choose_algorithms(const Registry& registry, std::span<const std::string> names,
                                      const Problem& problem, const Notify& notify) {
  std::vector<Choice> lineup;
  if (names.empty() && problem.map->level() != nullptr) {
    add_representations(lineup, registry, problem, notify);
  } else if (names.empty()) {
    add_fitting(lineup, registry, problem, /*by_default=*/true, notify);
  }
  for (const std::string& name : names) {
    if (name == all_algorithms) {
      add_fitting(lineup, registry, problem, /*by_default=*/false, notify);
      continue;
    }
    lineup.push_back(registry.choose(name));
    if (const auto refusal = lineup.back().refusal(problem)) {
      throw InputError(fmt::format("{} {}", printable(name), *refusal));
    }
  }
  if (lineup.empty()) throw InputError("no algorithm fits this map and these rules");
  return lineup;
}

Pairing pair_with_twin(const Choice& choice, std::span<const Choice> lineup, const Rules& rules) {
  Pairing best;
  std::pair<std::size_t, std::ptrdiff_t> best_rank;
  for (const Choice& other : lineup) {
    if (other.algorithm.name != choice.algorithm.twin) continue;
    // Of twins that are equally alike, the one nearest its defaults is the baseline.
    const auto found = differences(choice, other, rules);
    const std::pair rank{found.size(), count_given_options(other)};
    if (!best.twin.empty() && rank >= best_rank) continue;
    best = {other.typed, fmt::format("{}", fmt::join(found, ", "))};
    best_rank = rank;
  }
  return best;
}

}  // namespace navbench::detail
