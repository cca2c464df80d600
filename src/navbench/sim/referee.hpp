// Holds the algorithm's answers to its claims, each on the version of the world that it was given
// for. There is no optimum to compare with, so a legal path may be of any length.
#pragma once

#include "navbench/experiment/judge.hpp"
#include "navbench/tasks/path_task.hpp"

namespace navbench::detail::sim {

class Referee {
 public:
  Referee(const Choice& algo, const Rules& rules);

  /// Empty if the answer has none.
  std::string fault_of(Query query, const TaskResult& answer);

 private:
  std::string algo_;
  Rules rules_;
  Claims claims_;
  Leeway leeway_;
  /// Kept while the world stays at this version, so that its islands are labelled once.
  std::optional<Judge> judge_;
  std::uint64_t version_ = 0;
};

}  // namespace navbench::detail::sim
