#include "navbench/report/results_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "navbench/report/exports.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/fitting.hpp"
#include "navbench/report/level_report.hpp"
#include "navbench/report/names.hpp"
#include "navbench/report/overview.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/report/replay_report.hpp"
#include "navbench/report/results_csv.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/results/mean.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {
namespace {

using Runs = std::span<const Run>;

/// Preparation pays for itself against this search, which prepares nothing.
constexpr std::string_view plain_search = "astar";

std::string describe_query(Query query, int dimensions) {
  return fmt::format("from {} to {}", to_string(query.start, dimensions),
                     to_string(query.goal, dimensions));
}

std::string guarantee(const Run& run) {
  return describe_guarantee(run.guarantee, run.bound, run.complete, run.metric);
}

std::string count(std::optional<std::uint64_t> value) {
  return value ? grouped(*value) : no_figure;
}

std::string time_taken(std::int64_t ns) {
  return ns > 0 ? duration(static_cast<double>(ns)) : no_figure;
}

/// `total` for each of `items`, as `show` writes it.
template <class Total>
std::string mean(std::optional<Total> total, std::uint64_t items, std::string (*show)(double)) {
  return total && items > 0 ? show(static_cast<double>(*total) / static_cast<double>(items))
                            : no_figure;
}

/// A user's algorithm may give no figure.
std::string memory_of(const Run& run) {
  return total_bytes(run) > 0 ? memory(total_bytes(run)) : no_figure;
}

std::string first_move(const Run& run) { return mean(first_move_ns(run).value(), 1, duration); }

std::string over_least(const Run& run) {
  const auto ratio = over_least_expansions(run).value();
  return ratio ? times(Ratio{*ratio}) : no_figure;
}

std::string degrees(double angle) { return rounded(angle) + "°"; }

std::string pays_off(const Run& run, Runs runs) {
  const Run* plain = find_run(runs, plain_search, run);
  if (plain == nullptr || plain == &run || run.index_bytes == 0) return no_figure;
  const auto queries = queries_to_pay_off(run, *plain);
  if (!queries) return did_the_same_job(run, *plain) ? "no gain" : no_figure;
  return *queries <= 1 ? "1 query" : grouped(*queries) + " queries";
}

/// What each algorithm gains and what it gives up.
Table outcome_table(Runs runs, const TableOptions& options) {
  const bool single = runs.front().queries.size() == 1;
  Table table{{{"algorithm"},
               {single ? "status" : "solved", true},
               {"reached", true},
               {"cost", true},
               {"wrong", true},
               {"mean time", true},
               {options.versus(), true},
               {"95% interval", true},
               {"cost ratio", true},
               {"memory", true},
               {"build", true},
               {"prepare", true},
               {"load", true},
               {"guarantee"}}};
  for (const Run& run : runs) {
    const Summary summary = summarize(run);
    const auto [ratio, doubt] = against_twin(run, runs, options);
    table.rows.push_back({run.label(),
                          single ? std::string(to_string(run.queries[0].result.status))
                                 : fmt::format("{}/{}", summary.found, summary.queries),
                          single ? describe_reached(run) : no_figure,
                          single ? describe_cost(run) : no_figure, grouped(summary.wrong),
                          mean(std::optional(summary.time_ns), summary.queries, duration), ratio,
                          doubt, Detours(run, summary, /*shows_excess=*/false).ratio,
                          memory_of(run), time_taken(run.build_ns), time_taken(run.prepare_ns),
                          time_taken(run.load_ns.value_or(0)), guarantee(run)});
  }
  drop_empty_columns(table);
  return table;
}

/// Where the time goes, and how far it can be trusted.
Table work_table(Runs runs) {
  Table table{{{"per query"},
               {"expanded", true},
               {"vs must-expand", true},
               {"generated", true},
               {"first move", true},
               {"median", true},
               {"p99", true},
               {"an expansion", true},
               {"spread", true},
               {"pays off after", true}}};
  for (const Run& run : runs) {
    const Summary summary = summarize(run);
    const auto between_passes = spread(run);
    const bool single = summary.queries == 1;
    table.rows.push_back(
        {run.label(),
         single ? count(summary.expanded) : mean(summary.expanded, summary.queries, rounded),
         over_least(run),
         single ? count(summary.generated) : mean(summary.generated, summary.queries, rounded),
         first_move(run), single ? no_figure : time_taken(summary.median_ns),
         single ? no_figure : time_taken(summary.p99_ns),
         mean(std::optional(summary.time_ns), summary.expanded.value_or(0), duration),
         between_passes ? fmt::format("{:.1f}%", 100 * *between_passes) : no_figure,
         pays_off(run, runs)});
  }
  drop_empty_columns(table);
  return table;
}

/// Means over the legal paths, after any smoothing.
Table shape_table(Runs runs) {
  Table table{{{"per path"},
               {"length", true},
               {"vs optimum", true},
               {"excess", true},
               {"worst excess", true},
               {"turns", true},
               {"turning", true},
               {"clearance", true},
               {"through obstacles", true},
               {"smoothing", true}}};
  const bool shows_excess = excess_is_telling(runs);
  for (const Run& run : runs) {
    const auto mean_of = [&run](auto value_of, std::string (*show)(double)) {
      double sum = 0;
      std::uint64_t paths = 0;
      for (const QueryRecord& record : run.queries) {
        if (!record.quality) continue;
        const std::optional<double> value = value_of(record);
        sum += value.value_or(0);
        paths += value ? 1 : 0;
      }
      return mean(std::optional(sum), paths, show);
    };
    const auto measure = [&](auto Quality::* field, std::string (*show)(double)) {
      return mean(mean_shape(run, field), 1, show);
    };
    // Under costs, the optimum is no length.
    const auto over_optimum = [&run](const QueryRecord& record) -> std::optional<double> {
      const bool is_its_own = !record.optimum && run.guarantee == Guarantee::optimal;
      const double optimum = (is_its_own ? record.result.cost : record.optimum).value_or(0);
      if (run.rules.has_costs() || optimum <= 0) return std::nullopt;
      return record.quality->length / optimum;
    };
    const auto through = std::ranges::count_if(run.queries, [](const QueryRecord& record) {
      return record.result.through_obstacle.value_or(false);
    });
    if (std::ranges::none_of(run.queries,
                             [](const auto& record) { return record.quality.has_value(); }))
      continue;
    const Detours detours(run, summarize(run), shows_excess);
    table.rows.push_back(
        {run.label(), measure(&Quality::length, rounded),
         shows_excess ? no_figure
                      : mean_of(over_optimum, [](double ratio) { return cost_ratio(ratio); }),
         detours.mean, detours.worst, measure(&Quality::turns, rounded),
         measure(&Quality::turning_degrees, degrees), measure(&Quality::clearance, rounded),
         run.rules.obstacles.empty() ? no_figure : grouped(through),
         mean_of(std::mem_fn(&QueryRecord::smooth_ns), duration)});
  }
  drop_empty_columns(table);
  return table;
}

Table single_answer(const Run& run) {
  const QueryRecord& record = run.queries.front();
  const Result& result = record.result;
  const auto& quality = record.quality;
  Table table{
      {{}, {}},
      {{"algorithm", fmt::format("{} ({})", run.label(), guarantee(run))},
       {"status", std::string(to_string(result.status))},
       {"snapped", result.snapped ? describe_query(*result.snapped, run.dimensions()) : no_figure},
       {"reached", describe_reached(run)},
       {"cost", describe_cost(run)},
       {"obstacles", !result.through_obstacle   ? no_figure
                     : *result.through_obstacle ? "passed through"
                                                : "avoided"},
       {"length", quality ? fmt::format("{:.5f}", quality->length) : no_figure},
       {"excess", excess_is_telling({&run, 1}) ? percent(excess_of(record)) : no_figure},
       {"in the level", quality && run.level
                            ? fmt::format("{:.5f}", quality->length * run.level->frame.cell_size)
                            : no_figure},
       {"turns", quality ? fmt::format("{} ({})", quality->turns, degrees(quality->turning_degrees))
                         : no_figure},
       {"clearance", quality ? rounded(quality->clearance) : no_figure},
       {"expanded", count(result.expanded)},
       {"must expand", count(record.must_expand)},
       {"generated", count(result.generated)},
       {"time", time_taken(record.time_ns)},
       {"first move", first_move(run)},
       {"smoothing", time_taken(record.smooth_ns.value_or(0))},
       {"build", time_taken(run.build_ns)},
       {"prepare", time_taken(run.prepare_ns)},
       {"load", time_taken(run.load_ns.value_or(0))},
       {"memory", memory_of(run)}}};
  std::erase_if(table.rows, [](const auto& row) { return row[1] == no_figure; });
  return table;
}

void add_section(Document& document, Runs runs, const Context& context, const TableOptions& options,
                 std::size_t width) {
  const auto add = [&](const auto& part) { add_fitted(document, part, width); };
  if (are_one_replay(runs)) {
    std::ranges::move(describe_replay(runs, options, width), std::back_inserter(document));
  } else if (runs.size() == 1 && runs.front().queries.size() == 1) {
    add(Lines{describe_set_up(runs.front(), context)});
    add(single_answer(runs.front()));
  } else {
    add(Lines{describe_set_up(runs.front(), context)});
    add(outcome_table(runs, options));
    add(work_table(runs));
    if (const Table shapes = shape_table(runs); !shapes.rows.empty()) add(shapes);
  }
  document.emplace_back(describe_paths(runs));
  add(describe_faults(runs));
  add(remarks_on(runs, options));
}

std::string render_sections(const Results& results, Format format, const TableOptions& options,
                            std::size_t width) {
  if (format == Format::csv) return results_to_csv(results, options);
  Document document;
  // A replay's modes are different rules, and yet belong in one table.
  const auto sections =
      are_one_replay(results.runs) ? std::vector<Runs>{results.runs} : side_by_side(results.runs);
  for (const Runs runs : sections) add_section(document, runs, results.context, options, width);
  const bool is_one_whole_job = results.jobs.size() == 1 && results.jobs[0].failures.empty() &&
                                results.jobs[0].skipped.empty();
  if (results.suite || (!results.jobs.empty() && !is_one_whole_job))
    document.emplace_back(Overview(results).remarks());
  return lay_out(document, format);
}

}  // namespace

std::string describe_set_up(const Run& run, const Context& context) {
  const std::string queries =
      run.queries.size() == 1 ? "from " + name_endpoints(run, run.queries[0]) : run.queries_source;
  const std::string cells =
      run.level ? fmt::format(" in cells of {}", run.level->frame.cell_size) : "";
  return fmt::format("{}{}: {}; {}; {}{}", map_name(run), cells, queries, describe_rules(run),
                     describe_passes(run),
                     context.threads > 1 ? fmt::format(" on {} threads", context.threads) : "");
}

std::string describe_cost(const Run& run) {
  const Result& result = run.queries.front().result;
  const bool is_on_graph = run.metric == Metric::graph_weights;
  if (!result.cost) return no_figure;
  // A graph's weights are in any unit, and mostly whole.
  return is_on_graph ? fmt::format("{:.15g}", *result.cost) : fmt::format("{:.5f}", *result.cost);
}

std::string describe_reached(const Run& run) {
  const QueryRecord& record = run.queries.front();
  if (!record.reached) return no_figure;
  return to_string(*record.reached, run.dimensions()) + (record.result.partial ? " (partial)" : "");
}

std::string render(const Results& results, Format format, const TableOptions& options,
                   std::size_t width) {
  if (format == Format::json) return results_to_json(results);
  if (format == Format::obj) return paths_to_obj(results.runs);
  if (format == Format::google_benchmark) return to_google_benchmark(results);
  if (format == Format::github_action_benchmark) return to_github_action_benchmark(results);
  if (format == Format::latex || options.is_one_table()) {
    const bool has_paths = format == Format::table || format == Format::markdown;
    Lines lines;
    for (const Run& run : results.runs) {
      if (has_paths && options.shows_algo(run.algo))
        std::ranges::move(describe_paths({&run, 1}), std::back_inserter(lines));
    }
    const std::string paths = has_paths ? lay_out({lines}, format) : "";
    return Overview(results, Overview::By::map, options).render(format) +
           (paths.empty() ? "" : "\n" + paths);
  }
  if (options.labels.empty() && options.shown.empty())
    return render_sections(results, format, options, width);
  return render_sections(
      options.labelled(options.narrowed(results, /*keeps_twins=*/format != Format::csv)), format,
      options, width);
}

}  // namespace navbench::detail
