// Running a job in a process of its own, so that a crash, or the system's killing it for want of
// memory, costs one algorithm on one map and not the suite.
#pragma once

#include "navbench/suite/job.hpp"

namespace navbench::detail {

/// As `run_job`, with the callbacks called in this process. If an algorithm crashes, that is
/// recorded and the job is run again without it. The process is a fork, so no algorithm may need
/// another thread of this one, as those written in Python do.
Results run_job_apart(const Plan& plan, const Job& job, const Registry& registry,
                      const JobControl& control);

}  // namespace navbench::detail
