#include "navbench/suite/gate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "navbench/core/error.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/results/json_writer.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {
namespace {

using Key = std::vector<std::string>;

Key by_contents(const Run& run) {
  return {run.algo, run.map_hash, run.queries_hash, rules_to_json(run.rules)};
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
  for (const auto key_of : {by_everything, by_contents, by_name_and_rules, by_name}) {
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

void find(GateCase& entry, Verdict verdict, std::string finding) {
  entry.verdict = std::min(entry.verdict, verdict);
  entry.findings.push_back(std::move(finding));
}

void check_answers(GateCase& entry) {
  std::size_t changed = 0;
  std::size_t mended = 0;
  std::size_t timed_out = 0;
  std::string first;
  for (std::size_t i = 0; i < entry.before->queries.size(); ++i) {
    const QueryRecord& was = entry.before->queries[i];
    const QueryRecord& is = entry.after->queries[i];
    if (ran_out_of_time(*entry.before, was) || ran_out_of_time(*entry.after, is)) {
      ++timed_out;
    } else if (!was.fault.empty()) {
      mended += is.fault.empty() ? 1 : 0;
    } else if (const auto how = changed_answer(was.result, is.result, entry.before->metric);
               !how.empty()) {
      if (++changed == 1) first = fmt::format("{}: {}", name_query(*entry.after, is), how);
    }
  }
  if (changed > 0) {
    find(entry, Verdict::failed,
         fmt::format("{}, first on {}", counted(changed, "changed answer"), first));
  }
  if (mended > 0) find(entry, Verdict::improved, counted(mended, "wrong answer") + " put right");
  if (timed_out > 0) {
    find(entry, Verdict::passed, counted(timed_out, "answer") + " not compared, for a time-out");
  }
}

/// Returns after over before, where there is such a ratio.
std::optional<double> check_counter(GateCase& entry, std::string_view name,
                                    std::optional<std::uint64_t> Result::* counter,
                                    double tolerance) {
  std::uint64_t before = 0;
  std::uint64_t after = 0;
  for (std::size_t i = 0; i < entry.before->queries.size(); ++i) {
    const QueryRecord& was = entry.before->queries[i];
    const QueryRecord& is = entry.after->queries[i];
    const auto old_count = was.result.*counter;
    const auto new_count = is.result.*counter;
    if (!old_count || !was.fault.empty() || ran_out_of_time(*entry.before, was)) continue;
    if (!new_count && is.fault.empty()) {
      find(entry, Verdict::failed, fmt::format("{} nodes are no longer counted", name));
      return std::nullopt;
    }
    before += *old_count;
    // A search that was cut short proves more work if it had already done more, and never less.
    const bool is_partial = !new_count || ran_out_of_time(*entry.after, is);
    after += is_partial ? std::max(*old_count, new_count.value_or(0)) : *new_count;
  }
  std::optional<double> ratio;
  if (before > 0) ratio = static_cast<double>(after) / static_cast<double>(before);
  const std::string change =
      fmt::format("{} {} to {}{}", name, before, after,
                  ratio ? fmt::format(" ({:+.2f}%)", 100 * (*ratio - 1)) : "");
  if (after < before) {
    find(entry, Verdict::improved, "less work: " + change);
  } else if (static_cast<double>(after - before) > tolerance * static_cast<double>(before)) {
    find(entry, Verdict::failed, "more work: " + change);
  }
  return ratio;
}

using Twins = std::map<const Run*, const Run*>;

void add_twins(Twins& twins, const Results& results) {
  for (const auto runs : side_by_side(results.runs)) {
    for (const Run& run : runs) {
      twins[&run] = run.twin.empty() ? nullptr : find_run(runs, run.twin, run);
    }
  }
}

void check_time(GateCase& entry, const Twins& twins, std::optional<double> tolerance) {
  entry.time = time_change({entry.before}, {entry.after});
  const Timed before{entry.before, twins.at(entry.before)};
  const Timed after{entry.after, twins.at(entry.after)};
  if (before.twin && after.twin && before.twin->algo == after.twin->algo) {
    entry.time_over_twin = time_change(before, after);
  }
  if (!tolerance || !before.twin) return;
  const auto& change = entry.time_over_twin;
  if (!change || !change->interval) {
    find(entry, Verdict::passed,
         "time not gated: it needs the same twin and two passes in both files");
  } else if (change->interval->low > 1 + *tolerance) {
    find(entry, Verdict::failed,
         fmt::format("slower: its time over that of {} grew {:.2f}× ({:.2f} to {:.2f})",
                     after.twin->algo, change->ratio, change->interval->low,
                     change->interval->high));
  }
}

void judge(GateCase& entry, const Twins& twins, const GateOptions& options) {
  if (!entry.after) {
    return find(entry, Verdict::missing, "the baseline has this case, and the results do not");
  }
  if (const std::string wrong = describe_wrong_answers(*entry.after); !wrong.empty()) {
    find(entry, Verdict::failed, wrong);
  }
  if (!entry.before) return find(entry, Verdict::added, "the baseline does not have this case");
  if (const std::string inputs = other_inputs(*entry.before, *entry.after); !inputs.empty()) {
    return find(entry, Verdict::not_comparable, "the two runs differ in the " + inputs);
  }
  check_answers(entry);
  entry.expanded_ratio = check_counter(entry, "expanded", &Result::expanded, options.tolerance);
  check_counter(entry, "generated", &Result::generated, options.tolerance);
  check_time(entry, twins, options.time_tolerance);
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
  for (GateCase& entry : outcome.cases) judge(entry, twins, options);
  for (const JobRecord& job : results.jobs) {
    if (!job.failures.empty()) outcome.failed_jobs.push_back(&job);
  }
  const auto is_timed = [](const GateCase& entry) {
    return entry.time_over_twin && entry.time_over_twin->interval;
  };
  if (options.time_tolerance && outcome.passed() && std::ranges::none_of(outcome.cases, is_timed)) {
    throw InputError(
        "time cannot be gated: no case ran beside its Boost twin, for at least two passes, in both "
        "files");
  }
  return outcome;
}

}  // namespace navbench::detail
