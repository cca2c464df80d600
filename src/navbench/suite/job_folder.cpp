#include "navbench/suite/job_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "navbench/core/error.hpp"
#include "navbench/suite/results_file.hpp"
#include "navbench/support/glob.hpp"
#include "navbench/support/output_file.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;

constexpr const char* label_name = "suite.json";
constexpr const char* job_files = "job-[0-9]*.json";
/// What `write_file` leaves when it is killed.
constexpr const char* unfinished_files = ".navbench-*";

}  // namespace

JobFolder::JobFolder(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  create_directory(path_, error);
  if (error) throw InputError(path_.string(), "cannot make this folder: " + error.message());
  lock_ = open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // Some network file systems have no locks, and that is no reason to fail.
  if (lock_ >= 0 && flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(lock_);
    throw InputError(path_.string(), "another run is saving here: give each its own output file");
  }
}

JobFolder::~JobFolder() {
  rmdir(path_.c_str());
  if (lock_ >= 0) close(lock_);
}

std::optional<SuiteRecord> JobFolder::label() const {
  std::error_code ignored;
  if (!exists(path_ / label_name, ignored)) return std::nullopt;
  return load_results(path_ / label_name).suite;
}

void JobFolder::set_label(const SuiteRecord& suite) {
  write_file(path_ / label_name, results_to_json({.suite = suite}));
}

bool JobFolder::has_jobs() const { return !glob(path_, job_files).empty(); }

bool JobFolder::has(std::size_t job) const {
  std::error_code ignored;
  return exists(file_of(job), ignored);
}

Results JobFolder::read(std::size_t job) const {
  Results results = load_results(file_of(job));
  if (results.jobs.size() != 1 || results.jobs.front().id != job) {
    throw InputError(file_of(job).string(), "this is not the job that its name says");
  }
  return results;
}

void JobFolder::write(const Results& job) {
  write_file(file_of(job.jobs.front().id), results_to_json(job));
}

void JobFolder::clear() {
  // The label goes first, so that a folder that is half cleared is not resumed.
  for (const char* pattern : {label_name, job_files, unfinished_files}) {
    for (const fs::path& name : glob(path_, pattern)) {
      std::error_code error;
      remove(path_ / name, error);
      if (error) throw InputError((path_ / name).string(), "cannot remove: " + error.message());
    }
  }
}

fs::path JobFolder::file_of(std::size_t job) const {
  return path_ / fmt::format("job-{}.json", job);
}

}  // namespace navbench::detail
