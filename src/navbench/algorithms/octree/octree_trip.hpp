// How a query enters and leaves the octree's leaves, whatever searches between them.
#pragma once

#include <optional>
#include <span>

#include "navbench/core/query.hpp"
#include "navbench/world/octree.hpp"
#include "navbench/world/voxel_sight.hpp"

namespace navbench::detail {

/// Where an endpoint joins the leaves. That is the endpoint itself, unless a `min_leaf` above 1
/// has left it in no free leaf. Then it is the nearest voxel in sight in a cube next to its own.
struct Anchor {
  Octree::LeafId leaf = 0;
  Cell cell;
};

struct Trip {
  Query query;
  Anchor start;
  Anchor goal;
};

/// Which open leaf is expanded next: the one with the least g + `weight` * h, or the least h.
struct LeafOrdering {
  double weight = 1;
  bool greedy = false;

  /// Buckets are not sorted inside, so an exact search must be able to correct a leaf.
  bool reopens() const { return !greedy && weight <= 1; }
};

/// Empty if an endpoint has no anchor.
std::optional<Trip> anchor_trip(const Voxels& voxels, const Octree& tree, Query query);

/// The answer to a query for which `anchor_trip` has none.
Result unanchored_result(Query query);

/// Gives `result` the path from the exact start to the exact goal, with `via` between the two
/// anchors, and its cost.
void add_path(Result& result, const Voxels& voxels, const Trip& trip,
              std::span<const FinePoint> via, bool shortcut);

}  // namespace navbench::detail
