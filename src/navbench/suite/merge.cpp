#include "navbench/suite/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/results/json_writer.hpp"
#include "navbench/results/shards.hpp"
#include "navbench/results/statistics.hpp"

namespace navbench::detail {
namespace {

std::string disagreement(const Run& a, const Run& b) {
  if (const std::string inputs = other_inputs(a, b); !inputs.empty()) {
    return "they differ in the " + inputs;
  }
  for (std::size_t i = 0; i < a.queries.size(); ++i) {
    if (ran_out_of_time(a, a.queries[i]) || ran_out_of_time(b, b.queries[i])) continue;
    const Result& ours = a.queries[i].result;
    const Result& theirs = b.queries[i].result;
    std::string change = changed_answer(ours, theirs, a);
    if (change.empty() &&
        (ours.expanded != theirs.expanded || ours.generated != theirs.generated)) {
      change = "its counters";
    }
    if (!change.empty()) return fmt::format("{} changes {}", name_query(a, a.queries[i]), change);
  }
  return summarize(a).wrong == summarize(b).wrong ? "" : "they count different wrong answers";
}

void expect_agreement(const Run& a, const std::string& a_file, const Run& b,
                      const std::string& b_file) {
  const std::string how = disagreement(a, b);
  if (how.empty()) return;
  throw InputError(printable(
      fmt::format("{} and {} disagree about {} on {}: {}", a_file, b_file, a.algo, a.map, how)));
}

Results merge_shards(std::vector<NamedResults>& inputs) {
  Results whole{.context = inputs.front().results.context, .suite = inputs.front().results.suite};
  std::vector<Shard> shards;
  std::map<std::size_t, NamedResults> jobs;
  for (auto& [name, results] : inputs) {
    shards.insert(shards.end(), results.suite->shards.begin(), results.suite->shards.end());
    for (Results& job : split_into_jobs(std::move(results))) {
      const auto [entry, is_new] = jobs.try_emplace(job.jobs.front().id);
      NamedResults& kept = entry->second;
      for (const Run& run : job.runs) {
        const auto same = std::ranges::find(kept.results.runs, run.algo, &Run::algo);
        if (same != kept.results.runs.end()) expect_agreement(*same, kept.name, run, name);
      }
      // A job is kept whole, so that its times stay those of one machine. A second try that got
      // further replaces the first.
      if (is_new || job.runs.size() > kept.results.runs.size()) kept = {name, std::move(job)};
    }
  }
  for (auto& [id, job] : jobs) append_jobs(whole, std::move(job.results));
  std::ranges::sort(shards, {}, [](Shard shard) { return std::pair(shard.count, shard.index); });
  shards.erase(std::unique(shards.begin(), shards.end()), shards.end());
  whole.suite->shards = missing_shards(shards).empty() ? std::vector{Shard()} : shards;
  return whole;
}

Results concatenate(std::vector<NamedResults>& inputs) {
  using Case = std::tuple<std::string, std::string, std::string, std::string, std::string, bool>;
  const auto case_of = [](const Run& run) -> Case {
    return {run.family, run.map, run.algo, run.queries_hash, rules_to_json(run.rules), run.cold};
  };
  Results whole{.context = inputs.front().results.context};
  // The file that each case came from, and its place in `whole`.
  std::map<Case, std::pair<const std::string*, std::size_t>> earlier;
  for (NamedResults& input : inputs) {
    const std::size_t first = whole.runs.size();
    for (Results& job : split_into_jobs(std::move(input.results))) {
      const auto repeats = std::erase_if(job.runs, [&](const Run& run) {
        const auto found = earlier.find(case_of(run));
        if (found == earlier.end()) return false;
        expect_agreement(whole.runs[found->second.second], *found->second.first, run, input.name);
        return true;
      });
      if (repeats > 0 && job.runs.empty() && job.jobs.front().failures.empty()) continue;
      job.jobs.front().id = whole.jobs.size();
      for (Run& run : job.runs) run.job = whole.jobs.size();
      append_jobs(whole, std::move(job));
    }
    for (std::size_t i = first; i < whole.runs.size(); ++i) {
      earlier.try_emplace(case_of(whole.runs[i]), &input.name, i);
    }
  }
  return whole;
}

}  // namespace

std::vector<Results> split_into_jobs(Results results) {
  std::map<std::size_t, Results> jobs;
  for (const JobRecord& job : results.jobs) jobs[job.id] = {.context = job.context, .jobs = {job}};
  for (const auto group : side_by_side(results.runs)) {
    const std::size_t id = group.front().job.value_or(jobs.empty() ? 0 : jobs.rbegin()->first + 1);
    Results& job = jobs[id];
    if (job.jobs.empty()) {
      job = {.context = results.context, .jobs = {{id, group.front().map, results.context}}};
    }
    for (Run& run :
         std::span(results.runs).subspan(group.data() - results.runs.data(), group.size())) {
      job.runs.emplace_back(std::move(run)).job = id;
    }
  }
  std::vector<Results> parts;
  parts.reserve(jobs.size());
  for (auto& [id, job] : jobs) parts.push_back(std::move(job));
  return parts;
}

void append_jobs(Results& whole, Results part) {
  if (whole.jobs.empty()) whole.context = part.context;
  std::ranges::move(part.runs, std::back_inserter(whole.runs));
  std::ranges::move(part.jobs, std::back_inserter(whole.jobs));
}

Results merge(std::vector<NamedResults> inputs) {
  if (inputs.empty()) throw InputError("there is nothing to merge");
  const auto suite_of = [](const NamedResults& input) {
    return input.results.suite ? input.results.suite->hash : "";
  };
  const auto other_than = [&](const NamedResults& one) {
    return std::ranges::find_if(
        inputs, [&](const NamedResults& input) { return suite_of(input) != suite_of(one); });
  };
  if (inputs.front().results.suite && other_than(inputs.front()) == inputs.end()) {
    return merge_shards(inputs);
  }
  for (const NamedResults& input : inputs) {
    const auto& suite = input.results.suite;
    if (!suite || missing_shards(suite->shards).empty()) continue;
    throw InputError(input.name,
                     fmt::format("this is shard {} of a different suite from that of {}",
                                 to_string(suite->shards), printable(other_than(input)->name)));
  }
  return concatenate(inputs);
}

}  // namespace navbench::detail
