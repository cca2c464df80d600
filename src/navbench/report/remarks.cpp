#include "navbench/report/remarks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "navbench/report/cautions.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/names.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/results/baseline.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {
namespace {

constexpr std::size_t faults_shown = 3;

template <class Test>
std::size_t count_queries(const Run& run, Test test) {
  return std::ranges::count_if(run.queries, test);
}

std::string queries(std::size_t count) {
  return grouped(count) + (count == 1 ? " query" : " queries");
}

/// One line for each different thing that `say` says, after the runs that it is said of. Given a
/// `summary`, several such lines become one that says that.
template <class Say>
void add_for_runs(Lines& lines, std::span<const Run> runs, Say say, std::string_view summary = "") {
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  for (const Run& run : runs) {
    const std::string said = say(run);
    if (said.empty()) continue;
    auto group = std::ranges::find(groups, said, [](const auto& entry) { return entry.first; });
    if (group == groups.end()) group = groups.insert(group, {said, {}});
    group->second.push_back(name_with_mode(run));
  }
  if (!summary.empty() && groups.size() > 2) {
    Lines all;
    for (auto& [said, algos] : groups) std::ranges::move(algos, std::back_inserter(all));
    groups = {{std::string(summary), all}};
  }
  constexpr std::size_t most_named = 4;
  for (const auto& [said, algos] : groups) {
    const std::string names = !summary.empty() && algos.size() > most_named
                                  ? first_few(algos, most_named - 1)
                                  : fmt::format("{}", fmt::join(algos, ", "));
    const bool of_all = algos.size() == runs.size() && runs.size() > 2;
    lines.push_back(of_all ? fmt::format("All algorithms: {}.", said)
                           : fmt::format("{}: {}.", names, said));
  }
}

std::string unsolved(const Run& run) {
  if (run.queries.size() == 1) return "";
  std::map<Status, std::size_t> counts;
  for (const QueryRecord& record : run.queries) ++counts[record.result.status];
  counts.erase(Status::found);
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) {
    parts.push_back(fmt::format("{} {}", grouped(count), to_string(status)));
  }
  const auto partial =
      count_queries(run, [](const QueryRecord& record) { return record.result.partial; });
  return fmt::format("{}{}", fmt::join(parts, ", "),
                     partial > 0 ? fmt::format("; {} with a partial path", grouped(partial)) : "");
}

std::string excess(const Run& run) {
  const Summary summary = summarize(run);
  // Where the Euclidean optimum is known, a table has the excess over that.
  if (run.guarantee == Guarantee::optimal || summary.mean_excess ||
      summary.worst_length_ratio.value_or(1) < 1.0005) {
    return "";
  }
  const double mean = 100 * (*summary.length_ratio - 1);
  const std::string average =
      fmt::format("{:.2f}% {}", std::abs(mean), mean < 0 ? "under" : "over");
  if (run.queries.size() == 1) return average + " the optimum";
  return fmt::format("{} the optimum on average, and {:.2f}% over at worst", average,
                     100 * (*summary.worst_length_ratio - 1));
}

std::string slow_kernel(const Run& run) {
  const auto kernel = run.options.find("kernel");
  return kernel != run.options.end() && kernel->second == "general"
             ? "the general kernel searched, which takes any costs and is slower"
             : "";
}

std::string unstable(const Run& run) {
  const auto count = count_queries(run, [](const QueryRecord& record) { return record.unstable; });
  return count == 0 ? "" : "counters or paths changed between passes on " + queries(count);
}

std::string below_must_expand(const Run& run) {
  const auto is_below = [](const QueryRecord& record) {
    const Result& result = record.result;
    return (result.status == Status::found || result.status == Status::no_path) &&
           result.expanded && result.expanded < record.must_expand;
  };
  if (std::ranges::none_of(run.queries, is_below)) return "";
  return "fewer expansions than must_expand on some queries, which a weight, another priority, "
         "jumps, an index, a search from both ends, or pruning with an inconsistent heuristic "
         "allows";
}

bool first_is_far_slower(std::span<const std::int64_t> pass_ns) {
  constexpr std::int64_t long_enough_ns = 1'000'000;
  return pass_ns.size() >= 2 && pass_ns[0] >= long_enough_ns &&
         pass_ns[0] >= 20 * std::ranges::min(pass_ns);
}

std::string seems_to_cache(const Run& run) {
  if (!first_is_far_slower(run.pass_ns)) return "";
  // A pass that waited for the processor is slow by the wall clock alone.
  if (!run.pass_cpu_ns.empty() && !first_is_far_slower(run.pass_cpu_ns)) return "";
  // One that hung is not asked again, which is quick too.
  if (count_queries(
          run, [](const QueryRecord& record) { return record.result.status == Status::error; }) > 0)
    return "";
  return "later passes were over 20 times faster than the first; if it keeps its answers, time it "
         "with --repeat 1 --no-warmup";
}

std::string why_unchecked(const Run& run) {
  const QueryRecord& first = run.queries.front();
  const bool is_euclidean = run.metric == Metric::euclidean;
  if (is_euclidean && first.reference && run.lengths != Lengths::euclidean && !run.updates)
    return "the published lengths are taken for those of grid moves: if they are Euclidean, "
           "--lengths euclidean checks them";
  return fmt::format("{}, and no other optimal {}",
                     run.lengths == Lengths::ignore ? "published lengths are ignored"
                     : first.reference              ? "published lengths do not apply"
                                                    : "none is published",
                     is_euclidean                 ? "any-angle search"
                     : summarize(run).mean_excess ? "search of grid moves"
                                                  : "search");
}

std::string unchecked(const Run& run) {
  const auto count = count_queries(run, [&run](const QueryRecord& record) {
    // One that promises nothing has its excess shown, and there is no more to check.
    if (run.guarantee == Guarantee::valid_only && record.euclidean_optimum) return false;
    return record.result.status == Status::found && record.oracle == Oracle::none &&
           record.stale == Stale::no;
  });
  if (count == 0) return "";
  return fmt::format("cost not checked against an optimum on {} ({})", queries(count),
                     why_unchecked(run));
}

void add_on_ratios(Lines& lines, std::span<const Run> runs, const TableOptions& options,
                   bool is_brief) {
  const auto against = [&options](const Run& run) {
    return options.label_of(options.baseline.empty() ? run.twin : options.baseline);
  };
  add_for_runs(
      lines, runs,
      [&](const Run& run) {
        const std::string caveat = yardstick_of(run, runs, options.baseline).caveat;
        if (caveat.empty()) return std::string();
        return fmt::format("its ratio (*) is to {}, whose problem differs: {}", against(run),
                           caveat);
      },
      is_brief ? "the ratio (*) is to a search with another guarantee or problem" : "");
  add_for_runs(
      lines, runs,
      [&](const Run& run) {
        const Run* twin = yardstick_of(run, runs, options.baseline).run;
        if (twin == nullptr && !options.baseline.empty())
          return fmt::format("no ratio, as the baseline {} did not run beside it", against(run));
        if (twin == nullptr || twin == &run || did_the_same_job(run, *twin)) return std::string();
        return fmt::format("no ratio to {}, as the two did not give the same right answers",
                           against(run));
      },
      is_brief ? "no ratio, as the two did not give the same right answers" : "");
}

std::string verdict(std::span<const Run> runs) {
  std::size_t wrong = 0;
  bool any_path = false;
  bool by_reference = false;
  bool by_peers = false;
  bool any_unchecked = false;
  bool any_hit = false;
  for (const Run& run : runs) {
    for (const QueryRecord& record : run.queries) {
      wrong += record.fault.empty() ? 0 : 1;
      if (record.result.status != Status::found) continue;
      any_path = true;
      any_hit |= record.stale == Stale::hit;
      by_reference |= record.oracle == Oracle::reference;
      by_peers |= record.oracle == Oracle::peers;
      any_unchecked |= record.oracle == Oracle::none;
    }
  }
  if (wrong > 0)
    return fmt::format("FAILED: {} wrong answer{}.", grouped(wrong), wrong > 1 ? "s" : "");
  if (!any_path || any_hit) return "No wrong answers.";
  if (!by_reference && !by_peers) return "No wrong answers: every path is legal.";
  const char* lengths = runs.front().updates ? "the scenario's lengths" : "the published lengths";
  return fmt::format(
      "No wrong answers: every path is legal, and {}costs were compared with {}{}{}.",
      any_unchecked ? "the other " : "", by_reference ? lengths : "",
      by_reference && by_peers ? " or " : "",
      !by_peers      ? ""
      : by_reference ? "optimal searches"
                     : "the optimal searches");
}

void add_remarks(Lines& lines, std::span<const Run> runs, const TableOptions& options,
                 bool is_brief) {
  const auto snapped = count_queries(
      runs.front(), [](const QueryRecord& record) { return record.result.snapped.has_value(); });
  if (snapped > 0) lines.push_back(fmt::format("Endpoints were snapped in {}.", queries(snapped)));
  add_for_runs(lines, runs, unsolved, is_brief ? "not every query was solved" : "");
  add_for_runs(lines, runs, [](const Run& run) { return run.fell_back ? "" : run.caveat; });
  add_for_runs(lines, runs, [](const Run& run) {
    const auto stops = count_queries(
        run, [](const QueryRecord& record) { return record.result.status == Status::limit; });
    return stops > 0 && !run.own_limit.empty() ? "it has a limit of its own, " + run.own_limit : "";
  });
  add_for_runs(lines, runs, slow_kernel);
  if (!is_brief) add_for_runs(lines, runs, excess);
  add_on_ratios(lines, runs, options, is_brief);
  add_for_runs(lines, runs, below_must_expand);
  add_for_runs(lines, runs, seems_to_cache);
  add_for_runs(lines, runs, unstable, is_brief ? "counters or paths changed between passes" : "");
  add_for_runs(lines, runs, unchecked,
               is_brief ? "some costs were not checked against an optimum" : "");
  add_for_runs(lines, runs, [](const Run& run) {
    return run.prepare_threads ? fmt::format("it was prepared on {} threads", *run.prepare_threads)
                               : "";
  });
  lines.push_back(verdict(runs));
}

std::string describe_fault(const Run& run, const QueryRecord& record) {
  return fmt::format("{} is wrong on query {}, from {}: {}", name_with_mode(run), record.id,
                     name_endpoints(run, record), record.fault);
}

/// One wrong answer of each of the first two runs that have any, and the names of the others.
Lines first_faults(std::span<const Run> runs) {
  Lines lines;
  Lines others;
  for (const Run& run : runs) {
    const auto wrong =
        std::ranges::find_if(run.queries, [](auto& one) { return !one.fault.empty(); });
    if (wrong == run.queries.end()) continue;
    lines.size() < 2 ? lines.push_back(describe_fault(run, *wrong))
                     : others.push_back(name_with_mode(run));
  }
  if (!others.empty()) lines.push_back(fmt::format("Also wrong: {}.", first_few(others, 8)));
  return lines;
}

}  // namespace

Detours::Detours(const Run& run, const Summary& summary, bool shows_excess)
    // In the Euclidean metric the ratio would only repeat the excess, in a column of another base.
    : ratio(run.metric == Metric::euclidean ? no_figure : cost_ratio(summary.length_ratio)),
      mean(shows_excess ? percent(summary.mean_excess) : no_figure),
      worst(shows_excess && summary.queries > 1 ? percent(summary.worst_excess) : no_figure) {}

Lines describe_faults(std::span<const Run> runs) {
  Lines lines;
  for (const Run& run : runs) {
    std::size_t count = 0;
    for (const QueryRecord& record : run.queries) {
      if (record.fault.empty() || ++count > faults_shown) continue;
      lines.push_back(describe_fault(run, record));
    }
    if (count > faults_shown) {
      lines.push_back(fmt::format("{} is wrong on {} more, which JSON and CSV list",
                                  name_with_mode(run), grouped(count - faults_shown)));
    }
  }
  return lines;
}

Lines describe_troubles(std::span<const Run> runs) {
  Lines lines = Cautions(runs).lines();
  std::ranges::move(describe_faults(runs), std::back_inserter(lines));
  return lines;
}

std::pair<std::string, std::string> against_twin(const Run& run, std::span<const Run> runs,
                                                 const TableOptions& options) {
  const auto [twin, caveat] = yardstick_of(run, runs, options.baseline);
  auto ratio = twin != nullptr ? speed_up(run, *twin) : std::nullopt;
  if (ratio && twin == &run) ratio = Ratio{1};
  return {(ratio && !caveat.empty() ? "*" : "") + times(ratio), interval(ratio)};
}

Lines describe_paths(std::span<const Run> runs) {
  Lines lines;
  for (const Run& run : runs) {
    for (const QueryRecord& record : run.queries) {
      if (record.result.path.points.empty()) continue;
      lines.push_back(fmt::format("{}, path {}: {}", run.label(), record.id,
                                  waypoints(record.result.path, run.path_dimensions())));
    }
  }
  return lines;
}

Lines remarks_on(std::span<const Run> runs, const TableOptions& options) {
  Lines lines = Cautions(runs).lines();
  add_remarks(lines, runs, options, /*is_brief=*/false);
  return lines;
}

Lines brief_remarks_on(std::span<const Run> runs, const TableOptions& options) {
  Lines lines = first_faults(runs);
  Cautions cautions(runs);
  cautions.omit_times();
  std::ranges::move(cautions.lines(), std::back_inserter(lines));
  if (std::ranges::any_of(runs, &Run::disturbed))
    lines.emplace_back("Other work disturbed the runs, so the times are less reliable.");
  add_remarks(lines, runs, options, /*is_brief=*/true);
  return lines;
}

}  // namespace navbench::detail
