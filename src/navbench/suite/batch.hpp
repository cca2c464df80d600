// One shard of a suite on its way to a results file: which jobs are left, and those that are done.
// The caller runs the jobs, here or elsewhere and in any order.
#pragma once

#include <map>

#include "navbench/suite/job_folder.hpp"
#include "navbench/suite/suite.hpp"

namespace navbench::detail {

struct BatchOptions {
  /// Where the results will go. Jobs are saved in a folder beside it; with none, they stay in
  /// memory.
  std::filesystem::path out{};
  Shard shard{};
  /// Keep the jobs that an earlier run saved, or that a finished `out` holds, unless they failed.
  bool resume = false;
};

/// Whatever fails here throws InputError.
class Batch {
 public:
  /// Refuses to resume another suite, or one whose maps have changed, and to start afresh over
  /// saved jobs. `suite` must outlive it.
  Batch(const Suite& suite, BatchOptions options, const Notify& notify);

  /// The shard's jobs, and those that were still to run at the start, by position in the suite.
  const std::vector<std::size_t>& jobs() const { return jobs_; }
  const std::vector<std::size_t>& pending() const { return pending_; }
  const SuiteRecord& record() const { return record_; }

  /// Takes what `run_job` gave.
  void save(std::size_t job, Results results);

  // The rest is for when every job is saved.

  Results whole() const;
  /// Writes `out` as JSON, in the memory of one job, and shows each to `visit` on the way.
  void write_json(const std::function<void(const Results&)>& visit) const;
  /// Removes the saved jobs. Call it once `out` is written.
  void discard();

 private:
  void open_folder();
  void expect_same_suite(const std::optional<SuiteRecord>& found,
                         const std::filesystem::path& where) const;
  /// What ran the job, if it need not be run again.
  std::optional<Context> check_saved(std::size_t job, const Notify& notify) const;
  Results read(std::size_t job) const;

  const Suite& suite_;
  BatchOptions options_;
  SuiteRecord record_;
  std::vector<std::size_t> jobs_;
  std::vector<std::size_t> pending_;
  std::optional<JobFolder> folder_;
  std::map<std::size_t, Results> in_memory_;
};

/// Throws InputError if `output` would replace the suite's `file`, or one of its maps or scenarios.
void spare_inputs(const Suite& suite, const std::filesystem::path& file, const std::string& output);

}  // namespace navbench::detail
