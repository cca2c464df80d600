#include "navbench/report/replay_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/report/figures.hpp"
#include "navbench/report/fitting.hpp"
#include "navbench/report/names.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {
namespace {

Rules without_mode(Rules rules) {
  rules.update = UpdateMode::dynamic;
  return rules;
}

std::string mean_time(std::int64_t total_ns, std::size_t count = 1) {
  if (total_ns <= 0 || count == 0) return no_figure;
  return duration(static_cast<double>(total_ns) / static_cast<double>(count));
}

Table replay_outcome_table(std::span<const Run> runs, const TableOptions& options) {
  Table table{{{"algorithm"},
               {"update"},
               {"solved", true},
               {"wrong", true},
               {"hit", true},
               {"missed", true},
               {"cost ratio", true},
               {"excess", true},
               {"worst excess", true},
               {"searches", true},
               {"updates", true},
               {"total", true},
               {options.versus(), true},
               {"95% interval", true}}};
  const bool shows_excess = excess_is_telling(runs);
  for (const Run& run : runs) {
    const Summary summary = summarize(run);
    const auto stale = [&](std::size_t count) {
      return run.rules.update == UpdateMode::dynamic ? no_figure : grouped(count);
    };
    const auto [ratio, doubt] = against_twin(run, runs, options);
    const Detours detours(run, summary, shows_excess);
    table.rows.push_back({run.label(), std::string(to_string(run.rules.update)),
                          fmt::format("{}/{}", solved(summary), summary.queries),
                          grouped(summary.wrong), stale(summary.hit), stale(summary.missed),
                          shows_excess ? no_figure : detours.ratio, detours.mean, detours.worst,
                          mean_time(summary.time_ns), mean_time(run.updates->time_ns),
                          mean_time(summary.time_ns + run.updates->time_ns), ratio, doubt});
  }
  drop_empty_columns(table);
  return table;
}

Table replay_work_table(std::span<const Run> runs) {
  Table table{{{"algorithm"},
               {"update"},
               {"expanded", true},
               {"a search", true},
               {"p99", true},
               {"an update", true},
               {"worst", true},
               {"from scratch", true},
               {"memory", true}}};
  for (const Run& run : runs) {
    const Summary summary = summarize(run);
    const auto queries = static_cast<double>(summary.queries);
    table.rows.push_back(
        {run.label(), std::string(to_string(run.rules.update)),
         summary.expanded ? rounded(static_cast<double>(*summary.expanded) / queries) : no_figure,
         mean_time(summary.time_ns, summary.queries), mean_time(summary.p99_ns),
         mean_time(run.updates->time_ns, run.updates->count), mean_time(run.updates->worst_ns),
         mean_time(run.build_ns + run.prepare_ns),
         total_bytes(run) > 0 ? memory(total_bytes(run)) : no_figure});
  }
  drop_empty_columns(table);
  return table;
}

}  // namespace

bool are_one_replay(std::span<const Run> runs) {
  return !runs.empty() && std::ranges::all_of(runs, [&first = runs.front()](const Run& run) {
    return run.updates && run.map_hash == first.map_hash &&
           run.queries_hash == first.queries_hash &&
           without_mode(run.rules) == without_mode(first.rules);
  });
}

std::string describe_replay_set_up(const Run& run) {
  return fmt::format("{}: {}; {} in {}; {}; {}", map_name(run), run.queries_source,
                     number_of(run.updates->edits, "edit"), number_of(run.updates->count, "update"),
                     describe_rules(without_mode(run.rules)), describe_passes(run));
}

Document describe_replay(std::span<const Run> runs, const TableOptions& options,
                         std::size_t width) {
  Document document;
  add_fitted(document, Lines{describe_replay_set_up(runs.front())}, width);
  add_fitted(document, replay_outcome_table(runs, options), width, /*keys=*/2);
  add_fitted(document, replay_work_table(runs), width, /*keys=*/2);
  if (std::ranges::any_of(runs,
                          [](const Run& run) { return run.rules.update != UpdateMode::dynamic; })) {
    document.emplace_back(Lines{
        hit_and_missed,
        "Both are the price of not updating. Only a fault in the world that it knew is wrong."});
  }
  return document;
}

}  // namespace navbench::detail
