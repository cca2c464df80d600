#include "navbench/suite/gate_checks.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "navbench/report/figures.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {
namespace {

/// Whether a query that took under a tenth of its limit now runs out of time, and not because other
/// work had its core.
bool now_times_out(const GateCase& entry, const QueryRecord& was, const QueryRecord& is) {
  const Run& run = *entry.after;
  if (!ran_out_of_time(run, is) || ran_out_of_time(*entry.before, was)) return false;
  const auto half_limit_ns =
      static_cast<std::int64_t>(std::min(*run.rules.budget.timeout_ms * 1e6 / 2, 1e18));
  const auto sum = [](const auto& times) { return std::reduce(times.begin(), times.end()); };
  const bool was_starved = is.time_ns < half_limit_ns && !run.pass_cpu_ns.empty() &&
                           sum(run.pass_ns) - sum(run.pass_cpu_ns) >= half_limit_ns;
  return was.time_ns < half_limit_ns / 5 && !was_starved;
}

bool was_revised(const GateCase& entry) { return entry.after->revision > entry.before->revision; }

/// Empty if it is the same.
std::string how_changed(const GateCase& entry, const QueryRecord& was, const QueryRecord& is) {
  // A revised search may find another path within its guarantee, and meet a budget elsewhere.
  const auto is_either = [&](Status status) {
    return was.result.status == status || is.result.status == status;
  };
  const bool both_found = was.result.status == Status::found && is.result.status == Status::found;
  if (was_revised(entry) &&
      (is_either(Status::limit) || (both_found && entry.after->guarantee != Guarantee::optimal)))
    return "";
  if (std::string how = changed_answer(was.result, is.result, *entry.before); !how.empty())
    return how;
  if (was.result.snapped != is.result.snapped) return "its endpoints snap elsewhere";
  if (was.reached != is.reached && is.result.partial && !was_revised(entry))
    return "its partial path ends elsewhere";
  if (was.result.through_obstacle != is.result.through_obstacle)
    return "whether it passes through an obstacle";
  return was.stale == Stale::no && is.stale != Stale::no ? "it now fails for want of an update"
                                                         : "";
}

void check_answers(GateCase& entry) {
  std::size_t changed = 0;
  std::size_t mended = 0;
  std::size_t timed_out = 0;
  std::size_t newly_timed_out = 0;
  std::string first;
  for (std::size_t i = 0; i < entry.before->queries.size(); ++i) {
    const QueryRecord& was = entry.before->queries[i];
    const QueryRecord& is = entry.after->queries[i];
    if (!now_times_out(entry, was, is) &&
        (ran_out_of_time(*entry.before, was) || ran_out_of_time(*entry.after, is))) {
      ++timed_out;
      newly_timed_out += ran_out_of_time(*entry.before, was) ? 0 : 1;
    } else if (!was.fault.empty()) {
      mended += is.fault.empty() ? 1 : 0;
    } else if (const auto how = how_changed(entry, was, is); !how.empty()) {
      if (++changed == 1) first = fmt::format("{}: {}", name_query(*entry.after, is), how);
    }
  }
  if (changed > 0) {
    entry.find(Verdict::failed,
               fmt::format("{}, first on {}", counted(changed, "changed answer"), first));
  }
  if (mended > 0) entry.find(Verdict::improved, counted(mended, "wrong answer") + " put right");
  if (timed_out == 0) return;
  // A query that needs no search can never time out, and so says nothing for the others.
  const auto was_searched = [](const QueryRecord& record) {
    const Status status = record.result.status;
    const auto [start, goal] = ends_of(record.query, {});
    return start != goal && status != Status::start_blocked && status != Status::goal_blocked &&
           status != Status::out_of_bounds;
  };
  const auto left = std::ranges::count_if(entry.after->queries, was_searched) -
                    static_cast<std::ptrdiff_t>(timed_out);
  const bool is_too_few = left <= 0 || std::cmp_less(left, newly_timed_out);
  std::string text = counted(timed_out, "answer") + " not compared, for a time-out";
  if (is_too_few)
    text += left <= 0 ? ", which leaves none" : fmt::format(", which leaves only {}", left);
  entry.find(is_too_few ? Verdict::not_comparable : Verdict::passed, text);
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
    if (!new_count && is.fault.empty() && !ran_out_of_time(*entry.after, is)) {
      entry.find(Verdict::failed, fmt::format("{} nodes are no longer counted", name));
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
  if (after == 0 && before > 0) {
    entry.find(Verdict::failed, "a counter fell to nothing: " + change);
  } else if (after < before) {
    entry.find(Verdict::improved, "less work: " + change);
  } else if (static_cast<double>(after - before) > tolerance * static_cast<double>(before)) {
    entry.find(Verdict::failed, "more work: " + change);
  }
  return ratio;
}

/// Sums a measure over the paths that both runs have.
template <class Value>
std::pair<double, double> sum_shapes(const GateCase& entry, Value Quality::* measure) {
  std::pair<double, double> sums;
  for (std::size_t i = 0; i < entry.before->queries.size(); ++i) {
    const auto& was = entry.before->queries[i].quality;
    const auto& is = entry.after->queries[i].quality;
    if (!was || !is) continue;
    sums.first += static_cast<double>(*was.*measure);
    sums.second += static_cast<double>(*is.*measure);
  }
  return sums;
}

template <class Test>
std::size_t count_queries(const GateCase& entry, Test test) {
  return std::inner_product(entry.before->queries.begin(), entry.before->queries.end(),
                            entry.after->queries.begin(), std::size_t{0}, std::plus(),
                            [&](const QueryRecord& was, const QueryRecord& is) {
                              const bool both_found = was.result.status == Status::found &&
                                                      is.result.status == Status::found;
                              return both_found && is.fault.empty() && test(was, is) ? 1 : 0;
                            });
}

/// Equally cheap paths may differ in shape, so only what smoothing makes of them can fail a case.
void check_paths(GateCase& entry, double tolerance) {
  const auto report = [&](std::string_view name, std::pair<double, double> sums, bool is_gated) {
    const auto [before, after] = sums;
    if (std::abs(after - before) <= 1e-9 * before) return;
    const bool is_worse = is_gated && after - before > tolerance * before;
    entry.find(is_worse ? Verdict::failed : Verdict::passed,
               fmt::format("{}: {} {:.7g} to {:.7g}", is_worse ? "longer paths" : "other paths",
                           name, before, after));
  };
  report("length", sum_shapes(entry, &Quality::length),
         entry.after->rules.smoothing != Smoothing::none);
  report("turns", sum_shapes(entry, &Quality::turns), false);
  report("degrees of turning", sum_shapes(entry, &Quality::turning_degrees), false);
  report("clearance", sum_shapes(entry, &Quality::clearance), false);

  using Record = const QueryRecord&;
  const auto report_count = [&](Verdict verdict, std::string_view what, auto test) {
    if (const std::size_t count = count_queries(entry, test); count > 0)
      entry.find(verdict, fmt::format("{} {}", counted(count, "path"), what));
  };
  report_count(Verdict::failed, "no longer measured",
               [](Record was, Record is) { return was.quality && !is.quality; });
  report_count(Verdict::passed, "no longer held against an optimum",
               [](Record was, Record is) { return was.optimum && !is.optimum; });
  report_count(Verdict::passed, "no longer the same in every pass",
               [](Record was, Record is) { return !was.unstable && is.unstable; });
  if (!entry.before->has_paths || !entry.after->has_paths) return;
  report_count(Verdict::passed, "with other points",
               [](Record was, Record is) { return was.result.path != is.result.path; });
}

/// Whether whatever keeps the claims of `run` keeps those of `other`.
bool promises_as_much(const Run& run, const Run& other) {
  const auto bound = [](const Run& of) {
    return of.guarantee == Guarantee::optimal   ? 1
           : of.guarantee == Guarantee::bounded ? of.bound
                                                : HUGE_VAL;
  };
  if (other.complete && !run.complete) return false;
  if (other.guarantee == Guarantee::valid_only) return true;
  if (other.guarantee == Guarantee::fewest_steps) return run.guarantee == other.guarantee;
  return run.metric == other.metric && bound(run) <= bound(other);
}

void check_claims(GateCase& entry) {
  const Run& before = *entry.before;
  const Run& after = *entry.after;
  const std::string change = fmt::format(
      "{} to {}",
      describe_guarantee(before.guarantee, before.bound, before.complete, before.metric),
      describe_guarantee(after.guarantee, after.bound, after.complete, after.metric));
  if (!promises_as_much(after, before)) {
    entry.find(Verdict::failed, "a weaker guarantee: " + change);
  } else if (!promises_as_much(before, after)) {
    entry.find(Verdict::improved, "a stronger guarantee: " + change);
  }
  if (!after.caveat.empty() && after.caveat != before.caveat)
    entry.find(Verdict::passed, "a new caveat: " + after.caveat);
  if (!after.own_limit.empty() && after.own_limit != before.own_limit)
    entry.find(Verdict::passed, "a new limit: " + after.own_limit);
  for (const auto& [name, value] : after.options) {
    const auto was = before.options.find(name);
    // A plug-in's path is from wherever the suite was run.
    if (was == before.options.end() || was->second == value || name == "path") continue;
    entry.find(Verdict::passed, fmt::format("it ran with {}={}, and the baseline with {}", name,
                                            value, was->second));
  }
}

/// Allocators round, and a plug-in's memory is measured in pages, so small changes are only named.
void check_memory(GateCase& entry) {
  constexpr std::uint64_t pages = 1'000'000;
  const std::uint64_t before = total_bytes(*entry.before);
  const std::uint64_t after = total_bytes(*entry.after);
  const std::string change = fmt::format("{} to {}", memory(before), memory(after));
  if (after > 2 * before + pages) {
    entry.find(Verdict::failed, "more memory: " + change);
  } else if (after > before + before / 4 || before > after + after / 4) {
    entry.find(Verdict::passed, (after > before ? "more memory: " : "less memory: ") + change);
  }
}

}  // namespace

void check_exact_outputs(GateCase& entry, double tolerance) {
  check_answers(entry);
  if (was_revised(entry)) {
    entry.find(Verdict::passed,
               "navbench has revised this search, so refresh the baseline to gate its work again");
  } else {
    entry.expanded_ratio = check_counter(entry, "expanded", &Result::expanded, tolerance);
    check_counter(entry, "generated", &Result::generated, tolerance);
    check_paths(entry, tolerance);
  }
  check_claims(entry);
  check_memory(entry);
}

}  // namespace navbench::detail
