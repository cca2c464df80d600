// Making a counterexample as small as it can be, so that a person can see the fault.
#pragma once

#include <functional>

#include "navbench/experiment/check/trial.hpp"

namespace navbench::detail {

using Attempt = std::function<std::optional<Counterexample>(const Trial&)>;

/// Drops queries, rows, columns and walls for as long as `attempt` still finds a wrong answer, and
/// `may_go_on`.
Counterexample shrink(Counterexample found, const Attempt& attempt,
                      const std::function<bool()>& may_go_on);

}  // namespace navbench::detail
