// Trying an algorithm on hard cases and seeded random maps, to find a wrong answer if it gives one.
#pragma once

#include "navbench/core/progress.hpp"
#include "navbench/experiment/check/trial.hpp"

namespace navbench::detail {

struct CheckOptions {
  /// Random maps, besides the hard cases.
  std::size_t maps = 300;
  std::uint64_t seed = 1;
  /// By default, every set of moves that the algorithm takes, in 2D and 3D.
  std::optional<Rules> rules{};
  ProgressCallback on_progress = ignore_progress;
};

struct CheckOutcome {
  std::size_t maps = 0;
  std::size_t queries = 0;
  std::vector<Rules> rules{};
  /// The first that was found, shrunk.
  std::optional<Counterexample> counterexample{};
};

/// Throws InputError if the algorithm takes none of the rules.
CheckOutcome check_algorithm(const Registry& registry, const Choice& choice,
                             const CheckOptions& options = {});

/// The map with the query and the answer's path on it, and a key.
std::string draw(const Counterexample& found);

}  // namespace navbench::detail
