#include "navbench/experiment/comparison.hpp"

#include "navbench/experiment/lineup.hpp"
#include "navbench/experiment/queries/level_queries.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {

Comparison set_up_comparison(Workload workload, const Rules& rules, JobRecord job,
                             const Registry& registry, std::span<const std::string> names,
                             const Notify& left_out) {
  const Problem problem{workload.map, workload.map->resolved(rules)};
  if (workload.is_scaled) job.map_file.clear();
  auto lineup = choose_algorithms(registry, names, problem, left_out, workload.goal_count());
  return {std::move(workload), problem.rules, std::move(lineup), std::move(job)};
}

Comparison at_cell_size(const Comparison& first, const Problem& other, const QueryRequest& typed,
                        const Registry& registry, std::span<const std::string> names) {
  Workload workload = moved_to(first.workload, other.map);
  if (!typed.queries.empty()) {
    const Query finest = first.workload.scenario.queries.front().query;
    const Query asked = workload.scenario.queries.front().query = typed.queries.front();
    for (const auto end : {&Query::start, &Query::goal})
      check_same_floor(finest.*end, *first.workload.map->level(), asked.*end, *other.map->level());
  }
  workload.more_goals = typed.more_goals;
  JobRecord job = first.job;
  job.level.cell_size = other.map->level()->frame.cell_size;
  return set_up_comparison(std::move(workload), other.rules, std::move(job), registry, names,
                           [](const std::string&) {});
}

void add_job(Results& results, Results part, std::optional<JobRecord> job) {
  if (results.runs.empty()) results.context = part.context;
  for (Run& run : part.runs) {
    if (job) run.job = results.jobs.size();
    results.runs.push_back(std::move(run));
  }
  if (!job) return;
  job->id = results.jobs.size();
  job->context = part.context;
  results.jobs.push_back(*std::move(job));
}

}  // namespace navbench::detail
