// Which candidates fit, in what order, and which of them noise cannot tell apart.
#pragma once

#include "navbench/advise/advice.hpp"

namespace navbench::detail::advice {

/// Times that differ by less than this factor may change places in another run.
inline constexpr double noise = 1.2;

/// Of `behind`, `frames` and `wait`.
std::vector<Failing> failings_in_time(const Pass& pass, const Bounds& bounds);

/// Whether it would have none on a machine that took `factor` times as long.
bool is_in_time_at(const Pass& pass, const Bounds& bounds, double factor);

/// The lowest is best: its time a frame, and half as much again for each percent that its paths
/// cost more than the best. So a small saving of time does not buy worse paths.
double score_of(const Candidate& candidate);

/// Takes a pass into the candidate's figures. All its passes must be of the same frames.
void add_pass(Candidate& candidate, Pass pass);

/// Sets `failings` and `is_marginal`.
void assess(Candidate& candidate, const Bounds& bounds);

/// Orders the candidates, which have been assessed, and sets `tied`.
void rank(Advice& advice);

}  // namespace navbench::detail::advice
