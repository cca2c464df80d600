#include "navbench/experiment/run_options.hpp"

#include <climits>

namespace navbench::detail {

using RunOption = Option<RunOptions>;
using QueryOption = Option<QueryRequest>;

const OptionTable<RunOptions>& run_option_table() {
  static const OptionTable<RunOptions> table{
      RunOption{.name = "repeat",
                .access = whole(&RunOptions::repeat),
                .value = "N",
                .help = "Timed passes; each query keeps its fastest (default: 3)",
                .least = 1,
                .most = INT_MAX},
      RunOption{.name = "warmup",
                .access = toggle(&RunOptions::warm_up),
                .help = "Skip the short warm-up"},
      RunOption{.name = "threads",
                .access = whole(&RunOptions::threads),
                .traits = in_commands | in_python,
                .value = "N",
                .help = "Share the queries among N threads (default: 1)",
                .least = 1,
                .most = RunOptions::max_threads},
      RunOption{
          .name = "paths", .access = toggle(&RunOptions::keep_paths), .help = "Include the paths"},
  };
  return table;
}

const OptionTable<QueryRequest>& query_option_table() {
  static const OptionTable<QueryRequest> table{
      QueryOption{.name = "random",
                  .access = whole(&QueryRequest::random),
                  .value = "N",
                  .help = "Ask N queries between random free cells",
                  .least = 1},
      QueryOption{.name = "seed",
                  .access = whole(&QueryRequest::seed),
                  .value = "K",
                  .help = "The seed for random queries (default: 1)"},
      QueryOption{.name = "scale_map",
                  .access = toggle(&QueryRequest::scale_map),
                  .traits = in_commands | in_python,
                  .help = "Scale the map to the size that its scenario declares"},
      QueryOption{
          .name = "sample",
          .access = kept<QueryRequest, std::uint64_t>(ValueKind::count, &QueryRequest::sample),
          .value = "N|all",
          .help = "Take N evenly spaced queries (with no query flags: 200, or 20 in voxels)",
          .least = 1},
  };
  return table;
}

}  // namespace navbench::detail
