// The path tasks that serve a simulation, within its budgets.
#pragma once

#include "navbench/sim/record.hpp"
#include "navbench/sim/scenario.hpp"
#include "navbench/tasks/task_queue.hpp"

namespace navbench::detail::sim {

/// Prepares the scenario's algorithm, and records what that took. Throws InputError if it cannot.
std::shared_ptr<TaskQueue> make_path_queue(const Scenario& scenario, Record& record,
                                           const ProgressCallback& on_preparing);

}  // namespace navbench::detail::sim
