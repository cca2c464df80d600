// Results for people and for spreadsheets.
#pragma once

#include <string>

#include "navbench/report/format.hpp"
#include "navbench/report/table_options.hpp"
#include "navbench/results.hpp"

namespace navbench::detail {

/// A table or Markdown has one row an algorithm, in a section for each set of runs that were side
/// by side. LaTeX has one row a run, and CSV one for each algorithm and query. Where the options
/// ask for one table, each of those four has that table. The other formats take no options.
/// Given a `width`, the usual tables and their notes are made to fit it.
std::string render(const Results& results, Format format, const TableOptions& options = {},
                   std::size_t width = 0);

/// The heading of a table: the map, the queries, the rules and the passes.
std::string describe_set_up(const Run& run, const Context& context);

// Cells for a run of one query.
std::string describe_cost(const Run& run);
/// The goal that was found among several, or the end of a partial path.
std::string describe_reached(const Run& run);

}  // namespace navbench::detail
