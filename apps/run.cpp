// `navbench run` and `navbench compare`, which differ in --algo's default and in --trace.

#include <algorithm>
#include <array>

#include "console.hpp"
#include "inputs.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/io/output_file.hpp"
#include "navbench/report/posthoc.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/results/statistics.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "recording.hpp"

namespace navbench::cli {
namespace {

using detail::RunOptions;

std::vector<Flag> search_flags(const Flag& algo) {
  return joined({{map_flag(), algo},
                 query_flags(),
                 {{"--sample", "N|all",
                   "Take N evenly spaced queries (with no query flags: 200, or 20 in voxels)"}},
                 rule_flags(),
                 {{"--repeat", "N", "Timed passes; each query keeps its fastest (default: 3)"},
                  {"--no-warmup", "", "Skip the short warm-up"},
                  {"--threads", "N", "Share the queries among N threads (default: 1)"},
                  {"--paths", "", "Include the paths"},
                  limits_flag()},
                 Output::flags()});
}

std::string footer(std::string_view example) {
  const detail::Registry registry;
  std::string text = "Algorithms (see navbench list for their options):\n";
  for (const detail::Algorithm& algorithm : registry.algorithms()) {
    text += fmt::format("  {:<16}{}\n", algorithm.name, algorithm.summary);
  }
  return fmt::format("{}\nExample:\n  {}", text, example);
}

RunOptions read_run_options(const Arguments& arguments) {
  RunOptions options{.warm_up = !arguments.has("--no-warmup"),
                     .keep_paths = arguments.has("--paths")};
  options.repeat = arguments.number<int>("--repeat", 1).value_or(options.repeat);
  options.threads =
      arguments.number<int>("--threads", 1, RunOptions::max_threads).value_or(options.threads);
  const auto is_given = [&](const char* flag) { return arguments.has(flag); };
  if (std::ranges::none_of(std::array{"--repeat", "--scen", "--from", "--random", "--sample"},
                           is_given)) {
    options.enough_ns = 10'000'000'000;
  }
  return options;
}

Results run_with_progress(const detail::Workload& workload, const Rules& rules,
                          const std::vector<detail::Choice>& lineup, RunOptions options) {
  ProgressDisplay display;
  options.progress = [&display](const detail::Progress& progress) { display.update(progress); };
  return detail::run_experiment(workload, rules, lineup, options);
}

void check_traceable(const detail::Workload& workload, std::size_t algorithms) {
  if (workload.world.dimensions() != 2) {
    throw InputError("--trace needs a grid, as Posthoc draws in 2D; navbench render shows voxels");
  }
  if (workload.scenario.queries.size() != 1) {
    throw InputError("--trace records one query: give --from and --to, or --sample 1");
  }
  if (algorithms != 1) throw InputError("--trace records one algorithm");
}

/// A run has only its map's name. Where that would not find the map again, a job says what would.
void record_map_file(Results& results, const std::string& map_file) {
  if (map_file == results.runs.front().map) return;
  results.jobs = {{.map_file = map_file, .context = results.context}};
  for (Run& run : results.runs) run.job = 0;
}

Exit search(const Arguments& arguments) {
  const detail::Registry registry;
  const auto names = read_algorithms(arguments, registry);
  const Rules typed_rules = read_rules(arguments);
  const RunOptions options = read_run_options(arguments);
  const Output output(arguments);
  const auto trace_file = arguments.text("--trace");
  if (trace_file) detail::check_writable(*trace_file);

  const auto file = find_input(*arguments.text("--map"));
  if (trace_file) output.spare(*trace_file);
  for (const std::string& input : {file.string(), arguments.text("--scen").value_or("")}) {
    output.spare(input);
    if (trace_file) refuse_to_overwrite(input, *trace_file);
  }
  const World world = load_map(file, typed_rules.terrain, read_limits(arguments));
  const Rules rules = resolved(typed_rules, world.dimensions());
  const auto workload =
      detail::choose_queries(world, file, rules, read_queries(arguments, world.dimensions()), tell);
  const auto lineup = detail::choose_algorithms(registry, names, {workload.world, rules}, tell);
  if (trace_file) check_traceable(workload, lineup.size());
  Results results = run_with_progress(workload, rules, lineup, options);
  const bool is_in_file = is_regular_file(file) && workload.world.extent() == world.extent();
  record_map_file(results, is_in_file ? *arguments.text("--map") : "");
  if (std::ssize(results.runs.front().pass_ns) < options.repeat) {
    tell(fmt::format(
        "passes are slow here, so there were fewer than {0}; --repeat {0} runs them all",
        options.repeat));
  }

  output.write([&results](detail::Format format) { return detail::render(results, format); });
  if (!output.shows_table()) {
    for (const std::string& fault : detail::describe_faults(results.runs)) tell(printable(fault));
  }
  if (trace_file) {
    // A search of its own, so that recording adds nothing to the times.
    const Query query = workload.scenario.queries.front().query;
    const auto [result, trace] = record_search(workload.world, rules, lineup.front(), query);
    save(*trace_file, detail::to_posthoc(query, result, trace));
  }
  return detail::count_wrong(results) == 0 ? Exit::ok : Exit::check_failed;
}

}  // namespace

Command run_command() {
  return {
      "run", "Run one algorithm on a map, and check its answers",
      joined({search_flags({"--algo", "NAME", "The algorithm, with options as in astar:weight=1.5",
                            /*required=*/true, /*repeatable=*/true}),
              {{"--trace", "FILE", "Save one query's steps for Posthoc, as NAME.trace.json"}}}),
      footer("navbench run --map maze.map --algo astar"), search};
}

Command compare_command() {
  return {"compare", "Time algorithms on the same queries, beside their Boost twins",
          search_flags({"--algo", "A,B,...",
                        "The algorithms, or all (default: those that suit the map)",
                        /*required=*/false, /*repeatable=*/true}),
          footer("navbench compare --map maze.map --algo astar,astar:open=heap,boost-astar"),
          search};
}

}  // namespace navbench::cli
