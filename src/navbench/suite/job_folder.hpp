// The folder in which a suite's finished jobs wait until its results are written. Each is a whole
// results file, written all or nothing, so no crash or full disk harms one that is there.
#pragma once

#include <filesystem>

#include "navbench/results.hpp"

namespace navbench::detail {

/// Whatever fails here throws InputError.
class JobFolder {
 public:
  /// Makes the folder if need be, and keeps other processes out of it.
  explicit JobFolder(std::filesystem::path path);
  /// Removes the folder if it is empty.
  ~JobFolder();
  JobFolder(const JobFolder&) = delete;
  JobFolder& operator=(const JobFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  /// The suite that the jobs are of. Without it, they count for nothing.
  std::optional<SuiteRecord> label() const;
  void set_label(const SuiteRecord& suite);

  bool has_jobs() const;
  bool has(std::size_t job) const;
  Results read(std::size_t job) const;
  /// `job` has one JobRecord.
  void write(const Results& job);

  /// Removes the label and the jobs, and no file that is not ours.
  void clear();

 private:
  std::filesystem::path file_of(std::size_t job) const;

  std::filesystem::path path_;
  int lock_ = -1;
};

}  // namespace navbench::detail
