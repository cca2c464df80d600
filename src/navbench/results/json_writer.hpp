// Writes results as JSON a run at a time, one query a line, so that no file is ever held whole.
#pragma once

#include <functional>

#include "navbench/results.hpp"

namespace navbench::detail {

class ResultsWriter {
 public:
  using Append = std::function<void(std::string_view)>;

  ResultsWriter(const Context& context, Append append);

  void add(const Run& run);
  void finish(const std::optional<SuiteRecord>& suite, const std::vector<JobRecord>& jobs);

 private:
  Append append_;
  bool has_runs_ = false;
};

/// As in a results file. Equal rules give equal text, so it also serves as their key.
std::string rules_to_json(const Rules& rules);
std::string level_options_to_json(const LevelOptions& options);

}  // namespace navbench::detail
