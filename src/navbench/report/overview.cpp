#include "navbench/report/overview.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "navbench/report/figures.hpp"
#include "navbench/report/names.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/results/context.hpp"
#include "navbench/results/shards.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {
namespace {

std::vector<std::string> row_of(const Standing& standing, const std::string& heading,
                                bool has_maps) {
  const auto each = [](auto total, std::size_t count) {
    return static_cast<double>(total) / static_cast<double>(std::max<std::size_t>(count, 1));
  };
  return {heading,
          standing.label + (standing.unranked.empty() ? "" : " (unranked)"),
          has_maps ? grouped(standing.maps) : no_figure,
          fmt::format("{}/{}", standing.found, standing.queries),
          standing.wrong > 0 ? grouped(standing.wrong) : no_figure,
          standing.expanded ? rounded(each(*standing.expanded, standing.queries)) : no_figure,
          duration(each(standing.time_ns, standing.queries)),
          has_maps ? times(standing.relative_time) : no_figure,
          has_maps ? interval(standing.relative_time) : no_figure,
          (standing.twin_differs ? "*" : "") + times(standing.speed_up),
          interval(standing.speed_up),
          standing.mean_excess ? no_figure : cost_ratio(standing.length_ratio),
          percent(standing.mean_excess),
          percent(standing.worst_excess),
          memory(standing.bytes),
          duration(each(standing.setup_ns, standing.maps))};
}

Table table_of(const std::vector<Family>& families, bool by_family) {
  Table table{{{by_family ? "family" : "map"},
               {"algorithm"},
               {"maps", true},
               {"solved", true},
               {"wrong", true},
               {"expanded", true},
               {"mean time", true},
               {"vs fastest", true},
               {"95% interval", true},
               {"vs Boost", true},
               {"95% interval", true},
               {"cost ratio", true},
               {"excess", true},
               {"worst excess", true},
               {"memory", true},
               {"set-up", true}}};
  for (const Family& family : families) {
    std::string heading = with_rules(family.name, family.rules);
    for (const Standing& standing : family.standings) {
      table.rows.push_back(row_of(standing, std::exchange(heading, ""), by_family));
    }
  }
  drop_empty_columns(table);
  return table;
}

Lines footnotes(const std::vector<Family>& families) {
  std::set<std::string> lines;
  for (const Family& family : families) {
    for (const Standing& standing : family.standings) {
      if (standing.unranked.empty() && standing.relative_time &&
          standing.relative_time->is_level()) {
        lines.insert(fmt::format("{}: {} is level with {}, so neither wins.",
                                 with_rules(family.name, family.rules), standing.label,
                                 family.standings.front().label));
      }
      if (standing.twin_differs) lines.insert("A ratio with * is to a twin whose problem differs.");
      if (standing.unranked.empty()) continue;
      lines.insert(fmt::format("{} is unranked where it {}.", standing.label, standing.unranked));
    }
  }
  return {lines.begin(), lines.end()};
}

}  // namespace

std::string describe_failure(const JobRecord& job, const Omission& failure) {
  return failure.algo.empty()
             ? fmt::format("{} failed: {}", job.map_file, failure.message)
             : fmt::format("{} failed on {}: {}", failure.algo, job.map_file, failure.message);
}

Overview::Overview(const Results& results, By by) : by_(by) {
  if (results.suite) shards_ = results.suite->shards;
  add(results);
}

void Overview::add(const Results& more) {
  for (const auto runs : side_by_side(more.runs)) {
    const Run& first = runs.front();
    standings_.add(
        runs, (by_ == By::map ? own_name(first) : family_of(first)) + (first.cold ? ", cold" : ""));
  }
  cautions_.add(more.runs);
  for (const Run& run : more.runs) {
    answers_ += run.queries.size();
    tried_.insert(run.algo);
    const std::string faults = describe_wrong_answers(run);
    if (!faults.empty()) problems_.push_back(CaseNames().next(run) + ": " + faults);
  }
  for (const JobRecord& job : more.jobs) add_job(job);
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
    tried_.insert(failure.algo);
    problems_.push_back(describe_failure(job, failure));
  }
  for (const auto& [algo, message] : job.skipped) {
    ++(algo.empty() ? other_skips_ : named_skips_[algo])[message];
  }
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

std::string Overview::render(Format format) const {
  const std::vector<Family> ranked = families();
  if (ranked.empty()) return lay_out({remarks()}, format);
  return lay_out({table_of(ranked, by_ == By::family), footnotes(ranked), remarks()}, format);
}

}  // namespace navbench::detail
