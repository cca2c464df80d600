// What the gate holds a case to, other than its time.
#pragma once

#include "navbench/suite/gate.hpp"

namespace navbench::detail {

/// Adds a finding for each exact output that changed. The case has two runs, of the same inputs.
void check_exact_outputs(GateCase& entry, double tolerance);

}  // namespace navbench::detail
