// Checks the answers that candidates give to a stream, each on the version of the map that it was
// given for. All are checked for a legal path and a true status, and a sample against the best
// path.
#pragma once

#include <map>
#include <set>

#include "navbench/advise/stream.hpp"
#include "navbench/algorithms/registry.hpp"
#include "navbench/experiment/judge.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/tasks/path_task.hpp"

namespace navbench::detail::advice {

/// One candidate's answers.
struct Tally {
  std::uint64_t checked = 0;
  std::uint64_t wrong = 0;
  std::string first_fault{};
  /// It gave up, or missed a path that there is, as its claims allow.
  std::uint64_t unsolved = 0;
  /// Of its path's cost over that of the best, in the sample.
  double ratio_sum = 0;
  std::uint64_t compared = 0;
  /// Trips and versions. A question that comes again is not checked again.
  std::set<std::pair<std::uint32_t, std::uint64_t>> seen{};

  std::optional<double> cost_ratio() const {
    return compared > 0 ? std::optional(ratio_sum / static_cast<double>(compared)) : std::nullopt;
  }
  double excess_percent() const { return 100 * (cost_ratio().value_or(1) - 1); }
};

class Examiner {
 public:
  Examiner(const Stream& stream, const Registry& registry);

  void check(const Choice& choice, std::uint32_t trip, const TaskResult& answer, Tally& tally);

 private:
  struct Answer {
    QueryRecord record{};
    Inspection inspection{};
    /// Of the best path, once it is smoothed as the rules say.
    double final_cost = 0;
  };
  /// What is known of one version of the map.
  struct Version {
    Problem problem;
    Judge judge;
    Reachability reaches{};
    std::map<std::uint32_t, Answer> best{};
  };

  Version& version_of(const World& world);
  Answer* best_answer(Version& version, std::uint32_t trip);

  const Stream& stream_;
  /// An optimal search, if any supports the rules.
  std::optional<Choice> oracle_;
  Claims oracle_claims_;
  std::optional<Engine> oracle_engine_;
  const Version* oracle_version_ = nullptr;
  std::size_t sample_step_ = 1;
  std::map<std::uint64_t, Version> versions_;
};

}  // namespace navbench::detail::advice
