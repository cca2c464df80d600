// `navbench run` and `navbench compare`, which differ in --algo's default and in --trace.

#include <algorithm>
#include <array>
#include <utility>

#include "activity.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "navbench/experiment/baseline.hpp"
#include "navbench/experiment/queries/level_queries.hpp"
#include "navbench/render/posthoc.hpp"
#include "navbench/report/fitting.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/results/statistics.hpp"
#include "navbench/support/output_file.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "recording.hpp"
#include "tables.hpp"

namespace navbench::cli {
namespace {

using detail::Comparison;
using detail::RunOptions;

std::vector<Flag> search_flags(const Flag& algo) {
  return joined({{map_flag(), algo},
                 query_flags(),
                 rule_flags(),
                 level_flags(),
                 {world_units_flag()},
                 flags_of(detail::run_option_table()),
                 {limits_flag()},
                 comparison_flags(),
                 Output::flags({detail::Format::obj})});
}

std::string footer(std::string_view example) {
  const detail::Registry registry;
  std::string text = "Algorithms (see navbench list for their options):\n";
  for (const detail::Algorithm& algorithm : registry.algorithms()) {
    std::string name = algorithm.name;
    for (const std::string& line : detail::wrapped(algorithm.summary, 80))
      text += fmt::format("  {:<18}{}\n", std::exchange(name, ""), line);
  }
  return fmt::format("{}\nExample:\n  {}", text, example);
}

RunOptions read_run_options(const Arguments& arguments) {
  RunOptions options = read_options(detail::run_option_table(), arguments);
  options.check();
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
  display.watch(options);
  return detail::run_experiment(workload, rules, lineup, options);
}

void check_traceable(const detail::Workload& workload, std::size_t algorithms) {
  if (workload.map->dimensions() != 2) {
    throw InputError(
        "--trace needs a grid or a polygon mesh, as Posthoc draws in 2D; navbench render shows "
        "voxels, graphs and all the floors of a level");
  }
  if (workload.scenario.queries.size() != 1) {
    throw InputError("--trace records one query: give --from and --to, or --sample 1");
  }
  if (algorithms != 1) throw InputError("--trace records one algorithm");
}

void drop_paths(Results& results) {
  for (Run& run : results.runs) {
    for (QueryRecord& record : run.queries) record.result.path = {};
  }
}

/// The queries are chosen in the first of `maps`, which is the finest, and asked in all.
std::vector<Comparison> set_up(const Arguments& arguments, const std::vector<detail::Map>& maps,
                               const std::filesystem::path& file, const Rules& typed_rules,
                               const detail::Registry& registry,
                               const std::vector<std::string>& names, bool is_brief) {
  std::vector<detail::Problem> others;
  for (const detail::Map& map : std::span(maps).subspan(1)) {
    others.push_back({map, rules_in_cells(arguments, typed_rules, map)});
  }
  const Rules rules = rules_in_cells(arguments, typed_rules, maps[0]);
  JobRecord job{.map_file = is_regular_file(file) ? *arguments.text("--map") : "",
                .level = read_level_options(arguments)};
  if (!others.empty()) job.level.cell_size = maps[0]->level()->frame.cell_size;
  const auto tell_of_queries = [&](const std::string& note) {
    const bool is_in_heading =
        (note.starts_with("the queries are from") && note.ends_with("beside the map")) ||
        (note.starts_with("taking ") && arguments.has("--sample"));
    if (!is_brief || !is_in_heading) tell(note);
  };
  auto workload = busy_with("choosing the queries", [&] {
    return detail::choose_queries(maps[0], file, rules, read_queries(arguments, maps[0], file),
                                  tell_of_queries, others);
  });
  std::vector<Comparison> trials;
  telling_left_out(is_brief, [&](const detail::Notify& left_out) {
    trials.push_back(
        detail::set_up_comparison(std::move(workload), rules, job, registry, names, left_out));
  });
  for (const detail::Problem& other : others) {
    const auto typed = read_queries(arguments, other.map, file);
    trials.push_back(at_cell_size(trials.front(), other, typed, registry, names));
  }
  return trials;
}

/// One algorithm has nothing to be ranked against, so `run` shows all its figures.
Exit search(const Arguments& arguments, bool is_run) {
  const detail::Registry registry;
  const auto names = read_algorithms(arguments, registry);
  const Rules typed_rules = read_rules(arguments);
  RunOptions options = read_run_options(arguments);
  const Output output(arguments, {detail::Format::obj});
  const detail::TableOptions tables = read_table_options(arguments, output.formats());
  const auto trace_file = arguments.text("--trace");
  if (trace_file) detail::check_writable(*trace_file);

  const auto file = find_input(*arguments.text("--map"));
  if (trace_file) output.spare(*trace_file);
  const std::vector<detail::Map> maps = read_maps(arguments, file, typed_rules.terrain);
  const bool is_brief = is_short_form(arguments, output, tables);
  auto trials = set_up(arguments, maps, file, typed_rules, registry, names, is_brief);
  for (Comparison& trial : trials) add_baseline(trial, registry, tables.baseline);
  const auto& [workload, rules, lineup, job] = trials.front();
  std::vector<std::string> algos(lineup.size());
  std::ranges::transform(lineup, algos.begin(), &detail::Choice::typed);
  tables.check_names(algos);
  if (trace_file) check_traceable(workload, lineup.size() * trials.size());
  const bool is_obj = output.format() == detail::Format::obj;
  if (is_obj && !workload.map->level()) workload.map->cells("an OBJ file of paths");
  options.keep_paths = options.keep_paths || is_obj;
  // A run has only its map's name. Where that would not find the map again, a job says what would.
  const bool has_jobs = job.map_file != workload.map_name || job.level != LevelOptions();
  Results results;
  for (const Comparison& trial : trials) {
    Results part = run_with_progress(trial.workload, trial.rules, trial.lineup, options);
    const Level* level = trial.workload.map->level();
    if (level != nullptr && (is_obj || arguments.has("--world-units"))) {
      for (Run& run : part.runs) detail::put_paths_in_level(run, *level);
    }
    detail::add_job(results, std::move(part), has_jobs ? std::optional(trial.job) : std::nullopt);
  }
  if (std::ssize(results.runs.front().pass_ns) < options.passes()) {
    tell(fmt::format(
        "passes are slow here, so there were fewer than {0}; --repeat {0} runs them all",
        options.passes()));
  }

  detail::ComparisonLayout layout = read_layout(arguments, names);
  layout.details |= is_run && results.runs.size() == 1;
  layout.of_representations = maps[0]->level() && (names.empty() || trials.size() > 1);
  output.write([&](detail::Format format) {
    // A table beside an OBJ file need not repeat its paths.
    if (is_obj && format != detail::Format::obj && !arguments.has("--paths")) drop_paths(results);
    return detail::render_comparison(results, format, tables, layout);
  });
  if (!output.shows_table()) {
    for (const std::string& line : detail::describe_troubles(results.runs)) tell(printable(line));
  }
  if (trace_file) {
    // A search of its own, so that recording adds nothing to the times.
    Query query = workload.scenario.queries.front().query;
    const Recording recording = record_search(workload, rules, lineup.front(), query, options);
    // A trace has one destination.
    const QueryRecord& record = results.runs.front().queries.front();
    if (record.reached && !record.result.partial) query.goal = *record.reached;
    const Activity writing("writing " + *trace_file);
    save(*trace_file,
         detail::to_posthoc(query, recording.result, recording.trace, rules.endpoints));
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
      footer("navbench run maze.map --algo astar"),
      [](const Arguments& arguments) { return search(arguments, /*is_run=*/true); }};
}

Command compare_command() {
  return {"compare", "Time algorithms on the same queries, and say which is fastest",
          search_flags({"--algo", "A,B,...",
                        "The algorithms, or all (default: those that suit the map)",
                        /*required=*/false, /*repeatable=*/true}),
          footer("navbench compare maze.map --algo astar,astar:open=heap,boost-astar"),
          [](const Arguments& arguments) { return search(arguments, /*is_run=*/false); }};
}

}  // namespace navbench::cli
