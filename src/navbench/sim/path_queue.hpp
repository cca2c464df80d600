// The path tasks that serve a simulation, within its budgets. The algorithm is prepared for each
// radius that agents have, and each has a queue.
#pragma once

#include "navbench/sim/record.hpp"
#include "navbench/sim/scenario.hpp"
#include "navbench/tasks/task_queue.hpp"

namespace navbench::detail::sim {

class PathQueues {
 public:
  /// Prepares the scenario's algorithm, and records what that took. Throws InputError if it cannot.
  PathQueues(const Scenario& scenario, Record& record, const ProgressCallback& on_preparing);

  /// The radius is one of the scenario's `all_rules`.
  PathTask submit(double radius, Query query, const Budget& budget, OwnSearch search,
                  OnPath on_path = {});
  void edit(const World& next, std::span<const Box> changes);
  /// The queues share the expansions in proportion to their tasks, and take turns to go first.
  TickReport tick();

 private:
  struct Lane {
    std::shared_ptr<TaskQueue> queue;
    std::uint64_t tasks = 0;
  };

  TaskOptions options_;
  std::vector<Lane> lanes_;
};

}  // namespace navbench::detail::sim
