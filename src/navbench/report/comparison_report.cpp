#include "navbench/report/comparison_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "navbench/core/text.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/fitting.hpp"
#include "navbench/report/leaderboard.hpp"
#include "navbench/report/level_report.hpp"
#include "navbench/report/names.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/report/replay_report.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/results/baseline.hpp"
#include "navbench/results/mean.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {
namespace {

using Runs = std::span<const Run>;
using Placings = std::vector<const Placing*>;

std::string time_if_any(std::optional<double> ns) { return ns > 0.0 ? duration(*ns) : no_figure; }

void drop_column(Table& table, std::string_view title) {
  const auto column = std::ranges::find(table.columns, title, &Table::Column::title);
  if (column == table.columns.end()) return;
  for (auto& row : table.rows) row.erase(row.begin() + (column - table.columns.begin()));
  table.columns.erase(column);
}

/// One set of runs that asked the same queries.
class ShortReport {
 public:
  ShortReport(Runs runs, const Context& context, const TableOptions& options,
              const ComparisonLayout& layout)
      : runs_(runs),
        renamed_(has_cell_sizes(runs) ? with_cell_sizes(runs) : std::vector<Run>()),
        named_(renamed_.empty() ? runs : renamed_),
        board_(named_),
        options_(options),
        layout_(layout),
        heading_(runs.front().updates        ? describe_replay_set_up(runs.front())
                 : layout.of_representations ? describe_level_set_up(runs)
                                             : describe_set_up(runs.front(), context)),
        remarks_(brief_remarks_on(named_, options)) {
    for (const Placing& placing : board_.placings()) {
      all_.columns.clear();
      auto& row = all_.rows.emplace_back();
      for (auto& [column, cell] : cells_of(placing)) {
        all_.columns.push_back(std::move(column));
        row.push_back(std::move(cell));
      }
    }
  }

  Lines verdict() const { return board_.verdict(); }

  std::string lay_out_as(Format format) const {
    Placings shown(board_.placings().size());
    std::ranges::transform(board_.placings(), shown.begin(), [](auto& one) { return &one; });
    const bool is_text = format == Format::table;
    const auto is_too_long = [&] {
      return is_text && layout_.lines > 0 &&
             std::cmp_greater(std::ranges::count(to_text(describe(shown, is_text)), '\n'),
                              layout_.lines);
    };
    // Twins show in the ratios. After them go the slowest rows, and those with faults go last.
    if (is_too_long()) {
      std::erase_if(shown, [&](const Placing* one) {
        return may_go(*one) && one->summary.wrong == 0 && is_twin(*one);
      });
    }
    for (const bool with_faults : {false, true}) {
      for (auto at = std::ssize(shown) - 1; at >= fewest_rows && is_too_long(); --at) {
        if (may_go(*shown[at]) && (with_faults || shown[at]->obstacle.empty()))
          shown.erase(shown.begin() + at);
      }
    }
    Document document = describe(shown, is_text);
    document.insert(document.end() - 1, describe_paths(named_));
    return lay_out(document, format);
  }

 private:
  static constexpr int fewest_rows = 5;

  /// The run as it was given, whose label has no cell size.
  const Run& run_of(const Placing& placing) const { return runs_[placing.run - named_.data()]; }

  bool is_twin(const Placing& placing) const {
    return std::ranges::count(runs_, placing.run->algo, &Run::twin) > 0;
  }

  bool may_go(const Placing& placing) const {
    const std::string& algo = placing.run->algo;
    // Plain A* is what a reader holds the others against.
    return std::ranges::count(layout_.named, algo) == 0 && algo != options_.baseline &&
           (algo != "astar" || has_cell_sizes(runs_)) && !board_.recommends(placing);
  }

  std::string ratio_of(const Run& run) const {
    const Run* other = yardstick_of(run, runs_, options_.baseline).run;
    const auto ratio = other != nullptr && other != &run ? speed_up(run, *other) : std::nullopt;
    return (ratio && ratio->is_level() ? "~" : "") + against_twin(run, runs_, options_).first;
  }

  bool have_several_baselines(const Placings& shown) const {
    std::set<std::string> baselines;
    for (const Placing* placing : shown) {
      const Run& run = run_of(*placing);
      const Run* other = yardstick_of(run, runs_, options_.baseline).run;
      if (other != nullptr && ratio_of(run) != no_figure) baselines.insert(other->algo);
    }
    return baselines.size() > 1;
  }

  /// Each column, with this row's cell. One that applies to no row is dropped later.
  std::vector<std::pair<Table::Column, std::string>> cells_of(const Placing& placing) const {
    const Run& run = run_of(placing);
    const Summary& summary = placing.summary;
    const bool is_replay = run.updates.has_value();
    const bool single = summary.queries == 1 && !is_replay;
    const bool any_stale = std::ranges::any_of(
        runs_, [](const Run& one) { return one.rules.update != UpdateMode::dynamic; });
    const auto only = [](bool applies, const std::string& cell) {
      return applies ? cell : no_figure;
    };
    Mean smoothing;
    std::size_t through = 0;
    for (const QueryRecord& record : run.queries) {
      if (record.smooth_ns) smoothing.add(static_cast<double>(*record.smooth_ns));
      through += record.result.through_obstacle.value_or(false) ? 1 : 0;
    }
    const bool is_stale = run.rules.update != UpdateMode::dynamic;
    const bool shows_cost = single && !run.level;
    const auto over_least = over_least_expansions(run).value();
    return {
        {{"algorithm"}, run.label()},
        {{"update"}, only(any_stale, std::string(to_string(run.rules.update)))},
        {{"cell size", true},
         has_cell_sizes(runs_) ? fmt::to_string(run.level->frame.cell_size) : no_figure},
        {{"representation"}, layout_.of_representations ? representation_of(run) : no_figure},
        {{single ? "status" : "solved", true},
         single ? std::string(to_string(run.queries[0].result.status))
                : fmt::format("{}/{}", solved(summary), summary.queries)},
        {{"reached", true}, only(single, describe_reached(run))},
        {{"wrong", true}, grouped(summary.wrong)},
        {{"hit", true}, only(is_stale, grouped(summary.hit))},
        {{"missed", true}, only(is_stale, grouped(summary.missed))},
        {{is_replay ? "total"
          : single  ? "time"
                    : "mean time",
          true},
         time_if_any(is_replay ? placing.total_ns : placing.mean_ns())},
        {{"searches", true}, only(is_replay, time_if_any(static_cast<double>(summary.time_ns)))},
        {{"updates", true}, time_if_any(static_cast<double>(summary.update_ns.value_or(0)))},
        {{options_.versus(), true}, ratio_of(run)},
        {{"first move", true}, time_if_any(first_move_ns(run).value())},
        {{"smoothing", true}, time_if_any(smoothing.value())},
        {{"expanded", true},
         !summary.expanded ? no_figure
         : single          ? grouped(*summary.expanded)
                           : rounded(static_cast<double>(*summary.expanded) /
                                     static_cast<double>(summary.queries))},
        {{"vs must-expand", true}, over_least ? times(Ratio{*over_least}) : no_figure},
        {{"set-up", true}, time_if_any(placing.set_up_ns())},
        {{"load", true}, time_if_any(static_cast<double>(run.load_ns.value_or(0)))},
        {{"memory", true}, only(total_bytes(run) > 0, memory(total_bytes(run)))},
        {{shows_cost || board_.is_by_cost() ? "cost" : "length", true},
         shows_cost          ? describe_cost(run)
         : placing.mean_path ? significant(*placing.mean_path)
                             : no_figure},
        {{"over best", true}, percent(placing.over_best)},
        {{"through obstacles", true}, only(through > 0, grouped(through))},
        {{"guarantee"}, describe_guarantee(run.guarantee, run.bound, run.complete, run.metric)}};
  }

  Table table_of(const Placings& shown) const {
    Table table{all_.columns};
    table.rows.reserve(shown.size());
    for (const Placing* placing : shown)
      table.rows.push_back(all_.rows[placing - board_.placings().data()]);
    drop_empty_columns(table);
    return table;
  }

  /// Drops the columns that matter least, until the table fits. If long names rule that out, they
  /// will get lines of their own, so it drops only as many as the figures need.
  Table narrowed(const Table& whole) const {
    std::vector<std::string_view> spare{"representation", "searches", "expanded", "length"};
    if (runs_.front().queries.size() > 1) spare.emplace_back("cost");
    if (runs_.front().updates) spare.insert(spare.end(), {"set-up", "memory"});
    if (std::ranges::all_of(board_.placings(), [](const Placing& one) {
          return solved(one.summary) == one.summary.queries;
        })) {
      spare.insert(spare.begin() + 1, "solved");
    }
    if (std::ranges::all_of(board_.placings(), [](auto& one) { return one.summary.wrong == 0; }))
      spare.insert(spare.begin(), "wrong");
    Table table;
    for (const bool with_names : {true, false}) {
      table = whole;
      for (auto next = spare.begin();; drop_column(table, *next++)) {
        if ((with_names ? width_of(table) : width_with_names_above(table)) <= layout_.width)
          return table;
        if (next == spare.end()) break;
      }
    }
    return table;
  }

  std::string describe_hidden(const Placings& shown) const {
    std::size_t twins = 0;
    std::size_t unranked = 0;
    Lines others;
    for (const Placing& placing : board_.placings()) {
      if (std::ranges::count(shown, &placing) > 0) continue;
      unranked += placing.obstacle.empty() ? 0 : 1;
      twins += is_twin(placing) ? 1 : 0;
      if (!is_twin(placing)) others.push_back(name_with_mode(*placing.run));
    }
    Lines parts;
    if (twins > 0) parts.push_back(counted(twins, "Boost baseline"));
    if (!others.empty()) parts.push_back("the slower " + first_few(others, 3));
    if (parts.empty()) return "--details gives more figures.";
    return fmt::format("Not shown: {}{}. --details gives every row and figure.",
                       fmt::join(parts, ", and "),
                       unranked > 0 ? fmt::format(" ({} of them ruled out)", unranked) : "");
  }

  Document describe(const Placings& shown, bool is_text) const {
    const std::size_t width = is_text ? layout_.width : 0;
    const Table table = table_of(shown);
    Lines notes = board_.verdict();
    const auto has_level_ratio = [](const auto& row) {
      return std::any_of(row.begin() + 1, row.end(),
                         [](auto& cell) { return cell.starts_with('~'); });
    };
    if (std::ranges::any_of(table.rows, has_level_ratio))
      notes.emplace_back("A ratio with ~ is within noise of 1.");
    if (have_several_baselines(shown))
      notes.emplace_back("Each ratio is to its row's own Boost baseline, so compare rows by time.");
    if (runs_.front().level && !board_.is_by_cost() && board_.queries_in_common() > 0)
      notes.push_back(describe_level_lengths(runs_.front(), board_.queries_in_common()));
    if (std::ranges::count(table.columns, "hit", &Table::Column::title) > 0)
      notes.emplace_back(hit_and_missed);
    notes.insert(notes.end(), remarks_.begin(), remarks_.end());
    if (is_text && layout_.lines > 0) notes.push_back(describe_hidden(shown));

    Document document;
    add_fitted(document, Lines{heading_}, width);
    add_fitted(document, is_text ? narrowed(table) : table, width, count_keys(table));
    add_fitted(document, notes, width);
    return document;
  }

  static std::size_t count_keys(const Table& table) {
    const std::string& second = table.columns[1].title;
    return second == "update" || second == "cell size" ? 2 : 1;
  }

  Runs runs_;
  std::vector<Run> renamed_;
  /// The runs as sentences call them.
  Runs named_;
  Leaderboard board_;
  const TableOptions& options_;
  const ComparisonLayout& layout_;
  std::string heading_;
  Lines remarks_;
  Table all_;
};

}  // namespace

std::string render_comparison(const Results& results, Format format, const TableOptions& options,
                              const ComparisonLayout& layout) {
  const std::size_t width = format == Format::table ? ComparisonLayout::width : 0;
  const auto in_full = [&] {
    return layout.of_representations ? render_representations(results, format, options, width)
                                     : render(results, format, options, width);
  };
  if ((format != Format::table && format != Format::markdown) || options.is_one_table() ||
      (results.runs.size() == 1 && (layout.details || results.runs.front().queries.size() == 1))) {
    return in_full();
  }
  const Results labelled = options.labels.empty() ? Results() : options.labelled(results);
  const Runs runs = options.labels.empty() ? results.runs : labelled.runs;
  const auto sections = layout.of_representations || are_one_replay(runs) ? std::vector<Runs>{runs}
                                                                          : side_by_side(runs);
  if (layout.details) {
    Document verdict;
    if (sections.size() == 1)
      add_fitted(verdict, ShortReport(runs, results.context, options, layout).verdict(), width);
    const std::string text = lay_out(verdict, format);
    return in_full() + (text.empty() ? "" : "\n" + text);
  }
  std::string text;
  for (const Runs section : sections) {
    text += (text.empty() ? "" : "\n") +
            ShortReport(section, results.context, options, layout).lay_out_as(format);
  }
  return text;
}

}  // namespace navbench::detail
