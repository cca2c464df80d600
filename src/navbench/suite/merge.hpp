// Joining result files, and taking one apart into its jobs.
#pragma once

#include "navbench/results.hpp"

namespace navbench::detail {

struct NamedResults {
  /// The file, for messages.
  std::string name;
  Results results;
};

/// One Results for each job, in order, each with exactly one JobRecord and no suite. Runs that were
/// in no job get one.
std::vector<Results> split_into_jobs(Results results);

/// Moves the runs and jobs of `part` to the end of `whole`, whose context is that of its first job.
void append_jobs(Results& whole, Results part);

/// Shards of one suite are put back in the suite's order. Other results follow one another, and
/// their jobs are numbered anew. What is there twice is kept once. Throws InputError if the two
/// differ in more than time, or if a shard is mixed with results that are not of its suite.
Results merge(std::vector<NamedResults> inputs);

}  // namespace navbench::detail
