// A simulation's requests and edits, as a stream.
#pragma once

#include "navbench/advise/stream.hpp"
#include "navbench/sim/report.hpp"

namespace navbench::detail::advice {

/// Leaves out charges, which ask no algorithm, and requests from outside a free cell. Throws
/// InputError if none is left.
Stream simulated_stream(const sim::Play& play);

}  // namespace navbench::detail::advice
