// Trying an algorithm on hard cases and seeded random maps, to find a wrong answer if it gives one.
#pragma once

#include "navbench/core/progress.hpp"
#include "navbench/experiment/check/trial.hpp"

namespace navbench::detail {

struct CheckOptions {
  /// Random maps, besides the hard cases, and as many random graphs.
  std::size_t maps = 300;
  std::uint64_t seed = 1;
  /// By default, every set of moves that the algorithm takes, in 2D and 3D, and graphs if it takes
  /// those.
  std::optional<Rules> rules{};
  bool only_graphs = false;
  ProgressCallback on_progress = ignore_progress;
};

struct CheckOutcome {
  std::size_t maps = 0;
  std::size_t graphs = 0;
  std::size_t queries = 0;
  std::vector<Rules> rules{};
  /// The first that was found, shrunk.
  std::optional<Finding> counterexample{};
};

/// Throws InputError if the algorithm takes none of the rules.
CheckOutcome check_algorithm(const Registry& registry, const Choice& choice,
                             const CheckOptions& options = {});

}  // namespace navbench::detail
