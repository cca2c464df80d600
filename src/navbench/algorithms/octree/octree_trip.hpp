// How a query enters and leaves the octree's leaves, whatever searches between them.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "navbench/algorithms/octree/agent_sight.hpp"
#include "navbench/core/query.hpp"
#include "navbench/world/octree.hpp"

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

inline Cell nearest_in(Box box, Cell cell) {
  return {std::clamp(cell.x, box.low.x, box.high.x), std::clamp(cell.y, box.low.y, box.high.y),
          std::clamp(cell.z, box.low.z, box.high.z)};
}

/// What two boxes have in common. For two that share a face it is empty across that face alone, and
/// its centre is the face's.
inline Box meeting_of(Box a, Box b) {
  return {
      {std::max(a.low.x, b.low.x), std::max(a.low.y, b.low.y), std::max(a.low.z, b.low.z)},
      {std::min(a.high.x, b.high.x), std::min(a.high.y, b.high.y), std::min(a.high.z, b.high.z)}};
}

/// Where a body leaves one leaf and where it enters the next, to cross their face near `point`.
///
/// The tree is of the voxels at whose centres the body fits. It then fits anywhere among the
/// centres of one leaf, and on a square crossing between centres of the two, but not in a leaf's
/// outer half voxel.
std::array<FinePoint, 2> body_crossing(Box from, Box to, FinePoint point);

/// Empty if an endpoint has no anchor.
std::optional<Trip> anchor_trip(const AgentSight& sight, const Octree& tree, Query query);

/// The answer to a query for which `anchor_trip` has none.
Result unanchored_result(Query query);

/// The points from the exact start to the exact goal, with `via` between the two anchors.
std::vector<FinePoint> way_of(const AgentSight& sight, const Trip& trip,
                              std::span<const FinePoint> via, bool shortcut);

/// Gives `result` that path, and its length as the cost.
void add_path(Result& result, std::span<const FinePoint> way);

}  // namespace navbench::detail
