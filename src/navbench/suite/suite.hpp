// A suite as a list of jobs. A job is one map under one set of rules, with all its algorithms. It
// is the unit of saving, sharding and sending to a worker, because those algorithms check each
// other's answers, and their times compare only when they take turns on one machine.
#pragma once

#include <filesystem>

#include "navbench/suite/suite_file.hpp"

namespace navbench::detail {

struct Job {
  /// Its position in `Suite::plans`.
  std::size_t plan = 0;
  /// What would name the map on a command line: its path, or the bare name of a bundled one.
  std::string name{};
  std::string family{};
  /// The files to read. There are no scenarios unless the suite names some.
  std::string map{};
  std::vector<std::filesystem::path> scenarios{};
  /// As in QueryRequest.
  std::optional<std::string> beside{};
};

struct Suite {
  /// With no shards.
  SuiteRecord record;
  std::vector<Plan> plans;
  /// The same on every machine that has the same files.
  std::vector<Job> jobs{};
};

/// Reads the file and finds its maps. A bare name that is not beside it may be one of `bundled`.
/// `limits`, as `Limits::with` takes them, go before the suite's own.
/// Throws InputError, for a name or a glob that matches nothing too.
Suite load_suite(const std::filesystem::path& file, const std::filesystem::path& bundled,
                 const Registry& registry, const Notify& notify, std::string_view limits = {});

}  // namespace navbench::detail
