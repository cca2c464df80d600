// Trying an algorithm on hard cases and seeded random maps, to find a wrong answer if it gives one.
#pragma once

#include "navbench/core/progress.hpp"
#include "navbench/experiment/check/trial.hpp"

namespace navbench::detail {

struct CheckOptions {
  static constexpr std::size_t usual_maps = 300;

  /// Small random maps, besides the hard cases, and as many random graphs and polygon meshes. The
  /// large maps are in proportion.
  std::size_t maps = usual_maps;
  std::uint64_t seed = 1;
  /// By default, every set of moves and kind of endpoints that the algorithm takes, in 2D and 3D,
  /// and graphs and polygon meshes if it takes those.
  std::optional<Rules> rules{};
  bool only_graphs = false;
  ProgressCallback on_progress = ignore_progress;
  /// Asks only for paths that exist, between two different places.
  bool solvable = false;
  /// A large map is left out if they would take longer than this, at the pace so far.
  double large_maps_s = 40;
  double shrinking_s = 20;
};

struct CheckOutcome {
  std::size_t maps = 0;
  std::size_t graphs = 0;
  std::size_t queries = 0;
  std::vector<Rules> rules{};
  /// The first that was found, shrunk.
  std::optional<Finding> counterexample{};
  Extent largest{0, 0, 0};
  /// Large maps that would have taken too long, or that the algorithm refused.
  std::size_t left_out = 0;
  /// Those of the `maps` that were polygon meshes.
  std::size_t meshes = 0;
};

/// Throws InputError if the algorithm takes none of the rules.
CheckOutcome check_algorithm(const Registry& registry, const Choice& choice,
                             const CheckOptions& options = {});

}  // namespace navbench::detail
