// What `run` and `compare` do on one map, and how the results of several maps are joined. The
// command and Python both go through this.
#pragma once

#include "navbench/algorithms/registry.hpp"
#include "navbench/experiment/runner.hpp"

namespace navbench::detail {

struct Comparison {
  Workload workload;
  Rules rules;
  std::vector<Choice> lineup;
  /// Says how to load the map again.
  JobRecord job;
};

/// `names` are as `choose_algorithms` takes them. Throws InputError.
Comparison set_up_comparison(Workload workload, const Rules& rules, JobRecord job,
                             const Registry& registry, std::span<const std::string> names,
                             const Notify& left_out);

/// The same places and algorithms, on its level at another cell size. `typed` has any queries that
/// were given as points, which are nearer to what was meant than the centres of their first cells.
Comparison at_cell_size(const Comparison& first, const Problem& other, const QueryRequest& typed,
                        const Registry& registry, std::span<const std::string> names);

/// Adds the runs of one comparison as a job. Without one, they belong to none.
void add_job(Results& results, Results part, std::optional<JobRecord> job);

}  // namespace navbench::detail
