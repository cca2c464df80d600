// Plays a candidate again with more or fewer agents, or a larger budget, to find where it fits.
#pragma once

#include "navbench/advise/advice.hpp"

namespace navbench::detail::advice {

/// A candidate that is ready to be played.
struct Entrant {
  const Candidate& candidate;
  const Engine& engine;
  double expansion_ns;
};

/// The most agents that it keeps within the bounds of time, to within about a fifth. Empty if it
/// cannot serve one. `between_frames` may throw.
std::optional<std::uint64_t> most_agents(const Advice& advice, const Entrant& entrant,
                                         const std::function<void()>& between_frames);

/// For when nothing fits: a few of the smallest changes under which something would.
std::vector<Remedy> find_remedies(const Advice& advice, std::span<const Entrant> entrants,
                                  const std::function<void()>& between_frames);

}  // namespace navbench::detail::advice
