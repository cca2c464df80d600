// `navbench report`: saved results as a page, a table for a paper, or another tool's input.
#include "activity.hpp"
#include "console.hpp"
#include "hints.hpp"
#include "limits.hpp"
#include "navbench/report/overview.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/suite/results_file.hpp"
#include "python.hpp"
#include "tables.hpp"

namespace navbench::cli {
namespace {

using namespace detail;

Formats extras() {
  return {Format::html, Format::google_benchmark, Format::github_action_benchmark};
}

bool is_for_people(Format format) {
  return format == Format::table || format == Format::markdown || format == Format::latex;
}

std::vector<std::string> read_rows(const Arguments& arguments) {
  std::vector<std::string> algos;
  for (const std::string& list : arguments.all("--algo")) {
    for (const std::string_view name : split(list, ',')) algos.emplace_back(trimmed(name));
  }
  return algos;
}

Exit report(const Arguments& arguments) {
  const Output output(arguments, extras());
  TableOptions tables = read_table_options(arguments, {output.format()});
  tables.shown = read_rows(arguments);
  if (!tables.shown.empty() && !is_for_people(output.format()) && output.format() != Format::csv)
    throw InputError("--algo goes with the formats table, markdown, latex and csv");
  const std::string file = *arguments.text("RESULTS");
  output.spare(file);
  if (output.format() == Format::html) {
    std::vector<std::string> words{file, output.file().value_or("/dev/stdout"),
                                   arguments.text("--limits").value_or(""), tables.baseline};
    for (const auto& [algo, label] : tables.labels) words.insert(words.end(), {algo, label});
    run_python("navbench._report", "the HTML report", words);
  }
  const Results results =
      busy_with("reading " + file, [&] { return load_results(file, read_limits(arguments)); });
  tables.check_names(results);
  const std::string text =
      busy_with("writing the report", [&] { return render(results, output.format(), tables); });
  if (output.file()) {
    save(*output.file(), text);
  } else {
    print(output.format() == Format::table ? followable_report(text) : text);
  }
  // The tables say these things themselves, and the formats for programs have no place to.
  if (!is_for_people(output.format())) {
    const Overview overview(results, Overview::By::family,
                            {.baseline = tables.baseline, .shown = tables.shown});
    for (const std::string& note : overview.notes()) tell(printable(note));
    for (const std::string& problem : overview.problems()) tell("warning: " + printable(problem));
  }
  return Exit::ok;
}

}  // namespace

Command report_command() {
  return {
      "report", "Turn results into an HTML page, a table, or another tool's format",
      joined({{{"RESULTS", "", "The JSON file", /*required=*/true},
               {"--algo", "A,B,...", "Show only these algorithms, and the baseline",
                /*required=*/false, /*repeatable=*/true},
               limits_flag()},
              table_flags(),
              Output::flags(extras())}),
      "Examples:\n  navbench report results.json --out report.html\n"
      "  navbench report results.json --baseline astar --columns family,algo,speed_up --out t.tex\n"
      "  navbench report results.json --baseline astar --paired time,expanded",
      report};
}

}  // namespace navbench::cli
