// What `run`, `compare` and `replay` print: one table, fastest first, and the winner.
#pragma once

#include <string>
#include <vector>

#include "navbench/report/format.hpp"
#include "navbench/report/table_options.hpp"

namespace navbench::detail {

struct ComparisonLayout {
  static constexpr std::size_t width = 110;
  static constexpr std::size_t screen_lines = 30;

  /// Every table and every note, with the rows in the order in which they ran.
  bool details = false;
  /// The runs are the representations and cell sizes of one level.
  bool of_representations = false;
  /// Rows are left out of a text table until it has this many lines. 0 is no limit.
  std::size_t lines = 0;
  /// The `algo` of each row that must stay.
  std::vector<std::string> named{};
};

/// Only a table and Markdown have a short form. Any other format, and the one table that `options`
/// may ask for, are as `render` gives them.
std::string render_comparison(const Results& results, Format format, const TableOptions& options,
                              const ComparisonLayout& layout);

}  // namespace navbench::detail
