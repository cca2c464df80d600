// `navbench gate`: fails a CI job whose results are worse than a baseline's.
#include "navbench/suite/gate.hpp"

#include "activity.hpp"
#include "console.hpp"
#include "limits.hpp"
#include "navbench/suite/gate_report.hpp"
#include "navbench/suite/results_file.hpp"
#include "navbench/support/output_file.hpp"
#include "output.hpp"

namespace navbench::cli {
namespace {

using namespace detail;

/// Takes "5" or "5%", and gives 0.05.
std::optional<double> read_percentage(const Arguments& arguments, const std::string& flag) {
  const auto typed = arguments.text(flag);
  if (!typed) return std::nullopt;
  const auto number =
      parse_number<double>(trimmed(typed->substr(0, typed->size() - typed->ends_with('%'))));
  if (number >= 0.0) return *number / 100;
  throw InputError(fmt::format("{} takes a percentage from 0 up, not {}", flag, quote(*typed)));
}

Exit run_gate(const Arguments& arguments) {
  const GateOptions options{
      read_percentage(arguments, "--tolerance").value_or(GateOptions().tolerance),
      read_percentage(arguments, "--time-tolerance")};
  const Output output(arguments, {Format::junit});
  const auto junit = arguments.text("--junit");
  if (junit) check_writable(*junit);
  const auto load = [&](const std::string& name) {
    const std::string file = *arguments.text(name);
    output.spare(file);
    if (junit) refuse_to_overwrite(file, *junit);
    const Activity reading("reading " + file);
    return load_results(file, read_limits(arguments));
  };
  const Results baseline = load("BASELINE");
  const Results results = load("RESULTS");

  if (junit) output.spare(*junit);
  const GateOutcome outcome = gate(baseline, results, options);
  if (junit) save(*junit, render(outcome, Format::junit));
  output.write([&outcome](Format format) { return render(outcome, format); });
  // Markdown on stdout is on its way to a summary page, and the log should name the cases too.
  if (!output.file() && output.format() != Format::table) {
    for (const std::string& line : outcome.cautions) tell(printable(line));
    for (const std::string& line : describe_regressions(outcome)) tell(printable(line));
  }
  return outcome.passed() ? Exit::ok : Exit::check_failed;
}

}  // namespace

Command gate_command() {
  return {"gate", "Fail if results have other answers or more work than a baseline",
          joined({{{"BASELINE", "", "The results to hold to", /*required=*/true},
                   {"RESULTS", "", "The new results", /*required=*/true},
                   {"--tolerance", "PERCENT",
                    "How much a case's nodes and smoothed lengths may grow (default: 1)"},
                   {"--time-tolerance", "PERCENT",
                    "Also fail if a case's time vs Boost grew significantly more than this"},
                   {"--junit", "FILE", "Also save the verdicts as JUnit XML"},
                   limits_flag()},
                  Output::flags({Format::junit})}),
          "Example:\n  navbench gate baseline.json results.json --out summary.md --junit gate.xml",
          run_gate};
}

}  // namespace navbench::cli
