#include "tables.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "console.hpp"
#include "navbench/report/columns.hpp"
#include "navbench/report/names.hpp"
#include "navbench/results/pairs.hpp"
#include "options.hpp"

namespace navbench::cli {

using namespace detail;

std::vector<Flag> table_flags() {
  return in_group(
      "Tables",
      {{"--baseline", "ALGO", "Compute speed-ups against this (default: the Boost baseline)"},
       {"--columns", "A,B,...",
        fmt::format("One table of these columns, each as NAME or NAME=LABEL: {}. A time or a "
                    "size may name its unit, as in time_ms or memory_mb",
                    fmt::join(column_names(), ", ")),
        /*required=*/false, /*repeatable=*/true, column_names()},
       {"--label", "ALGO=LABEL", "What tables call an algorithm, as in astar:weight=1.5=WA*",
        /*required=*/false, /*repeatable=*/true},
       {"--by", "family|map|all", "One table, with a row for each algorithm on each of these"},
       {"--paired", "A,B,...",
        fmt::format("Test each algorithm against the baseline, over queries and over maps: {}",
                    fmt::join(measure_names(), ", ")),
        /*required=*/false, /*repeatable=*/true, measure_names()}});
}

std::vector<Flag> comparison_flags() {
  const Flag details{"--details", "", "Show every row, figure and note, in several tables"};
  return joined({in_group("Tables", {details}), table_flags()});
}

ComparisonLayout read_layout(const Arguments& arguments, std::vector<std::string> named) {
  constexpr std::size_t most_notes = 8;
  const std::size_t notes = lines_told() + (arguments.has("--out") ? 1 : 0);
  return {.details = arguments.has("--details"),
          .lines = ComparisonLayout::screen_lines - std::min(notes, most_notes),
          .named = std::move(named)};
}

bool is_short_form(const Arguments& arguments, const Output& output, const TableOptions& tables) {
  return output.shows_table() && !arguments.has("--details") && !tables.is_one_table();
}

void telling_left_out(bool is_brief, const std::function<void(const Notify&)>& choose) {
  std::vector<std::string> notes;
  try {
    choose([&notes](const std::string& note) { notes.push_back(note); });
  } catch (const InputError&) {
    std::ranges::for_each(notes, tell);
    throw;
  }
  if (!is_brief || notes.size() <= 2) {
    std::ranges::for_each(notes, tell);
    return;
  }
  // Each is "left out: NAME REASON".
  std::vector<std::string> names;
  std::set<std::string> reasons;
  for (const std::string& note : notes) {
    const std::string_view name = split(note, ' ').at(2);
    if (std::ranges::count(names, name) == 0) names.emplace_back(name);
    reasons.emplace(name.end() + 1, std::string_view(note).end());
  }
  const bool is_plain = reasons.size() == 1 && reasons.begin()->size() <= 40;
  tell(fmt::format("left out: {}{}", first_few(names, 3),
                   is_plain ? ": each " + *reasons.begin()
                            : ", which do not suit this run; --details says why"));
}

TableOptions read_table_options(const Arguments& arguments, const Formats& formats) {
  TableOptions options{.baseline = std::string(trimmed(arguments.text("--baseline").value_or("")))};
  if (arguments.has("--baseline") && options.baseline.empty())
    throw InputError("--baseline needs an algorithm");
  for (const std::string& list : arguments.all("--columns")) options.add_columns(list);
  for (const std::string& pair : arguments.all("--label")) options.add_label(pair);
  if (const auto by = arguments.text("--by")) options.set_by(*by);
  for (const std::string& list : arguments.all("--paired")) {
    for (const std::string_view name : split(list, ',')) options.paired.emplace_back(trimmed(name));
  }
  options.check();
  if (arguments.has("--details") && options.is_one_table())
    throw InputError(
        "--details does not go with --columns, --by or --paired, which make one table");

  const auto shows_all = [&](Format format) { return unshown_option(options, format).empty(); };
  if (std::ranges::any_of(formats, shows_all)) return options;
  const std::string_view flag = unshown_option(options, formats.front());
  if (flag != "--baseline")
    throw InputError(fmt::format("{} goes with the formats table, markdown, latex and csv", flag));
  tell("this format has no ratios: for those, give --baseline with table, markdown, latex or csv");
  return options;
}

}  // namespace navbench::cli
