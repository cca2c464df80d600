#include "navbench/report/columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/names.hpp"

namespace navbench::detail {
namespace {

using By = TableOptions::By;
using Chosen = std::vector<TableOptions::Column>;
using Figure = std::optional<double>;
using Of = const Standing&;

enum class FigureKind : std::uint8_t {
  group,
  algo,
  guarantee,
  count,
  solved,
  mean,
  ns,
  bytes,
  cost_ratio,
  share,
  ratio,
  interval,
};

struct Column {
  std::string_view name;
  /// Empty where it says what ratios are against.
  std::string_view title;
  FigureKind kind;
  Figure (*figure)(Of) = nullptr;
  std::optional<Ratio> Standing::* ratio = nullptr;
};

template <class Total>
Figure each(std::optional<Total> total, std::size_t count) {
  if (!total) return std::nullopt;
  return static_cast<double>(*total) / static_cast<double>(std::max<std::size_t>(count, 1));
}
Figure each(std::int64_t total, std::size_t count) { return each(std::optional(total), count); }

constexpr std::array all_columns{
    Column{"map", "map", FigureKind::group},
    Column{"family", "family", FigureKind::group},
    Column{"algo", "algorithm", FigureKind::algo},
    Column{"guarantee", "guarantee", FigureKind::guarantee},
    Column{"maps", "maps", FigureKind::count, [](Of s) -> Figure { return s.maps; }},
    Column{"queries", "queries", FigureKind::count, [](Of s) -> Figure { return s.queries; }},
    Column{"solved", "solved", FigureKind::solved, [](Of s) -> Figure { return s.found; }},
    Column{"wrong", "wrong", FigureKind::count, [](Of s) -> Figure { return s.wrong; }},
    Column{"expanded", "expanded", FigureKind::mean,
           [](Of s) { return each(s.expanded, s.queries); }},
    Column{"generated", "generated", FigureKind::mean,
           [](Of s) { return each(s.generated, s.queries); }},
    Column{"must_expand", "vs must-expand", FigureKind::ratio,
           [](Of s) { return s.over_least_expansions.value(); }},
    Column{"time", "mean time", FigureKind::ns, [](Of s) { return each(s.time_ns, s.queries); }},
    Column{"median", "median", FigureKind::ns, [](Of s) -> Figure { return s.median_ns; }},
    Column{"p99", "p99", FigureKind::ns, [](Of s) -> Figure { return s.p99_ns; }},
    Column{"first_move", "first move", FigureKind::ns,
           [](Of s) { return s.first_move_ns.value(); }},
    Column{"updates", "updates", FigureKind::ns, [](Of s) { return s.update_ns.value(); }},
    Column{"speed_up", "", FigureKind::ratio, nullptr, &Standing::speed_up},
    Column{"interval", "95% interval", FigureKind::interval, nullptr, &Standing::speed_up},
    Column{"vs_fastest", "vs fastest", FigureKind::ratio, nullptr, &Standing::relative_time},
    Column{"vs_fastest_interval", "95% interval", FigureKind::interval, nullptr,
           &Standing::relative_time},
    Column{"cost_ratio", "cost ratio", FigureKind::cost_ratio, [](Of s) { return s.length_ratio; }},
    Column{"worst_cost_ratio", "worst cost ratio", FigureKind::cost_ratio,
           [](Of s) { return s.worst_length_ratio; }},
    Column{"excess", "excess", FigureKind::share, [](Of s) { return s.mean_excess; }},
    Column{"worst_excess", "worst excess", FigureKind::share, [](Of s) { return s.worst_excess; }},
    Column{"length", "length", FigureKind::mean, [](Of s) { return s.length.value(); }},
    Column{"turns", "turns", FigureKind::mean, [](Of s) { return s.turns.value(); }},
    Column{"turning", "turning (°)", FigureKind::mean,
           [](Of s) { return s.turning_degrees.value(); }},
    Column{"clearance", "clearance", FigureKind::mean, [](Of s) { return s.clearance.value(); }},
    Column{"memory", "memory", FigureKind::bytes,
           [](Of s) { return s.bytes > 0 ? Figure(s.bytes) : std::nullopt; }},
    Column{"setup", "set-up", FigureKind::ns, [](Of s) { return each(s.setup_ns, s.maps); }},
    Column{"build", "build", FigureKind::ns, [](Of s) { return each(s.build_ns, s.maps); }},
    Column{"prepare", "prepare", FigureKind::ns,
           [](Of s) { return each(s.setup_ns - s.build_ns, s.maps); }},
    Column{"load", "load", FigureKind::ns, [](Of s) { return s.load_ns.value(); }},
};

/// By a part of their names, what columns need. The first that fits holds.
constexpr auto needs = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"must_expand", "a run with --must-expand, of a search with a heuristic"},
     {"speed_up", "--baseline, or a Boost baseline that ran beside the algorithm"},
     {"interval", "the ratio that it is of, from a run with more passes (--repeat)"},
     {"vs_fastest", "a ranked algorithm that ran beside these"},
     {"cost_ratio",
      "paths whose optimum of grid moves or arcs is known, from a scenario or an optimal search"},
     {"excess",
      "paths whose Euclidean optimum is known; for that of grid moves, see cost_ratio and "
      "worst_cost_ratio"},
     {"first_move", "a search that gives its paths in parts"},
     {"updates", "a replay of a search that takes updates"},
     {"load", "a run that loads an index from --index-dir"},
     {"median", "a row for each map"},
     {"p99", "a row for each map"},
     {"expanded", "a search that counts them"},
     {"generated", "a search that counts them"},
     {"memory", "a search that reports it"},
     {"", "paths that were found, on a map with geometry"}});

constexpr std::array usual_columns{
    "algo",        "maps",     "solved",     "wrong",      "expanded",
    "must_expand", "time",     "first_move", "vs_fastest", "vs_fastest_interval",
    "speed_up",    "interval", "cost_ratio", "excess",     "worst_excess",
    "memory",      "setup",    "load"};

struct Unit {
  FigureKind kind;
  std::string_view suffix;
  std::string_view symbol;
  double size;
};

/// The first of each kind is that of its figures.
constexpr std::array units{
    Unit{FigureKind::ns, "_ns", "ns", 1},      Unit{FigureKind::ns, "_us", "µs", 1e3},
    Unit{FigureKind::ns, "_ms", "ms", 1e6},    Unit{FigureKind::ns, "_s", "s", 1e9},
    Unit{FigureKind::bytes, "_bytes", "B", 1}, Unit{FigureKind::bytes, "_kb", "kB", 1e3},
    Unit{FigureKind::bytes, "_mb", "MB", 1e6}};

struct Named {
  const Column* column;
  /// Null if each cell has the unit that suits it.
  const Unit* unit = nullptr;
};

Named find_column(std::string_view name) {
  for (const Column& column : all_columns) {
    if (!name.starts_with(column.name)) continue;
    const std::string_view suffix = name.substr(column.name.size());
    if (suffix.empty()) return {&column};
    for (const Unit& unit : units) {
      if (unit.kind == column.kind && unit.suffix == suffix) return {&column, &unit};
    }
  }
  const std::string unknown = unknown_name("column", name, column_names());
  if (!unknown.ends_with('?')) throw InputError(unknown);
  throw InputError(fmt::format("{} The columns are {}", unknown, fmt::join(column_names(), ", ")));
}

bool names_unit(std::string title, const Unit& unit) {
  std::ranges::replace_if(
      title, [](char c) { return std::string_view("()[]/,").find(c) != std::string_view::npos; },
      ' ');
  return std::ranges::any_of(split(title, ' '), [&unit](std::string_view word) {
    // Keyboards have the Greek letter as often as the micro sign.
    return word == unit.symbol || word == unit.suffix.substr(1) ||
           (word == "\u03BCs" && unit.suffix == "_us");
  });
}

Figure figure_of(Named named, Of standing) {
  const auto [column, unit] = named;
  if (column->ratio != nullptr) {
    const auto& ratio = standing.*column->ratio;
    return ratio ? Figure(ratio->value) : std::nullopt;
  }
  const Figure figure = column->figure(standing);
  return figure && unit != nullptr ? *figure / unit->size : figure;
}

std::string cell_of(Named named, Of standing, const std::string& heading) {
  const Column& column = *named.column;
  if (column.kind == FigureKind::group) return heading;
  if (column.kind == FigureKind::algo)
    return standing.label + (standing.unranked.empty() ? "" : " (unranked)");
  if (column.kind == FigureKind::guarantee) return standing.guarantee;
  const Figure figure = figure_of(named, standing);
  if (!figure) return no_figure;
  if (named.unit != nullptr) return significant(*figure);
  const bool differs = column.ratio == &Standing::speed_up && !standing.twin_caveats.empty();
  switch (column.kind) {
    case FigureKind::count:
      return grouped(static_cast<std::uint64_t>(*figure));
    case FigureKind::solved:
      return fmt::format("{}/{}", standing.found, standing.queries);
    case FigureKind::ns:
      return duration(*figure);
    case FigureKind::bytes:
      return memory(standing.bytes);
    case FigureKind::cost_ratio:
      return cost_ratio(figure);
    case FigureKind::share:
      return percent(figure);
    case FigureKind::ratio:
      return (differs ? "*" : "") + times(Ratio{*figure});
    case FigureKind::interval:
      return interval(standing.*column.ratio);
    default:
      return rounded(*figure);
  }
}

/// Whether one of the usual columns has something to say of a standing.
bool is_usual_for(std::string_view name, Of standing, By by) {
  if (name == "maps" || name.starts_with("vs_fastest")) return by != By::map;
  if (name == "wrong") return standing.wrong > 0;
  return name != "cost_ratio" || !standing.mean_excess;
}

/// Those that were named, after any that it takes to tell the rows apart.
Chosen columns_for(const std::vector<Family>& families, const TableOptions& options, By by) {
  Chosen chosen = options.columns;
  if (chosen.empty()) {
    for (const char* name : usual_columns) chosen.push_back({name});
  }
  if (!options.columns.empty() && !options.has_column("algo") &&
      std::ranges::any_of(families, [](const Family& one) { return one.standings.size() > 1; }))
    chosen.insert(chosen.begin(), {"algo"});
  const char* group = by == By::map ? "map" : "family";
  if (!options.has_column(group) &&
      (families.size() > 1 || (options.columns.empty() && by != By::all)))
    chosen.insert(chosen.begin(), {group, by == By::all ? "on" : ""});
  return chosen;
}

/// A table for a paper has each algorithm in the same place on every map.
std::vector<Standing> in_order(std::vector<Standing> standings, const TableOptions& options) {
  if (!options.columns.empty()) std::ranges::sort(standings, {}, &Standing::position);
  return standings;
}

bool is_number(FigureKind kind) { return kind > FigureKind::guarantee; }

std::string plain_figure(Figure figure) { return figure ? fmt::to_string(*figure) : ""; }

void add_plain_cells(std::vector<std::string>& row, Named named, Of standing,
                     const std::string& heading) {
  const Column& column = *named.column;
  if (column.kind == FigureKind::interval) {
    const auto ends = (standing.*column.ratio).value_or(Ratio{}).interval;
    row.push_back(ends ? plain_figure(ends->low) : "");
    row.push_back(ends ? plain_figure(ends->high) : "");
  } else if (column.kind == FigureKind::algo) {
    row.push_back(standing.label);
  } else {
    row.push_back(is_number(column.kind) ? plain_figure(figure_of(named, standing))
                                         : cell_of(named, standing, heading));
  }
}

}  // namespace

std::vector<std::string> column_names() {
  std::vector<std::string> names;
  names.reserve(all_columns.size());
  for (const Column& column : all_columns) names.emplace_back(column.name);
  return names;
}

void check_column(std::string_view name) { find_column(name); }

bool is_timed(std::string_view name) {
  const Column& column = *find_column(name).column;
  return column.kind == FigureKind::ns || column.ratio != nullptr;
}

Lines notes_on_empty_columns(const std::vector<Family>& families, const TableOptions& options) {
  Lines lines;
  for (const TableOptions::Column& column : options.columns) {
    const Named named = find_column(column.name);
    const auto is_filled = [named](Of standing) {
      return cell_of(named, standing, "") != no_figure;
    };
    if (std::ranges::any_of(families, [&](const Family& family) {
          return std::ranges::any_of(family.standings, is_filled);
        }))
      continue;
    const auto* const need = std::ranges::find_if(needs, [named](const auto& entry) {
      return named.column->name.find(entry.first) != std::string_view::npos;
    });
    lines.push_back(fmt::format("The column {} is empty: it needs {}.", title_of(column, options),
                                need->second));
  }
  return lines;
}

std::string title_of(const TableOptions::Column& column, const TableOptions& options) {
  const auto [known, unit] = find_column(column.name);
  std::string title = column.label.empty() ? std::string(known->title) : column.label;
  if (title.empty()) return options.versus();
  if (unit == nullptr || names_unit(title, *unit)) return title;
  return fmt::format("{} ({})", title, unit->symbol);
}

Table table_of(const std::vector<Family>& families, const TableOptions& options, By by) {
  const bool is_usual = options.columns.empty();
  std::vector<Named> columns;
  Table table;
  for (const TableOptions::Column& column : columns_for(families, options, by)) {
    const FigureKind kind = columns.emplace_back(find_column(column.name)).column->kind;
    table.columns.push_back({title_of(column, options), is_number(kind)});
  }
  for (const Family& family : families) {
    std::string heading = with_rules(family.name, family.rules);
    for (Of standing : in_order(family.standings, options)) {
      auto& row = table.rows.emplace_back();
      for (const Named named : columns) {
        const bool is_shown = !is_usual || is_usual_for(named.column->name, standing, by);
        row.push_back(is_shown ? cell_of(named, standing, heading) : no_figure);
        if (is_usual && named.column->kind == FigureKind::bytes)
          row.back() = memory(standing.bytes);
      }
      if (columns.front().column->kind == FigureKind::group) heading.clear();
    }
  }
  if (is_usual) drop_empty_columns(table);
  return table;
}

Table plain_table_of(const std::vector<Family>& families, const TableOptions& options, By by) {
  std::vector<Named> columns;
  Table table;
  for (const auto& [name, label] : columns_for(families, options, by)) {
    const auto [column, unit] = columns.emplace_back(find_column(name));
    std::string title = label.empty() ? name : label;
    const auto* const own = std::ranges::find(units, column->kind, &Unit::kind);
    if (unit == nullptr && own != units.end()) title += own->suffix;
    if (column->kind == FigureKind::interval) {
      table.columns.insert(table.columns.end(), {{title + "_low", true}, {title + "_high", true}});
    } else {
      table.columns.push_back({title, is_number(column->kind)});
    }
  }
  const bool has_ratios = std::ranges::any_of(
      columns, [](Named named) { return named.column->ratio == &Standing::speed_up; });
  if (has_ratios) {
    table.columns.insert(table.columns.end(),
                         {{"baseline"}, {"baseline_maps", true}, {"baseline_caveat"}});
  }
  table.columns.push_back({"unranked"});
  for (const Family& family : families) {
    for (Of standing : in_order(family.standings, options)) {
      auto& row = table.rows.emplace_back();
      for (const Named named : columns)
        add_plain_cells(row, named, standing, with_rules(family.name, family.rules));
      if (has_ratios) {
        row.insert(row.end(), {options.label_of(standing.twin), fmt::to_string(standing.twin_maps),
                               fmt::to_string(fmt::join(standing.twin_caveats, "; "))});
      }
      row.push_back(standing.unranked);
    }
  }
  return table;
}

}  // namespace navbench::detail
