#include "navbench/experiment/run_options.hpp"

#include <climits>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {

namespace {

std::vector<std::string> lengths_names() {
  std::vector<std::string> names;
  for (int i = 0; i <= static_cast<int>(Lengths::ignore); ++i)
    names.emplace_back(to_string(static_cast<Lengths>(i)));
  return names;
}

Lengths read_lengths(const std::string& name) {
  if (const auto lengths = parse_lengths(name)) return *lengths;
  throw InputError(unknown_name("kind of lengths", name, lengths_names()));
}

std::string read_folder(const std::string& name) {
  if (name.empty() || name.find('\0') != std::string::npos)
    throw InputError("--index-dir takes the name of a folder, not " + quote(name));
  return name;
}

}  // namespace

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
      RunOption{.name = "cold",
                .access = toggle(&RunOptions::cold),
                .help = "Ask each query once, in a shuffled order, after emptying the caches"},
      RunOption{.name = "threads",
                .access = whole(&RunOptions::threads),
                .traits = in_commands | in_python,
                .value = "N",
                .help = "Use N threads for the queries and for preprocessing (default: 1)",
                .least = 1,
                .most = RunOptions::max_threads},
      RunOption{
          .name = "paths", .access = toggle(&RunOptions::keep_paths), .help = "Include the paths"},
      RunOption{.name = "index_dir",
                .access = converted<RunOptions, std::string>(
                    ValueKind::word, &RunOptions::index_dir, std::identity(), read_folder),
                .traits = in_commands | in_python,
                .value = "DIR",
                .help = "Save indexes in this folder, and load them from it next time"},
      RunOption{.name = "must_expand",
                .access = toggle(&RunOptions::must_expand),
                .help = "Count the nodes that any A* with each search's heuristic must expand"},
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
      QueryOption{.name = "lengths",
                  .access = word(&QueryRequest::lengths, read_lengths),
                  .value = "NAME",
                  .help = "What the scenario's lengths measure: octile (the default), four, "
                          "euclidean or ignore",
                  .choices = lengths_names()},
  };
  return table;
}

}  // namespace navbench::detail
