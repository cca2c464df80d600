#include "navbench/experiment/lineup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

void add_fitting(std::vector<Choice>& lineup, const Registry& registry, const Problem& problem,
                 GoalCount goals, bool by_default, const Notify& notify) {
  for (const Algorithm& algorithm : registry.algorithms()) {
    // Nobody misses an octree on a 2D map, or a plug-in that they did not name.
    if (by_default && (!algorithm.runs_on(problem.map->kind()) || algorithm.needs_a_file()))
      continue;
    Choice choice = registry.choose(algorithm.name);
    Refusal refusal = plain_refusal(choice, problem, goals);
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
                         const Problem& problem, GoalCount goals, const Notify& notify) {
  const Level& level = *problem.map->level();
  std::vector<std::string> names{"astar", "octree"};
  if (problem.map->floors()) names = {"astar", "bidirectional"};
  if (problem.map->kind() == WorldKind::grid) names = {"astar", "jps", "navmesh"};
  if (level.floors) names.emplace_back("navmesh:source=mesh");
  if (level.mesh && !level.floors) notify("left out: navmesh is for ground agents; --walk runs it");
  for (const std::string& name : names) {
    Choice choice = registry.choose(name);
    if (const auto refusal = plain_refusal(choice, problem, goals)) {
      notify(fmt::format("left out: {} {}", name, *refusal));
    } else {
      lineup.push_back(std::move(choice));
    }
  }
}

bool are_equal(const std::string& a, const std::string& b) {
  return a == b || (parse_number<double>(a) && parse_number<double>(a) == parse_number<double>(b));
}

/// The options of `choice` as they would run, had none been given.
Settings usual_settings(const Choice& choice, const Problem& problem) {
  const Algorithm& algorithm = choice.algorithm;
  return Choice{algorithm.name, algorithm, {algorithm.name, algorithm.options, {}}}.settings(
      problem);
}

std::string describe_promise(const Claims& claims) {
  return describe_guarantee(claims.guarantee, claims.bound, claims.complete, claims.metric);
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
std::vector<std::string> differences(const Choice& ours, const Choice& twin,
                                     const Problem& problem) {
  const Rules& rules = problem.rules;
  std::vector<std::string> found;
  const std::string exact_on = own_problem(twin, ours, rules);
  if (exact_on != own_problem(ours, twin, rules)) {
    found.push_back(exact_on.empty() ? "another graph"
                                     : "only the baseline is exact on " + exact_on);
  }
  const Settings our_values = ours.settings(problem);
  const Settings twin_values = twin.settings(problem);
  for (const OptionSpec& spec : ours.algorithm.options) {
    const bool shared = twin.options.has(spec.name);
    const std::string& value = our_values.at(spec.name);
    const std::string& theirs = shared ? twin_values.at(spec.name) : spec.default_value;
    if (!spec.changes_problem || are_equal(value, theirs)) continue;
    // Where the twin names its problem, that has said more than our own options can.
    if (!shared && !exact_on.empty()) continue;
    // What "auto" chose on both sides follows from a difference that has been named.
    if (!found.empty() && !ours.options.was_given(spec.name) && shared &&
        !twin.options.was_given(spec.name))
      continue;
    found.push_back(fmt::format("{}={} against {}", spec.name, value, theirs));
  }
  const Settings usual = usual_settings(twin, problem);
  for (const OptionSpec& spec : twin.algorithm.options) {
    const std::string& value = twin_values.at(spec.name);
    if (spec.changes_problem && !ours.options.has(spec.name) && twin.options.was_given(spec.name) &&
        !are_equal(value, usual.at(spec.name))) {
      found.push_back(fmt::format("only the baseline has {}={}", spec.name, value));
    }
  }
  if (!found.empty()) return found;
  const std::string promise = describe_promise(ours.claims_on(problem));
  const std::string twins_promise = describe_promise(twin.claims_on(problem));
  if (promise != twins_promise)
    found.push_back(fmt::format("{} against {}", promise, twins_promise));
  return found;
}

std::ptrdiff_t count_given_options(const Choice& choice) {
  return std::ranges::count_if(choice.algorithm.options, [&](const OptionSpec& spec) {
    return choice.options.was_given(spec.name);
  });
}

}  // namespace

std::vector<Choice> choose_algorithms(const Registry& registry, std::span<const std::string> names,
                                      const Problem& problem, const Notify& notify,
                                      GoalCount goals) {
  std::vector<Choice> lineup;
  if (names.empty() && problem.map->level() != nullptr) {
    add_representations(lineup, registry, problem, goals, notify);
  } else if (names.empty()) {
    add_fitting(lineup, registry, problem, goals, /*by_default=*/true, notify);
  }
  for (const std::string& name : names) {
    if (name == all_algorithms) {
      add_fitting(lineup, registry, problem, goals, /*by_default=*/false, notify);
      continue;
    }
    lineup.push_back(registry.choose(name));
    require_support(registry, lineup.back(), problem, goals);
  }
  if (lineup.empty()) throw InputError("no algorithm fits this map and these rules");
  return lineup;
}

Pairing pair_with_twin(const Choice& choice, std::span<const Choice> lineup,
                       const Problem& problem) {
  Pairing best;
  std::pair<std::size_t, std::ptrdiff_t> best_rank;
  for (const Choice& other : lineup) {
    if (other.algorithm.name != choice.algorithm.twin) continue;
    // Of twins that are equally alike, the one nearest its defaults is the baseline.
    const auto found = differences(choice, other, problem);
    const std::pair rank{found.size(), count_given_options(other)};
    if (!best.twin.empty() && rank >= best_rank) continue;
    best = {other.typed, fmt::format("{}", fmt::join(found, ", "))};
    best_rank = rank;
  }
  return best;
}

}  // namespace navbench::detail
