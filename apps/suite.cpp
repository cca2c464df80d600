// `navbench suite`: many maps, algorithms and rules from one file, saved as they finish.
#include "navbench/suite/suite.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "console.hpp"
#include "hints.hpp"
#include "limits.hpp"
#include "navbench/experiment/bundled.hpp"
#include "navbench/experiment/indexes/folder_shelf.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/report/names.hpp"
#include "navbench/report/overview.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/results/json_text.hpp"
#include "navbench/results/json_writer.hpp"
#include "navbench/results/shards.hpp"
#include "navbench/results/statistics.hpp"
#include "navbench/suite/batch.hpp"
#include "navbench/suite/job_process.hpp"
#include "navbench/support/output_file.hpp"
#include "output.hpp"
#include "preparing.hpp"
#include "progress.hpp"
#include "tables.hpp"

namespace navbench::cli {
namespace {

using namespace detail;

Shard read_shard(const Arguments& arguments) {
  const std::string typed = arguments.text("--shard").value_or("1/1");
  if (const auto shard = parse_shard(typed)) return *shard;
  throw InputError("--shard takes I/N, with I from 1 to N, not " + quote(typed));
}

constexpr const char* fallback_warning = "has no scenario, so its queries are random";

Json omissions_json(const std::vector<Omission>& omissions) {
  Json list = Json::array();
  for (const auto& [algo, message] : omissions)
    list.push_back({{"algo", algo}, {"message", message}});
  return list;
}

/// Those that would run, and those of the suite's choice that would not.
std::string describe_algorithms(const JobPreview& preview) {
  if (!preview.record.failures.empty()) return "none: the job would fail";
  Lines skipped;
  for (const Omission& omission : preview.record.skipped) {
    if (!omission.algo.empty()) skipped.push_back(omission.algo);
  }
  return fmt::format("{}{}{}", fmt::join(preview.algos, ", "), skipped.empty() ? "" : "; skips ",
                     fmt::join(skipped, ", "));
}

std::string list_jobs(const Suite& suite, const Registry& registry, Shard shard, Format format) {
  Table table{{{"job", true}, {"map"}, {"queries"}, {"passes", true}, {"rules"}, {"algos"}}};
  Json json = Json::array();
  for (std::size_t id = 0; id < suite.jobs.size(); ++id) {
    if (!shard.holds(id)) continue;
    const std::string& map = suite.jobs[id].name;
    const Plan& plan = suite.plans[suite.jobs[id].plan];
    const JobPreview preview = preview_job(plan, suite.jobs[id], registry);
    const std::string queries =
        preview.queries.empty() ? no_figure : preview.queries + (plan.options.cold ? ", cold" : "");
    const std::string rules =
        describe_rules(plan.rules, preview.metric == Metric::grid_moves
                                       ? "all moves"
                                       : to_string(preview.metric)) +
        (plan.level == LevelOptions() ? "" : ", level " + level_options_to_json(plan.level));
    if (preview.is_fallback) tell(fmt::format("warning: {} {}", printable(map), fallback_warning));
    for (const Omission& failure : preview.record.failures) {
      tell(fmt::format("warning: job {} would fail: {}", id, printable(failure.message)));
    }
    table.rows.push_back({fmt::to_string(id), map, queries, fmt::to_string(plan.options.passes()),
                          rules, describe_algorithms(preview)});
    json.push_back({{"job", id},
                    {"map", map},
                    {"queries", queries},
                    {"random_fallback", preview.is_fallback},
                    {"passes", plan.options.passes()},
                    {"rules", rules},
                    {"algos", preview.algos},
                    {"skipped", omissions_json(preview.record.skipped)},
                    {"failures", omissions_json(preview.record.failures)}});
  }
  if (format == Format::json) return dumped(json, 1) + "\n";
  if (format == Format::csv) return to_csv(table);
  const Lines total{fmt::format("{} to run, of {} in the suite.", counted(table.rows.size(), "job"),
                                suite.jobs.size())};
  return lay_out({table, total}, format);
}

/// Those that some job may run, which is known before any map is loaded.
std::vector<std::string> possible_algorithms(const Suite& suite, const Registry& registry) {
  std::set<std::string> algos;
  for (const Plan& plan : suite.plans) {
    algos.insert(plan.algos.begin(), plan.algos.end());
    if (plan.algos.empty()) algos.emplace(all_algorithms);
  }
  if (algos.erase(std::string(all_algorithms)) > 0) {
    for (const std::string& name : registry.names()) algos.insert(name);
  }
  return {algos.begin(), algos.end()};
}

void run_pending(const Suite& suite, Batch& batch, const Registry& registry,
                 const RunOptions& given) {
  std::size_t done = batch.jobs().size() - batch.pending().size();
  for (const std::size_t id : batch.pending()) {
    const Job& job = suite.jobs[id];
    Results results;
    {
      ProgressDisplay display;
      const JobControl control{.threads = given.threads,
                               .warn =
                                   [&display](const std::string& warning) {
                                     display.erase();
                                     warn(warning);
                                   },
                               .progress = [&display](const Progress& at) { display.update(at); },
                               .index_dir = given.index_dir};
      results = run_job_apart(suite.plans[job.plan], job, registry, control);
    }
    const bool failed = !results.jobs.front().failures.empty() || count_wrong(results) > 0;
    if (std::ranges::any_of(results.runs, &Run::random_fallback))
      tell(fmt::format("warning: {} {}", printable(job.name), fallback_warning));
    const bool disturbed = std::ranges::any_of(results.runs, &Run::disturbed);
    batch.save(id, std::move(results));
    tell(fmt::format("[{}/{}] {}{}", ++done, batch.jobs().size(), printable(job.name),
                     failed      ? ": FAILED"
                     : disturbed ? ": disturbed by other work"
                                 : ""));
  }
}

Overview write_results(Batch& batch, const Output& output, const TableOptions& tables,
                       bool is_saved) {
  if (is_saved && output.format() == Format::json) {
    Overview overview({.suite = batch.record()}, Overview::By::family, tables);
    {
      const Uninterrupted writing;
      batch.write_json([&overview](const Results& job) { overview.add(job); });
      batch.discard();
    }
    tell("saved " + printable(*output.file()));
    print(followable_report(overview.render(Format::table)));
    return overview;
  }
  const Results results = batch.whole();
  Overview overview(results, Overview::By::family, tables);
  output.write([&](Format format) {
    return format == Format::table ? overview.render(format) : render(results, format, tables);
  });
  batch.discard();
  return overview;
}

Exit run_suite(const Arguments& arguments) {
  const Shard shard = read_shard(arguments);
  const RunOptions given = read_options(run_option_table(), arguments);
  const Output output(arguments);
  const TableOptions tables = read_table_options(arguments, output.formats());
  const std::string file = *arguments.text("SUITE");
  output.spare(file);
  const Registry registry;
  const Suite suite = load_suite(file, bundled_folder(program_folder()), registry, tell,
                                 arguments.text("--limits").value_or(""));
  for (const Plan& plan : suite.plans) {
    RunOptions options = plan.options;
    options.threads = given.threads;
    options.check();
  }
  tables.check_names(possible_algorithms(suite, registry));
  if (output.file()) spare_inputs(suite, file, *output.file());
  if (arguments.has("--dry-run")) {
    const Format format = output.file() ? Format::table : output.format();
    const std::string jobs = list_jobs(suite, registry, shard, format);
    print(format == Format::table ? followable_report(jobs) : jobs);
    return Exit::ok;
  }

  if (!given.index_dir.empty()) make_index_folder(given.index_dir);
  const bool is_saved = output.file() && !is_stream(*output.file());
  Batch batch(suite, {is_saved ? *output.file() : "", shard, arguments.has("--resume")}, tell);
  try {
    run_pending(suite, batch, registry, given);
    const Lines problems = write_results(batch, output, tables, is_saved).problems();
    if (!output.shows_table()) {
      for (const std::string& problem : problems) tell(printable(problem));
    }
    return problems.empty() ? Exit::ok : Exit::check_failed;
  } catch (const InputError& error) {
    if (!is_saved) throw;
    throw InputError(
        fmt::format("{}. The finished jobs are kept: add --resume to go on", error.what()));
  }
}

}  // namespace

Command suite_command() {
  return {"suite", "Run the maps, algorithms and rules that a TOML file lists",
          joined({{{"SUITE", "", "The TOML file", /*required=*/true},
                   {"--dry-run", "", "List the jobs, and run nothing"},
                   {"--resume", "", "Go on with an interrupted run, and try its failed jobs again"},
                   {"--shard", "I/N",
                    "Run every Nth job, from the Ith; navbench merge joins the parts"},
                   threads_flag("Use N threads for each job's queries and preprocessing"),
                   index_dir_flag(),
                   limits_flag()},
                  table_flags(),
                  Output::flags()}),
          "A suite:\n"
          "  maps = [\"dao/*.map\", \"maze.map\"]   # relative to the suite file\n"
          "  algos = [\"boost-astar\", {name = \"astar\", weight = [1, 1.5]}]\n"
          "  moves = [4, 8]\n"
          "  sample = 200\n\n"
          "Example:\n  navbench suite nightly.toml --out results.json",
          run_suite};
}

}  // namespace navbench::cli
