// What a reader must know beside the figures: wrong answers, what was checked, and caveats.
#pragma once

#include <span>

#include "navbench/report/document.hpp"
#include "navbench/report/table_options.hpp"
#include "navbench/results.hpp"

namespace navbench::detail {

/// The cells of a table for a run's "cost ratio", "excess" and "worst excess".
struct Detours {
  Detours(const Run& run, const Summary& summary, bool shows_excess);

  std::string ratio;
  std::string mean;
  std::string worst;
};

/// The first few wrong answers of each run, with the reasons. Empty if there are none.
Lines describe_faults(std::span<const Run> runs);

/// The cautions and then those, for stderr where the output is not a table.
Lines describe_troubles(std::span<const Run> runs);

/// The cells of the ratio to its twin, or to the baseline in its place, and of the interval.
std::pair<std::string, std::string> against_twin(const Run& run, std::span<const Run> runs,
                                                 const TableOptions& options);

/// Caveats, queries left unsolved, and what the answers were checked against. The runs must be
/// comparable.
Lines remarks_on(std::span<const Run> runs, const TableOptions& options = {});

/// The same in few lines, with the first wrong answers, for a table that shows how good paths are.
Lines brief_remarks_on(std::span<const Run> runs, const TableOptions& options);

/// One line for each path that was kept.
Lines describe_paths(std::span<const Run> runs);

}  // namespace navbench::detail
