// `navbench report`: saved results as a page, a table for a paper, or another tool's input.
#include "console.hpp"
#include "limits.hpp"
#include "navbench/report/overview.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/suite/results_file.hpp"
#include "output.hpp"
#include "python.hpp"

namespace navbench::cli {
namespace {

using namespace detail;

Formats extras() {
  return {Format::html, Format::google_benchmark, Format::github_action_benchmark};
}

bool is_for_people(Format format) {
  return format == Format::table || format == Format::markdown || format == Format::latex;
}

std::optional<Overview::By> read_grouping(const Arguments& arguments, Format format) {
  const auto by = arguments.text("--by");
  if (!by) return std::nullopt;
  if (by != "family" && by != "map")
    throw InputError(unknown_name("--by value", *by, {"family", "map"}));
  if (!is_for_people(format)) {
    throw InputError("--by goes with the formats table, markdown and latex");
  }
  return by == "map" ? Overview::By::map : Overview::By::family;
}

Exit report(const Arguments& arguments) {
  const Output output(arguments, extras());
  const auto by = read_grouping(arguments, output.format());
  const std::string file = *arguments.text("RESULTS");
  output.spare(file);
  if (output.format() == Format::html) {
    run_python(
        "navbench._report", "the HTML report",
        {file, output.file().value_or("/dev/stdout"), arguments.text("--limits").value_or("")});
  }
  const Results results = load_results(file, read_limits(arguments));
  const std::string text =
      by ? Overview(results, *by).render(output.format()) : render(results, output.format());
  output.file() ? save(*output.file(), text) : print(text);
  // The tables say these things themselves, and the formats for programs have no place to.
  if (!is_for_people(output.format())) {
    const Overview overview(results);
    for (const std::string& note : overview.notes()) tell(printable(note));
    for (const std::string& problem : overview.problems()) tell("warning: " + printable(problem));
  }
  return Exit::ok;
}

}  // namespace

Command report_command() {
  return {"report", "Turn results into an HTML page, a table, or another tool's format",
          joined({{{"RESULTS", "", "The JSON file", /*required=*/true},
                   {"--by", "family|map",
                    "One short table, with a row for each algorithm on each of these"},
                   limits_flag()},
                  Output::flags(extras())}),
          "Examples:\n  navbench report results.json --out report.html\n"
          "  navbench report results.json --by family --format latex",
          report};
}

}  // namespace navbench::cli
