#include "navbench/suite/gate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "navbench/core/error.hpp"
#include "navbench/report/cautions.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/results/json_writer.hpp"
#include "navbench/results/statistics.hpp"
#include "navbench/suite/gate_checks.hpp"

namespace navbench::detail {
namespace {

using Key = std::vector<std::string>;

Key by_contents(const Run& run) {
  return {run.algo, run.map_hash, run.queries_hash, rules_to_json(run.rules),
          run.cold ? "cold" : ""};
}
Key by_lasting_contents(const Run& run) {
  return {run.algo, lasting_hash(run), run.queries_hash, rules_to_json(run.rules)};
}
Key by_everything(const Run& run) {
  Key key = by_contents(run);
  key.insert(key.end(), {run.family, run.map});
  return key;
}
Key by_name_and_rules(const Run& run) {
  return {run.algo, run.family, run.map, rules_to_json(run.rules)};
}
Key by_name(const Run& run) { return {run.algo, run.map}; }

/// Pairs runs one to one, the surest pairs first. So a renamed map is still compared, and a copy
/// of a map cannot stand in for one that was deleted.
std::vector<GateCase> pair_up(const std::vector<Run>& before, const std::vector<Run>& after) {
  std::vector<GateCase> cases;
  cases.reserve(before.size());
  for (const Run& run : before) cases.push_back({.before = &run});
  std::vector<bool> taken(after.size());
  for (const auto key_of :
       {by_everything, by_contents, by_lasting_contents, by_name_and_rules, by_name}) {
    std::multimap<Key, std::size_t> open;
    for (std::size_t i = 0; i < after.size(); ++i) {
      if (!taken[i]) open.emplace(key_of(after[i]), i);
    }
    for (GateCase& entry : cases) {
      if (entry.after) continue;
      const Key key = key_of(*entry.before);
      const auto match = open.lower_bound(key);
      if (match == open.end() || match->first != key) continue;
      entry.after = &after[match->second];
      taken[match->second] = true;
      open.erase(match);
    }
  }
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (!taken[i]) cases.push_back({.after = &after[i]});
  }
  return cases;
}

using Twins = std::map<const Run*, const Run*>;

void add_twins(Twins& twins, const Results& results) {
  for (const auto runs : side_by_side(results.runs)) {
    for (const Run& run : runs) {
      twins[&run] = twin_of(run, runs);
    }
  }
}

void check_time(GateCase& entry, const Twins& twins, std::optional<double> tolerance) {
  if (entry.before->cold != entry.after->cold) {
    return entry.find(tolerance ? Verdict::not_comparable : Verdict::passed,
                      "time not compared: only one of the two ran with cold caches");
  }
  entry.time = time_change({entry.before}, {entry.after});
  const Timed before{entry.before, twins.at(entry.before)};
  const Timed after{entry.after, twins.at(entry.after)};
  if (before.twin && after.twin && before.twin->algo == after.twin->algo) {
    entry.time_over_twin = time_change(before, after);
  }
  if (!tolerance || !before.twin) return;
  const auto& change = entry.time_over_twin;
  if (!change || !change->interval) {
    entry.find(Verdict::not_comparable,
               "time not gated: both files need the same Boost baseline and two passes");
  } else if (change->interval->low > 1 + *tolerance) {
    entry.find(Verdict::failed,
               fmt::format("slower: its time over that of {} grew {:.2f}× ({:.2f} to {:.2f})",
                           after.twin->algo, change->value, change->interval->low,
                           change->interval->high));
  }
}

void judge(GateCase& entry, const GateOptions& options) {
  if (!entry.after) {
    return entry.find(Verdict::missing, "the baseline has this case, and the results do not");
  }
  if (const std::string wrong = describe_wrong_answers(*entry.after); !wrong.empty()) {
    entry.find(Verdict::failed, wrong);
  }
  if (!entry.before) return entry.find(Verdict::added, "the baseline does not have this case");
  if (const std::string inputs = other_inputs(*entry.before, *entry.after); !inputs.empty()) {
    entry.find(Verdict::not_comparable, "the two runs differ in the " + inputs);
    if (entry.before->queries_source != entry.after->queries_source) {
      entry.find(Verdict::not_comparable,
                 fmt::format("the baseline has {}, and the results {}",
                             entry.before->queries_source, entry.after->queries_source));
    }
    return;
  }
  check_exact_outputs(entry, options.tolerance);
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  constexpr std::array names{"failed", "missing", "not comparable", "improved", "new", "passed"};
  return names.at(static_cast<std::size_t>(verdict));
}

bool GateOutcome::passed() const {
  return failed_jobs.empty() && std::ranges::none_of(cases, fails, &GateCase::verdict);
}

GateOutcome gate(const Results& baseline, const Results& results, const GateOptions& options) {
  if (baseline.runs.empty())
    throw InputError("the baseline has no runs, so it would pass anything");
  GateOutcome outcome{options, pair_up(baseline.runs, results.runs)};
  Twins twins;
  add_twins(twins, baseline);
  add_twins(twins, results);
  for (GateCase& entry : outcome.cases) judge(entry, options);
  outcome.cautions = Cautions(results.runs).lines();
  for (const JobRecord& job : results.jobs) {
    if (!job.failures.empty()) outcome.failed_jobs.push_back(&job);
  }
  const bool is_otherwise_sound = outcome.passed();
  for (GateCase& entry : outcome.cases) {
    if (entry.before && entry.after && other_inputs(*entry.before, *entry.after).empty())
      check_time(entry, twins, options.time_tolerance);
  }
  const auto is_timed = [](const GateCase& entry) {
    return entry.time_over_twin && entry.time_over_twin->interval;
  };
  if (options.time_tolerance && is_otherwise_sound &&
      std::ranges::none_of(outcome.cases, is_timed)) {
    throw InputError(
        "time cannot be gated: no case ran beside its Boost baseline, for at least two passes, in "
        "both files");
  }
  return outcome;
}

}  // namespace navbench::detail
