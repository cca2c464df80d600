#include "navbench/report/level_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "navbench/report/figures.hpp"
#include "navbench/report/fitting.hpp"
#include "navbench/report/leaderboard.hpp"
#include "navbench/report/names.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {
namespace {

bool is_walking(const Run& run) { return run.rules.dimensions() == 2; }

Table representation_table(std::span<const Run> runs, const std::vector<std::size_t>& common) {
  Table table{{{"representation"},
               {"algorithm"},
               {"cell size", true},
               {"solved", true},
               {"wrong", true},
               {"build", true},
               {"memory", true},
               {"a query", true},
               {"length", true}}};
  const bool shows_excess = excess_is_telling(runs);
  if (shows_excess)
    table.columns.insert(table.columns.end(), {{"excess", true}, {"worst excess", true}});
  for (const Run& run : runs) {
    const Summary summary = summarize(run);
    double length = 0;
    for (const std::size_t i : common) length += run.queries[i].quality.value_or(Quality()).length;
    const bool has_length = !common.empty() && std::ranges::all_of(common, [&](std::size_t i) {
      return run.queries[i].quality.has_value();
    });
    table.rows.push_back(
        {representation_of(run), run.label(), fmt::to_string(cell_size_of(run)),
         fmt::format("{}/{}", summary.found, summary.queries), grouped(summary.wrong),
         duration(static_cast<double>(run.build_ns + run.prepare_ns)),
         total_bytes(run) > 0 ? memory(total_bytes(run)) : no_figure,
         duration(static_cast<double>(summary.time_ns) / static_cast<double>(summary.queries)),
         has_length ? rounded(length * cell_size_of(run) / static_cast<double>(common.size()))
                    : no_figure});
    if (!shows_excess) continue;
    table.rows.back().push_back(percent(summary.mean_excess));
    table.rows.back().push_back(percent(summary.worst_excess));
  }
  return table;
}

/// Each is to the baseline at the same cell size.
void add_ratios(Table& table, std::span<const Run> runs, const TableOptions& options) {
  table.columns.insert(table.columns.end(), {{options.versus(), true}, {"95% interval", true}});
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const auto [ratio, doubt] = against_twin(runs[i], runs, options);
    table.rows[i].insert(table.rows[i].end(), {ratio, doubt});
  }
}

}  // namespace

std::string representation_of(const Run& run) {
  if (run.algo.starts_with("navmesh")) return "navmesh";
  if (run.algo.starts_with("octree") || run.algo.starts_with("boost-octree")) return "octree";
  if (run.algo.starts_with("polyanya")) return "polygons";
  if (run.algo.starts_with("visibility-ch") || run.algo.starts_with("boost-visibility"))
    return "corners";
  if (run.level->all_floors) return "floors";
  return is_walking(run) ? "grid" : "voxels";
}

bool has_cell_sizes(std::span<const Run> runs) {
  return runs.front().level && cell_size_of(runs.front()) != cell_size_of(runs.back());
}

std::vector<Run> with_cell_sizes(std::span<const Run> runs) {
  std::vector<Run> named(runs.begin(), runs.end());
  if (!has_cell_sizes(runs)) return named;
  for (Run& run : named) run.name = fmt::format("{} at {}", run.label(), cell_size_of(run));
  return named;
}

std::string describe_level_set_up(std::span<const Run> runs) {
  const Run& first = runs.front();
  const bool has_sizes = has_cell_sizes(runs);
  return fmt::format(
      "{}, {}{}: {}; {}{}; {}", map_name(first), is_walking(first) ? "walking" : "flying",
      !has_sizes ? fmt::format(" in cells of {}", cell_size_of(first)) : "", first.queries_source,
      describe_rules(first.rules),
      has_sizes && !with_rules("", first.rules).empty() ? " (in the finest cells)" : "",
      describe_passes(first));
}

std::string describe_level_lengths(const Run& run, std::size_t queries_in_common) {
  return fmt::format("Length is in the level's units{}, over the {} solved in common.",
                     is_walking(run) ? ", seen from above" : "",
                     queries_in_common == 1 ? "query" : grouped(queries_in_common) + " queries");
}

std::string render_representations(const Results& results, Format format,
                                   const TableOptions& options, std::size_t width) {
  if (options.is_one_table() ||
      (format != Format::table && format != Format::markdown && format != Format::latex)) {
    return render(results, format, options);
  }
  const std::vector<Run> runs = options.labelled(results).runs;
  std::vector<Run> named = with_cell_sizes(runs);
  // Without a baseline, the table has no ratios to explain.
  if (options.baseline.empty()) {
    for (Run& run : named) run.twin = run.twin_caveat = "";
  }
  const auto common = solved_in_common(runs);
  Lines remarks = remarks_on(named, options);
  if (!common.empty())
    remarks.insert(remarks.begin(), describe_level_lengths(runs.front(), common.size()));
  Table table = representation_table(runs, common);
  if (!options.baseline.empty()) add_ratios(table, runs, options);
  Document document;
  add_fitted(document, Lines{describe_level_set_up(runs)}, width);
  add_fitted(document, std::move(table), width, /*keys=*/3);
  document.emplace_back(describe_paths(named));
  add_fitted(document, describe_faults(named), width);
  add_fitted(document, remarks, width);
  return lay_out(document, format);
}

std::string paths_to_obj(std::span<const Run> runs) {
  std::string text = "# Paths found by navbench\n";
  std::size_t vertices = 0;
  for (const Run& run : runs) {
    std::string name = run.level ? fmt::format("{}_{}", run.algo, cell_size_of(run)) : run.algo;
    std::ranges::replace_if(
        name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '.'; }, '_');
    for (const QueryRecord& record : run.queries) {
      const std::vector<Position>& points = record.result.path.points;
      if (points.empty()) continue;
      text += fmt::format("o {}_query_{}\n", name, record.id);
      for (const auto [x, y, z] : points) text += fmt::format("v {:.9g} {:.9g} {:.9g}\n", x, y, z);
      text += points.size() == 1 ? 'p' : 'l';
      for (std::size_t i = 0; i < points.size(); ++i) text += fmt::format(" {}", ++vertices);
      text += '\n';
    }
  }
  return text;
}

}  // namespace navbench::detail
