#include "navbench/report/overview.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "navbench/report/columns.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/names.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/results/context.hpp"
#include "navbench/results/shards.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {
namespace {

bool shows(const TableOptions& options, std::string_view column) {
  return options.columns.empty() || options.has_column(column);
}

bool shows_speed_ups(const TableOptions& options) {
  return shows(options, "speed_up") || shows(options, "interval");
}

bool shows_times(const TableOptions& options) {
  if (!options.paired.empty()) return std::ranges::count(options.paired, "time") > 0;
  return options.columns.empty() ||
         std::ranges::any_of(options.columns, is_timed, &TableOptions::Column::name);
}

Lines footnotes(const std::vector<Family>& families, const TableOptions& options, Overview::By by) {
  const bool shows_fastest =
      options.columns.empty()
          ? by != Overview::By::map
          : options.has_column("vs_fastest") || options.has_column("vs_fastest_interval");
  std::set<std::string> lines;
  for (const Family& family : families) {
    if (shows_fastest && !family.fastest.empty() &&
        std::ranges::count(family.standings, family.fastest, &Standing::label) == 0) {
      lines.insert(fmt::format("{}: the fastest is {}, which is not shown.",
                               with_rules(family.name, family.rules), family.fastest));
    }
    for (const Standing& standing : family.standings) {
      if (shows(options, "vs_fastest") && standing.unranked.empty() && standing.relative_time &&
          standing.relative_time->is_level()) {
        lines.insert(fmt::format("{}: {} is level with {}, so neither wins.",
                                 with_rules(family.name, family.rules), standing.label,
                                 family.fastest));
      }
      if (options.baseline.empty() && shows_speed_ups(options) && !standing.twin_caveats.empty())
        lines.insert("* marks a ratio to a baseline that solves a different problem.");
      if (standing.maps > 1 && std::ranges::any_of(options.columns, [](const auto& column) {
            return column.name.starts_with("median") || column.name.starts_with("p99");
          }))
        lines.insert("A median or a p99 is given only for one map.");
      if (standing.unranked.empty()) continue;
      lines.insert(fmt::format("{} is unranked where it {}.", standing.label, standing.unranked));
    }
  }
  return {lines.begin(), lines.end()};
}

/// What a table says nowhere else once its columns are chosen or its ratios have a baseline.
Lines legend(const std::vector<Family>& families, const TableOptions& options, Overview::By by) {
  Lines lines;
  const bool names_maps = options.has_column("map") || options.has_column("family") ||
                          (options.columns.empty() && by != Overview::By::all);
  if (families.size() == 1 && !names_maps)
    lines.push_back(fmt::format("On {}.", with_rules(families[0].name, families[0].rules)));
  if (!shows_speed_ups(options) || (options.columns.empty() && options.baseline.empty()))
    return lines;
  const auto column = std::ranges::find(options.columns, "speed_up", &TableOptions::Column::name);
  const bool has_means = std::ranges::any_of(families, [](const auto& of) { return of.maps > 1; });
  lines.push_back(fmt::format(
      "{}: the total time of {} over the algorithm's{}.",
      column == options.columns.end() ? options.versus() : title_of(*column, options),
      options.baseline.empty() ? "its Boost baseline" : options.label_of(options.baseline),
      has_means ? ", as a geometric mean over the maps" : ""));
  return lines;
}

}  // namespace

std::string describe_failure(const JobRecord& job, const Omission& failure) {
  return failure.algo.empty()
             ? fmt::format("{} failed: {}", job.map_file, failure.message)
             : fmt::format("{} failed on {}: {}", failure.algo, job.map_file, failure.message);
}

Overview::Overview(const Results& results, By usual, TableOptions options)
    : options_(std::move(options)), by_(options_.grouping(usual)), standings_(options_.baseline) {
  if (results.suite) shards_ = results.suite->shards;
  // One map may as well have its name.
  if (by_ == By::all && side_by_side(results.runs).size() == 1) by_ = By::map;
  add(results);
}

void Overview::add(const Results& more) {
  for (const auto runs : side_by_side(more.runs)) {
    if (options_.labels.empty()) {
      add_runs(runs);
    } else {
      add_runs(options_.labelled({.runs = {runs.begin(), runs.end()}}).runs);
    }
  }
  for (const JobRecord& job : more.jobs) add_job(job);
}

void Overview::add_problems(const Lines& more) {
  problems_.insert(problems_.end(), more.begin(), more.end());
}

void Overview::add_runs(std::span<const Run> runs) {
  const Run& first = runs.front();
  const std::string group = (by_ == By::map      ? own_name(first)
                             : by_ == By::family ? family_of(first)
                                                 : "all maps") +
                            (first.cold ? ", cold" : "");
  standings_.add(runs, group);
  std::vector<Run> shown;
  if (!options_.shown.empty()) {
    std::ranges::copy_if(runs, std::back_inserter(shown),
                         [this](const Run& run) { return options_.shows_algo(run.algo); });
    if (shown.empty()) return;
    runs = shown;
  }
  if (!options_.paired.empty()) paired_.add(runs, with_rules(group, first.rules), options_);
  cautions_.add(runs);
  for (const Run& run : runs) {
    answers_ += run.queries.size();
    tried_.insert(run.algo);
    const std::string faults = describe_wrong_answers(run);
    if (!faults.empty()) problems_.push_back(CaseNames().next(run) + ": " + faults);
  }
}

std::string Overview::own_name(const Run& run) {
  const std::string name = cells_name(run);
  auto& numbers = namesakes_[name];
  const std::size_t number = numbers.try_emplace(run.map_hash, numbers.size() + 1).first->second;
  return number == 1 ? name : fmt::format("{} #{}", name, number);
}

void Overview::add_job(const JobRecord& job) {
  builds_.insert(describe_build(job.context));
  for (const Omission& failure : job.failures) {
    if (!options_.shows_algo(failure.algo)) continue;
    tried_.insert(failure.algo);
    problems_.push_back(describe_failure(job, failure));
  }
  for (const auto& [algo, message] : job.skipped) {
    if (options_.shows_algo(algo)) ++(algo.empty() ? other_skips_ : named_skips_[algo])[message];
  }
}

std::vector<Family> Overview::families() const {
  std::vector<Family> families = standings_.families();
  for (Family& family : families)
    std::erase_if(family.standings,
                  [this](const Standing& one) { return !options_.shows_algo(one.algo); });
  std::erase_if(families, [](const Family& family) { return family.standings.empty(); });
  return families;
}

Lines Overview::cautions() const {
  Cautions cautions = cautions_;
  if (!shows_times(options_)) cautions.omit_times();
  if (!options_.paired.empty() || !shows(options_, "must_expand")) cautions.omit_must_expand();
  return cautions.lines();
}

Lines Overview::problems() const {
  Lines lines = problems_;
  // What fits no map of one shard may well fit some of another.
  if (!missing_shards(shards_).empty()) return lines;
  for (const auto& [algo, skips] : named_skips_) {
    if (tried_.contains(algo)) continue;
    Lines reasons;
    for (const auto& [message, jobs] : skips) reasons.push_back(message);
    lines.push_back(
        fmt::format("{} ran on no map of the suite: it {}", algo, fmt::join(reasons, "; it ")));
  }
  return lines;
}

Lines Overview::notes() const {
  Lines lines = cautions();
  std::ranges::move(notes_on_jobs(), std::back_inserter(lines));
  return lines;
}

Lines Overview::notes_on_jobs() const {
  Lines lines;
  if (const auto missing = missing_shards(shards_); !shards_.empty() && !missing.empty()) {
    lines.push_back(fmt::format("This is a part of the suite: shard {}, without {}.",
                                to_string(shards_), to_string(missing)));
  }
  for (const auto& [algo, skips] : named_skips_) {
    for (const auto& [message, jobs] : skips) {
      lines.push_back(
          fmt::format("{} was skipped in {}: it {}.", algo, counted(jobs, "job"), message));
    }
  }
  for (const auto& [message, jobs] : other_skips_) {
    lines.push_back(fmt::format("In {}, {}.", counted(jobs, "job"), message));
  }
  if (builds_.size() > 1) {
    lines.push_back(fmt::format("The jobs ran on different builds: {}.", fmt::join(builds_, "; ")));
  }
  return lines;
}

Lines Overview::remarks() const {
  Lines lines = notes();
  const Lines faults = problems();
  lines.insert(lines.end(), faults.begin(), faults.end());
  lines.push_back(faults.empty()
                      ? fmt::format("Checked {}, and none is wrong.", counted(answers_, "answer"))
                      : fmt::format("FAILED: {}.", counted(faults.size(), "problem")));
  return lines;
}

Lines Overview::notes_on_baseline() const {
  if (options_.baseline.empty()) return {};
  const std::string& baseline = options_.label_of(options_.baseline);
  std::set<std::string> lines;
  for (const Family& family : families()) {
    const std::string name = with_rules(family.name, family.rules);
    if (std::ranges::count(family.standings, options_.baseline, &Standing::algo) == 0) {
      lines.insert(fmt::format("{}: no ratios, as the baseline {} did not run.", name, baseline));
      continue;
    }
    for (const Standing& standing : family.standings) {
      for (const std::string& caveat : standing.twin_caveats) {
        lines.insert(fmt::format("{}: its ratio (*) is to {}, whose problem differs: {}.",
                                 standing.label, baseline, caveat));
      }
      if (standing.twin_maps == family.maps || standing.algo == options_.baseline) continue;
      lines.insert(fmt::format(
          "{}: {} has {}, as it and {} did not both run and give the same right answers{}.", name,
          standing.label,
          standing.twin_maps == 0
              ? "no ratio"
              : fmt::format("a ratio over only {} of {} maps", standing.twin_maps, family.maps),
          baseline, standing.twin_maps == 0 ? "" : " on the others"));
    }
  }
  return {lines.begin(), lines.end()};
}

Document Overview::tables() const {
  const std::vector<Family> ranked = families();
  if (ranked.empty()) return {};
  if (!options_.paired.empty()) return paired_.document(options_);
  Lines lines = legend(ranked, options_, by_);
  if (shows_speed_ups(options_)) std::ranges::move(notes_on_baseline(), std::back_inserter(lines));
  std::ranges::move(footnotes(ranked, options_, by_), std::back_inserter(lines));
  std::ranges::move(notes_on_empty_columns(ranked, options_), std::back_inserter(lines));
  return {table_of(ranked, options_, by_), lines};
}

std::string Overview::render(Format format) const {
  if (format == Format::csv) {
    return to_csv(options_.paired.empty() ? plain_table_of(families(), options_, by_)
                                          : paired_.plain_table(options_));
  }
  Document document = tables();
  document.emplace_back(remarks());
  return lay_out(document, format);
}

}  // namespace navbench::detail
