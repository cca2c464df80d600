// The advice in plain sentences.
#pragma once

#include "navbench/advise/advice.hpp"
#include "navbench/report/document.hpp"

namespace navbench::detail::advice {

/// The game that was played, and the bounds that it was held to.
Lines describe_game(const Advice& advice);

/// What to ship, or else what would fit. Then what rules out the others. Each is a paragraph.
Lines verdict(const Advice& advice);

/// How a candidate's figures differ from the others', and what was checked.
Lines footnotes(const Advice& advice);

/// A word or two for a table, such as "yes" or "too slow".
std::string describe_fit(const Candidate& candidate);

}  // namespace navbench::detail::advice
