// Why right answers may be at odds with a scenario: its lengths measure something else.
#pragma once

#include "navbench/experiment/judge.hpp"
#include "navbench/experiment/queries/workload.hpp"

namespace navbench::detail {

/// It searches a few of the queries under other rules, and only once there is a mismatch. It says
/// nothing where our own search agrees with the scenario, as the fault is then the algorithm's.
/// `workload` must outlive it.
Judge::Explain explain_mismatches(const Workload& workload, Endpoints endpoints);

}  // namespace navbench::detail
