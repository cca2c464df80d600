// The gate's outcome, for people and for CI systems.
#pragma once

#include "navbench/report/document.hpp"
#include "navbench/suite/gate.hpp"

namespace navbench::detail {

/// One line for each thing that fails the gate, which names the case.
Lines describe_regressions(const GateOutcome& outcome);

/// In any common format, or as JUnit XML.
std::string render(const GateOutcome& outcome, Format format);

}  // namespace navbench::detail
