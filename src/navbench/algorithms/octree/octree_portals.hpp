// A* over an octree's leaves, in which a leaf is entered at a point on the face that it shares with
// its parent: the portal. Of the ways into a leaf, the one with the least f is kept.
//
// That point depends on the path so far, so the leaves are not a graph with fixed costs, and the
// search has a loop of its own. It promises a legal path, not the shortest, and so it can use
// single-precision vectors and an open list that sorts only to an eighth of a voxel.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "navbench/algorithms/octree/octree_trip.hpp"
#include "navbench/core/compiler.hpp"
#include "navbench/core/trace.hpp"

namespace navbench::detail {

class PortalSearch {
 public:
  PortalSearch(const Octree& tree, LeafOrdering ordering, bool has_body);

  /// Moves on to another version of the tree. Call `start` next.
  void follow(const Octree& tree);

  void start(const Trip& trip, Trace* trace);

  /// Returns `found`, `no_path`, or `limit` if it needs more than `max_expanded` expansions.
  Status advance(std::uint64_t max_expanded, Trace* trace);

  /// After `found`, the portal points from the start to the goal. A body has two for each portal.
  std::vector<FinePoint> route() const;

  std::uint64_t expanded() const { return expanded_; }
  std::uint64_t generated() const { return visit_count_ - first_visit; }
  std::size_t bytes() const;

 private:
  /// x, y, z and a lane that is ignored.
  using VisitId = std::uint32_t;
  static constexpr VisitId no_visit = 0;
  static constexpr VisitId first_visit = 1;

  /// One way into a leaf. It never changes once it is open, so its descendants' routes stay legal.
  struct Visit {
    std::array<float, 3> point;
    float g;
    float key;
    Octree::LeafId leaf;
    VisitId parent;
    VisitId next_in_bucket;
  };

  void reset();
  void open(VisitId id);
  VisitId cheapest_open();
  void expand(VisitId id);
  void record(TraceEvent::Kind kind, VisitId id, Trace& trace) const;

  const Octree* tree_;
  /// A key is g and h in these shares. The larger is 1, so a weight does not spread the keys.
  float g_share_;
  float h_share_;
  bool has_body_;

  Float4 goal_{};
  Octree::LeafId goal_leaf_ = 0;
  VisitId arrival_ = no_visit;
  std::uint64_t expanded_ = 0;

  /// For each leaf: the key of its open visit, or a mark that it is unseen or closed.
  std::vector<float> best_keys_;
  /// Those from `first_visit` up to `visit_count_` are in use.
  std::vector<Visit> visits_;
  VisitId visit_count_ = first_visit;

  /// The newest visit of each last-in-first-out bucket. Only those from `lowest_bucket_` up to
  /// `bucket_end_` can hold any.
  std::vector<VisitId> buckets_;
  std::size_t lowest_bucket_ = 0;
  std::size_t bucket_end_ = 0;
};

}  // namespace navbench::detail
