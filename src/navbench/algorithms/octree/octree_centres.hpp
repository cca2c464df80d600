// An octree's leaves as a graph with fixed costs. A step goes from a leaf's centre to the middle of
// the face that it shares with its neighbour, and on to the neighbour's centre. The straight line
// between the centres would not do: between leaves of unequal size it can cut through a third.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "navbench/algorithms/octree/octree_trip.hpp"
#include "navbench/core/compiler.hpp"
#include "navbench/core/trace.hpp"

namespace navbench::detail {

/// Costs are whole numbers, so that equal routes tie and rounding never reopens a leaf. Steps are
/// rounded up and estimates down, which keeps the heuristic consistent.
class CentreSpace {
 public:
  using Node = Octree::LeafId;
  /// The parent.
  using Link = Octree::LeafId;
  using Cost = std::int64_t;
  /// The cost of a voxel's width. A route through every voxel of the largest map still fits.
  static constexpr double unit = 1 << 28;

  CentreSpace(const Octree& tree, bool has_body) : tree_(&tree), has_body_(has_body) {}

  FinePoint centre(Node leaf) const { return fine_centre_of(box(leaf)); }

  template <class Visit>
  void for_each_successor(Node leaf, Link /*parent*/, Visit visit) const {
    const FinePoint from = centre(leaf);
    for (const Octree::Link link : tree_->links(tree_->leaves()[leaf])) {
      const Node next = link.leaf;
      const FinePoint face = face_centre(leaf, next);
      const double step =
          has_body_ ? body_step(leaf, next) : length(from, face) + length(face, centre(next));
      visit(next, static_cast<Cost>(step) + 1, leaf);
    }
  }
  static Link start_link(Node leaf) { return leaf; }
  static Node parent(Node /*leaf*/, Link link) { return link; }

  static Cost estimate(FinePoint from, FinePoint goal, double weight) {
    return static_cast<Cost>(weight * length(from, goal));
  }

  /// The points of a route through `leaves`, which are listed from the goal back to the start.
  /// Within one leaf there is no need for any.
  std::vector<FinePoint> route(std::span<const Node> leaves) const {
    if (leaves.size() == 1) return {};
    std::vector<FinePoint> points{centre(leaves.back())};
    for (std::size_t i = leaves.size() - 1; i > 0; --i) {
      const auto [exit, entry] = crossing(leaves[i], leaves[i - 1]);
      points.insert(points.end(), {exit, entry, centre(leaves[i - 1])});
    }
    return points;
  }

  TraceEvent event(TraceEvent::Kind kind, Node leaf, Node from, Cost g, Cost key) const {
    return {kind, position_of(centre(leaf)), position_of(centre(from)),
            static_cast<double>(g) / unit, static_cast<double>(key) / unit};
  }

 private:
  Box box(Node leaf) const { return tree_->leaves()[leaf].box(); }

  FinePoint face_centre(Node one, Node other) const {
    return fine_centre_of(meeting_of(box(one), box(other)));
  }

  /// For a point, both are the middle of the shared face.
  std::array<FinePoint, 2> crossing(Node from, Node to) const {
    const FinePoint middle = face_centre(from, to);
    return has_body_ ? body_crossing(box(from), box(to), middle) : std::array{middle, middle};
  }

  NAVBENCH_NOINLINE double body_step(Node from, Node to) const {
    const auto [exit, entry] = crossing(from, to);
    return length(centre(from), exit) + unit + length(entry, centre(to));
  }

  static double length(FinePoint a, FinePoint b) {
    const double x = a[0] - b[0];
    const double y = a[1] - b[1];
    const double z = a[2] - b[2];
    return std::sqrt(x * x + y * y + z * z) * (unit / fine_per_voxel);
  }

  const Octree* tree_;
  bool has_body_;
};

/// Orders leaves by the straight line to the centre of the goal's leaf.
struct CentreOrder {
  CentreSpace space;
  LeafOrdering ordering;
  FinePoint goal{};

  CentreSpace::Cost key(CentreSpace::Node leaf, CentreSpace::Cost g) const {
    const FinePoint from = space.centre(leaf);
    return ordering.greedy ? CentreSpace::estimate(from, goal, 1)
                           : g + CentreSpace::estimate(from, goal, ordering.weight);
  }
  bool reopens() const { return ordering.reopens(); }
};

}  // namespace navbench::detail
