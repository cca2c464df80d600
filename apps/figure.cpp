// `navbench figure`: saved results as a chart for a paper.

#include "limits.hpp"
#include "navbench/report/table_options.hpp"
#include "navbench/support/output_file.hpp"
#include "output.hpp"
#include "python.hpp"

namespace navbench::cli {
namespace {

Exit figure(const Arguments& arguments) {
  const std::string results = *arguments.text("RESULTS");
  const std::string out = *arguments.text("--out");
  refuse_to_overwrite(results, out);
  detail::check_writable(out);
  std::vector<std::string> words{results, out, *arguments.text("--kind"),
                                 arguments.text("--width").value_or("column")};
  for (const char* flag : {"--baseline", "--limits"})
    words.push_back(arguments.text(flag).value_or(""));
  detail::TableOptions options;
  for (const std::string& pair : arguments.all("--label")) options.add_label(pair);
  options.check();
  for (const auto& [algo, label] : options.labels) words.insert(words.end(), {algo, label});
  run_python("navbench.plot._command", "a figure", words);
}

}  // namespace

Command figure_command() {
  return {
      "figure",
      "Draw results for a paper: speed-up, time against memory, or expansions",
      {{"RESULTS", "", "The JSON file", /*required=*/true},
       {"--kind", "speed-up|memory|expansions",
        "Speed-up by path length, time against memory, or expansions over must_expand",
        /*required=*/true},
       {"--out", "FILE", "The figure to write: .pdf, .svg or .png", /*required=*/true},
       {"--baseline", "ALGO", "Compute speed-ups against this (default: the Boost baseline)"},
       {"--label", "ALGO=LABEL", "What to call an algorithm, as in astar:weight=1.5=WA*",
        /*required=*/false, /*repeatable=*/true},
       {"--width", "column|page", "3.3 or 7 inches, or a number of them (default: column)"},
       limits_flag()},
      "Example:\n  navbench figure results.json --kind speed-up --baseline astar --out speed.pdf",
      figure};
}

}  // namespace navbench::cli
