// What `octree` and its Boost twin have in common: their options, claims and refusals.
#pragma once

#include <vector>

#include "navbench/algorithms/octree/octree_trip.hpp"
#include "navbench/planner/algorithm.hpp"

namespace navbench::detail {

/// `weight`, `shortcut` and `min-leaf`.
std::vector<OptionSpec> shared_octree_options();

/// For `Algorithm::refuses`.
Refusal octree_refusal(const Problem& problem, const Options& options);
Settings octree_settings(const Problem& problem, const Options& options);

struct OctreePlan {
  /// Without the option `route`, as for the twin, the route is through centres.
  explicit OctreePlan(const Options& options);

  bool portals;
  bool shortcut;
  bool is_lazy;
  int min_leaf;
  LeafOrdering ordering;

  Claims claims(const Rules& rules) const;
};

}  // namespace navbench::detail
