// The options of a run, and of its queries, each declared once.
#pragma once

#include "navbench/core/option.hpp"
#include "navbench/experiment/runner.hpp"

namespace navbench::detail {

const OptionTable<RunOptions>& run_option_table();
const OptionTable<QueryRequest>& query_option_table();

}  // namespace navbench::detail
