#include "navbench/suite/batch.hpp"

#include <fmt/format.h>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/formats/overwriting.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/results/context.hpp"
#include "navbench/results/json_writer.hpp"
#include "navbench/results/shards.hpp"
#include "navbench/suite/job.hpp"
#include "navbench/suite/merge.hpp"
#include "navbench/suite/results_file.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/support/output_file.hpp"

namespace navbench::detail {

namespace fs = std::filesystem;

namespace {

/// Of the files that maps name, only a Tiled map's tile set has an extension that results may have.
std::vector<fs::path> named_by_tile_map(const Plan& plan, const Job& job) {
  const std::string extension = extension_of(unpacked_name(job.map));
  std::vector<fs::path> files;
  if (extension != ".tmx" && extension != ".tmj" && extension != ".json") return files;
  try {
    load_map(job.map,
             {.terrain = plan.rules.terrain,
              .limits = plan.queries.limits,
              .level = plan.level,
              .on_named_file = [&files](const fs::path& named) { files.push_back(named); }});
  } catch (const InputError&) {
    // The job will report it.
    return files;
  }
  return files;
}

}  // namespace

Batch::Batch(const Suite& suite, BatchOptions options, const Notify& notify)
    : suite_(suite), options_(std::move(options)), record_(suite.record) {
  record_.shards = {options_.shard};
  if (!options_.out.empty()) {
    check_writable(options_.out);
    open_folder();
  } else if (options_.resume) {
    throw InputError("resuming needs the output file of the run to go on with");
  }
  const std::string build = describe_build(current_context(1));
  std::size_t of_other_builds = 0;
  for (std::size_t job = 0; job < suite.jobs.size(); ++job) {
    if (!options_.shard.holds(job)) continue;
    jobs_.push_back(job);
    const auto done_by = options_.resume ? check_saved(job, notify) : std::nullopt;
    if (!done_by) pending_.push_back(job);
    of_other_builds += done_by && describe_build(*done_by) != build ? 1 : 0;
  }
  if (of_other_builds > 0) {
    notify(fmt::format("warning: keeping {} that another build of navbench ran",
                       counted(of_other_builds, "job")));
  }
  if (options_.resume) {
    notify(fmt::format("resuming with {} of {} jobs done", jobs_.size() - pending_.size(),
                       jobs_.size()));
  }
}

void Batch::open_folder() {
  JobFolder& folder = folder_.emplace(options_.out.string() + ".parts");
  if (const auto label = folder.label()) {
    if (options_.resume) return expect_same_suite(label, folder.path());
    if (folder.has_jobs()) {
      throw InputError(folder.path().string(),
                       "this holds the jobs of a run that did not finish: resume it (--resume), "
                       "or delete the folder to start afresh");
    }
  }
  folder.clear();
  std::error_code ignored;
  if (options_.resume && extension_of(options_.out.string()) == ".json" &&
      exists(options_.out, ignored)) {
    Results finished = load_results(options_.out);
    expect_same_suite(finished.suite, options_.out);
    for (const Results& job : split_into_jobs(std::move(finished))) folder.write(job);
  }
  folder.set_label(record_);
}

void Batch::expect_same_suite(const std::optional<SuiteRecord>& found,
                              const fs::path& where) const {
  if (!found || found->hash != record_.hash) {
    throw InputError(where.string(),
                     "cannot resume: this is from a different suite, with other maps, algorithms "
                     "or settings. Delete it, or choose another output file");
  }
  if (found->shards != record_.shards) {
    throw InputError(where.string(),
                     fmt::format("cannot resume: this is shard {}, not {}",
                                 to_string(found->shards), to_string(options_.shard)));
  }
}

std::optional<Context> Batch::check_saved(std::size_t job, const Notify& notify) const {
  if (!folder_->has(job)) return std::nullopt;
  Results saved;
  try {
    saved = folder_->read(job);
  } catch (const InputError& error) {
    notify(fmt::format("warning: {}, so the job is run again", error.what()));
    return std::nullopt;
  }
  if (saved.runs.empty() || !saved.jobs.front().failures.empty()) return std::nullopt;
  const Job& listed = suite_.jobs[job];
  const Workload workload =
      load_workload(suite_.plans[listed.plan], listed, [](const std::string&) {});
  const Run& run = saved.runs.front();
  if (run.map_hash != workload.map->hash() ||
      run.queries_hash != hash_queries(workload.scenario.queries)) {
    throw InputError(listed.name,
                     fmt::format("cannot resume: the map or its queries have changed, so the suite "
                                 "is a different one. To start afresh, delete {} and do not resume",
                                 printable(folder_->path().string())));
  }
  return saved.jobs.front().context;
}

void Batch::save(std::size_t job, Results results) {
  const Job& listed = suite_.jobs.at(job);
  results.jobs.at(0).id = job;
  results.jobs.at(0).map_file = listed.name;
  results.jobs.at(0).level = suite_.plans.at(listed.plan).level;
  for (Run& run : results.runs) {
    run.job = job;
    run.family = listed.family;
  }
  if (folder_) return folder_->write(results);
  in_memory_[job] = std::move(results);
}

Results Batch::read(std::size_t job) const {
  return folder_ ? folder_->read(job) : in_memory_.at(job);
}

Results Batch::whole() const {
  Results results{.context = current_context(1), .suite = record_};
  for (const std::size_t job : jobs_) append_jobs(results, read(job));
  return results;
}

void Batch::write_json(const std::function<void(const Results&)>& visit) const {
  write_pieces(options_.out, [&](const Append& append) {
    ResultsWriter writer(jobs_.empty() ? current_context(1) : read(jobs_.front()).context, append);
    std::vector<JobRecord> records;
    for (const std::size_t id : jobs_) {
      Results job = read(id);
      visit(job);
      for (const Run& run : job.runs) writer.add(run);
      records.push_back(std::move(job.jobs.front()));
    }
    writer.finish(record_, records);
  });
}

void Batch::discard() {
  if (folder_) folder_->clear();
  folder_.reset();
}

void spare_inputs(const Suite& suite, const fs::path& file, const std::string& output) {
  refuse_to_overwrite(file.string(), output);
  for (const Job& job : suite.jobs) {
    for (const auto& input : {job.map, job.beside.value_or("")}) refuse_to_overwrite(input, output);
    for (const auto& input : job.scenarios) refuse_to_overwrite(input, output);
    if (std::error_code ignored; !fs::exists(output, ignored)) continue;
    for (const auto& input : named_by_tile_map(suite.plans.at(job.plan), job))
      refuse_to_overwrite(input, output);
  }
}

}  // namespace navbench::detail
