// `navbench merge`: the shards of a suite, or any results, as one file.
#include "navbench/suite/merge.hpp"

#include "activity.hpp"
#include "console.hpp"
#include "limits.hpp"
#include "navbench/report/overview.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/results/shards.hpp"
#include "navbench/suite/results_file.hpp"
#include "tables.hpp"

namespace navbench::cli {
namespace {

using namespace detail;

Exit merge_files(const Arguments& arguments) {
  const Output output(arguments);
  const TableOptions tables = read_table_options(arguments, output.formats());
  std::vector<NamedResults> inputs;
  for (const std::string& file : arguments.all("RESULTS")) {
    // The merged JSON holds all that its inputs did, so it may replace one.
    if (output.format() != Format::json) output.spare(file);
    const Activity reading("reading " + file);
    inputs.push_back({file, load_results(file, read_limits(arguments))});
  }
  const Results results = merge(std::move(inputs));
  tables.check_names(results);
  const Overview overview(results, Overview::By::family, tables);
  output.write([&](Format format) {
    return format == Format::table ? overview.render(format) : render(results, format, tables);
  });

  const Lines problems = overview.problems();
  if (!output.shows_table()) {
    for (const std::string& caution : overview.cautions()) tell(printable(caution));
    for (const std::string& problem : problems) tell(printable(problem));
  }
  const auto missing = results.suite ? missing_shards(results.suite->shards) : std::vector<Shard>();
  if (!missing.empty()) {
    tell(fmt::format("missing shard{}: {}", missing.size() > 1 ? "s" : "", to_string(missing)));
  }
  return problems.empty() && missing.empty() ? Exit::ok : Exit::check_failed;
}

}  // namespace

Command merge_command() {
  return {"merge", "Join result files, such as the shards of a suite",
          joined({{{"RESULTS", "", "The JSON files", /*required=*/true, /*repeatable=*/true},
                   limits_flag()},
                  table_flags(),
                  Output::flags()}),
          "Example:\n  navbench merge part-*.json --out results.json", merge_files};
}

}  // namespace navbench::cli
