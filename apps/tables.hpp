// --baseline, --columns, --label, --by and --paired: what the tables of results show.
#pragma once

#include "navbench/experiment/notify.hpp"
#include "navbench/report/comparison_report.hpp"
#include "navbench/report/table_options.hpp"
#include "output.hpp"

namespace navbench::cli {

std::vector<Flag> table_flags();
/// Those, and --details.
std::vector<Flag> comparison_flags();

/// Call it once the notes have been told, as they share the screen with the table. `named` are the
/// algorithms that the user asked for.
detail::ComparisonLayout read_layout(const Arguments& arguments, std::vector<std::string> named);

/// Whether stdout gets the one table that names the winner.
bool is_short_form(const Arguments& arguments, const Output& output,
                   const detail::TableOptions& tables);

/// Calls `choose`, and tells which algorithms it left out and why. If `is_brief`, many are told in
/// one line.
void telling_left_out(bool is_brief, const std::function<void(const detail::Notify&)>& choose);

/// Throws InputError, also for a flag that none of `formats`, which are all that will be written,
/// has a place for.
detail::TableOptions read_table_options(const Arguments& arguments, const detail::Formats& formats);

}  // namespace navbench::cli
