// `navbench report`: saved results and simulations as a page, a table for a paper, or another
// tool's input.
#include "activity.hpp"
#include "console.hpp"
#include "hints.hpp"
#include "limits.hpp"
#include "navbench/report/overview.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/sim/game_tables.hpp"
#include "navbench/sim/saved_games.hpp"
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

std::string render_games(const sim::ReportInputs& inputs, Format format,
                         const Arguments& arguments) {
  if (format == Format::csv && !inputs.results()) return sim::figures_as_csv(inputs.runs());
  if (!is_for_people(format)) {
    throw InputError(
        "simulations go with the formats html, table, markdown and latex, and without benchmark "
        "results also with csv");
  }
  const sim::TableWishes wishes{arguments.has("--details"), "--details gives the other figures."};
  std::string text;
  for (const sim::GameRuns& game : inputs.games())
    text += (text.empty() ? "" : "\n") + sim::game_tables(game, format, wishes);
  return text;
}

Exit run_report(const Arguments& arguments) {
  const Output output(arguments, extras());
  TableOptions tables = read_table_options(arguments, {output.format()});
  tables.shown = read_rows(arguments);
  if (!tables.shown.empty() && !is_for_people(output.format()) && output.format() != Format::csv)
    throw InputError("--algo goes with the formats table, markdown, latex and csv");
  const std::vector<std::string> files = arguments.all("RESULTS");
  for (const std::string& file : files) output.spare(file);
  if (output.format() == Format::html) {
    if (arguments.has("--details"))
      throw InputError("--details goes with the formats table, markdown and latex");
    std::vector<std::string> words{output.file().value_or("/dev/stdout"),
                                   arguments.text("--limits").value_or(""), tables.baseline,
                                   std::to_string(files.size())};
    words.insert(words.end(), files.begin(), files.end());
    for (const auto& [algo, label] : tables.labels) words.insert(words.end(), {algo, label});
    run_python("navbench._report", "the HTML report", words);
  }
  sim::ReportInputs inputs;
  for (const std::string& file : files) {
    const Activity reading("reading " + file);
    inputs.add(file, read_limits(arguments));
  }
  const bool has_games = !inputs.runs().empty();
  if (arguments.has("--details") && !has_games)
    throw InputError("--details is for simulations: for benchmark results, use --columns");
  inputs.choose(tables);
  std::string text = has_games ? render_games(inputs, output.format(), arguments) : "";
  if (inputs.results()) {
    const Activity writing("writing the report");
    text = render(*inputs.results(), output.format(), tables) + (text.empty() ? "" : "\n") + text;
  }
  if (output.file()) {
    save(*output.file(), text);
  } else {
    print(output.format() == Format::table ? followable_report(text) : text);
  }
  // The tables say these things themselves, and the formats for programs have no place to.
  if (inputs.results() && !is_for_people(output.format())) {
    const Overview overview(*inputs.results(), Overview::By::family,
                            {.baseline = tables.baseline, .shown = tables.shown});
    for (const std::string& note : overview.notes()) tell(printable(note));
    for (const std::string& problem : overview.problems()) tell("warning: " + printable(problem));
  }
  return Exit::ok;
}

}  // namespace

Command report_command() {
  return {
      "report", "Turn results or simulations into an HTML page, a table, or an export",
      joined(
          {{{"RESULTS", "", "JSON files: a benchmark's results, any number that sim saved, or both",
             /*required=*/true, /*repeatable=*/true},
            {"--algo", "A,B,...", "Show only these algorithms, and the baseline",
             /*required=*/false, /*repeatable=*/true},
            {"--details", "", "Show every figure of a simulation, and not only the main ones"},
            limits_flag()},
           table_flags(),
           Output::flags(extras())}),
      "Examples:\n  navbench report results.json --out report.html\n"
      "  navbench report results.json stealth.json --out report.html\n"
      "  navbench report results.json --baseline astar --columns family,algo,speed_up --out t.tex\n"
      "  navbench report results.json --baseline astar --paired time,expanded",
      run_report};
}

}  // namespace navbench::cli
