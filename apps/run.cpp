// `navbench run` and `navbench compare`, which differ in --algo's default and in --trace.

#include <algorithm>
#include <array>

#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/experiment/queries/level_queries.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/render/posthoc.hpp"
#include "navbench/report/level_report.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/results/statistics.hpp"
#include "navbench/support/output_file.hpp"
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
                 level_flags(),
                 {world_units_flag()},
                 {{"--repeat", "N", "Timed passes; each query keeps its fastest (default: 3)"},
                  {"--no-warmup", "", "Skip the short warm-up"},
                  {"--threads", "N", "Share the queries among N threads (default: 1)"},
                  {"--paths", "", "Include the paths"},
                  limits_flag()},
                 Output::flags({detail::Format::obj})});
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
  if (workload.world().dimensions() != 2) {
    throw InputError("--trace needs a grid, as Posthoc draws in 2D; navbench render shows voxels");
  }
  if (workload.scenario.queries.size() != 1) {
    throw InputError("--trace records one query: give --from and --to, or --sample 1");
  }
  if (algorithms != 1) throw InputError("--trace records one algorithm");
}

/// A run has only its map's name. Where that would not find the map again, a job says what would.
void add_trial(Results& results, Results trial, JobRecord job) {
  const bool has_job = job.map_file != trial.runs.front().map || job.level != LevelOptions();
  job.id = results.jobs.size();
  job.context = results.context = trial.context;
  for (Run& run : trial.runs) {
    if (has_job) run.job = job.id;
    results.runs.push_back(std::move(run));
  }
  if (has_job) results.jobs.push_back(std::move(job));
}

void drop_paths(Results& results) {
  for (Run& run : results.runs) {
    for (QueryRecord& record : run.queries) record.result.path = {};
  }
}

/// What is run on one map, or on a level at one cell size.
struct Trial {
  detail::Workload workload;
  Rules rules;
  std::vector<detail::Choice> lineup;
};

/// The queries are chosen in the first of `worlds`, which is the finest, and asked in all.
std::vector<Trial> set_up_trials(const Arguments& arguments, const std::vector<World>& worlds,
                                 const std::filesystem::path& file, const Rules& typed_rules,
                                 const detail::Registry& registry,
                                 const std::vector<std::string>& names) {
  std::vector<detail::Problem> others;
  for (const World& world : std::span(worlds).subspan(1)) {
    others.push_back({world, rules_in_cells(arguments, typed_rules, world)});
  }
  const Rules rules = rules_in_cells(arguments, typed_rules, worlds[0]);
  const auto first = detail::choose_queries(worlds[0], file, rules,
                                            read_queries(arguments, worlds[0], file), tell, others);
  std::vector<Trial> trials{
      {first, rules, detail::choose_algorithms(registry, names, {first.map, rules}, tell)}};
  for (const detail::Problem& other : others) {
    // A point that was typed is nearer to what was meant than the centre of its first cell.
    const auto typed = read_queries(arguments, other.world(), file).queries;
    detail::Workload workload = detail::moved_to(first, other.world());
    if (!typed.empty()) workload.scenario.queries[0].query = typed[0];
    trials.push_back(
        {std::move(workload), other.rules,
         detail::choose_algorithms(registry, names, other, [](const std::string&) {})});
  }
  return trials;
}

Exit search(const Arguments& arguments) {
  const detail::Registry registry;
  const auto names = read_algorithms(arguments, registry);
  const Rules typed_rules = read_rules(arguments);
  RunOptions options = read_run_options(arguments);
  const Output output(arguments, {detail::Format::obj});
  const auto trace_file = arguments.text("--trace");
  if (trace_file) detail::check_writable(*trace_file);

  const auto file = find_input(*arguments.text("--map"));
  if (trace_file) output.spare(*trace_file);
  const std::vector<World> worlds = load_maps(arguments, file, typed_rules.terrain);
  const auto trials = set_up_trials(arguments, worlds, file, typed_rules, registry, names);
  const auto& [workload, rules, lineup] = trials.front();
  if (trace_file) check_traceable(workload, lineup.size() * trials.size());
  const bool is_obj = output.format() == detail::Format::obj;
  options.keep_paths = options.keep_paths || is_obj;
  const bool is_in_file = is_regular_file(file) && workload.world().extent() == worlds[0].extent();
  JobRecord job{.map_file = is_in_file ? *arguments.text("--map") : "",
                .level = read_level_options(arguments)};
  Results results;
  for (const Trial& trial : trials) {
    Results part = run_with_progress(trial.workload, trial.rules, trial.lineup, options);
    const Level* level = trial.workload.world().level();
    if (level != nullptr && (is_obj || arguments.has("--world-units"))) {
      for (Run& run : part.runs) detail::put_paths_in_level(run, *level);
    }
    if (level != nullptr && trials.size() > 1) job.level.cell_size = level->frame.cell_size;
    add_trial(results, std::move(part), job);
  }
  if (std::ssize(results.runs.front().pass_ns) < options.repeat) {
    tell(fmt::format(
        "passes are slow here, so there were fewer than {0}; --repeat {0} runs them all",
        options.repeat));
  }

  const bool of_representations = worlds[0].level() && (names.empty() || trials.size() > 1);
  output.write([&](detail::Format format) {
    // A table beside an OBJ file need not repeat its paths.
    if (is_obj && format != detail::Format::obj && !arguments.has("--paths")) drop_paths(results);
    return of_representations ? detail::render_representations(results, format)
                              : detail::render(results, format);
  });
  if (!output.shows_table()) {
    for (const std::string& fault : detail::describe_faults(results.runs)) tell(printable(fault));
  }
  if (trace_file) {
    // A search of its own, so that recording adds nothing to the times.
    const Query query = workload.scenario.queries.front().query;
    const Recording recording = record_search(workload.world(), rules, lineup.front(), query);
    save(*trace_file, detail::to_posthoc(query, recording.result, recording.trace));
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
