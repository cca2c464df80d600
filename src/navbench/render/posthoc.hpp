// One search on a grid as a trace for the Posthoc viewer, in its format 1.4.0.
#pragma once

#include <string>

#include "navbench/core/rules.hpp"
#include "navbench/core/trace.hpp"

namespace navbench::detail {

/// The events are `source` and `destination`; for each step `generating`, `updating` or
/// `expanding`; and `end` if a path was found. An interval is drawn with the cone from its root.
std::string to_posthoc(Query query, const Result& result, const Trace& trace,
                       Endpoints endpoints = Endpoints::centres);

}  // namespace navbench::detail
