#include "navbench/algorithms/octree/octree_portals.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <limits>

#include "navbench/core/compiler.hpp"

namespace navbench::detail {
namespace {

/// No key is above the one, or below the other.
constexpr float unseen_leaf = std::numeric_limits<float>::infinity();
constexpr float closed_leaf = -1;

constexpr float buckets_per_voxel = 8;
/// Keys beyond two million voxels share this bucket, which bounds the open list's memory.
constexpr float last_bucket = 1 << 24;

/// From a voxel's centre to its face, and to the rim within which a portal point must stay. The
/// gap keeps every bend off the edges of blocked voxels. A float holds both exactly on any map.
constexpr float to_face = 0.5F;
constexpr float to_rim = to_face - 1.0F / fine_per_voxel;
constexpr int faces = 6;
/// By face, how far the points of a portal reach beyond the centres of a leaf's outer voxels.
constexpr Float4 reach[faces] = {{to_face, to_rim, to_rim}, {to_face, to_rim, to_rim},
                                 {to_rim, to_face, to_rim}, {to_rim, to_face, to_rim},
                                 {to_rim, to_rim, to_face}, {to_rim, to_rim, to_face}};

/// Loads the four words at `offset` in `record`.
template <class Lanes, class Record>
Lanes load(const Record& record, std::size_t offset) {
  Lanes lanes;
  std::memcpy(&lanes, reinterpret_cast<const char*>(&record) + offset, sizeof lanes);
  return lanes;
}

Float4 low_of(const Octree::Leaf& leaf) {
  return NAVBENCH_CONVERT(Float4, load<Int4>(leaf, offsetof(Octree::Leaf, low)));
}
Float4 high_of(const Octree::Leaf& leaf) {
  return NAVBENCH_CONVERT(Float4, load<Int4>(leaf, offsetof(Octree::Leaf, high)));
}
Float4 vector_of(Cell cell) { return NAVBENCH_CONVERT(Float4, (Int4{cell.x, cell.y, cell.z})); }

Float4 larger(Float4 a, Float4 b) { return NAVBENCH_SELECT(a > b, a, b); }
Float4 smaller(Float4 a, Float4 b) { return NAVBENCH_SELECT(a < b, a, b); }
Float4 clamped(Float4 v, Float4 low, Float4 high) { return smaller(larger(v, low), high); }
Float4 absolute(Float4 v) { return larger(v, -v); }

float length(Float4 v) {
  v *= v;
  return std::sqrt(v[0] + v[1] + v[2]);
}

/// For each face of `leaf`, where the shortest way from `from` to `goal` meets that face's plane,
/// moved inside the face's rim. A goal on the near side of the plane is reached by reflection.
std::array<Float4, faces> aims_of(const Octree::Leaf& leaf, Float4 from, Float4 goal) {
  const Float4 low = low_of(leaf);
  const Float4 high = high_of(leaf);
  std::array<Float4, faces> aims;
  for (int upper = 0; upper < 2; ++upper) {
    const Float4 planes = upper != 0 ? high + to_face : low - to_face;
    // The goal is a voxel's centre, so it is on no plane and the divisor is never 0.
    const Float4 before = absolute(planes - from);
    const Float4 share = before / (before + absolute(goal - planes));
    for (int axis = 0; axis < 3; ++axis) {
      const Float4 aim = clamped(from + (goal - from) * share[axis], low - to_rim, high + to_rim);
      aims[2 * axis + upper] = NAVBENCH_SELECT((Int4{0, 1, 2, 3} == axis), planes, aim);
    }
  }
  return aims;
}

Position widened(std::array<float, 3> point) { return {point[0], point[1], point[2]}; }

FinePoint rounded(std::array<float, 3> point) {
  const auto fine = [](double value) {
    return static_cast<int>(std::lround((value + 0.5) * fine_per_voxel));
  };
  return {fine(point[0]), fine(point[1]), fine(point[2])};
}

}  // namespace

PortalSearch::PortalSearch(const Octree& tree, LeafOrdering ordering, bool has_body)
    : tree_(&tree),
      g_share_(ordering.greedy ? 0 : static_cast<float>(1 / std::max(ordering.weight, 1.0))),
      h_share_(ordering.greedy ? 1 : static_cast<float>(std::min(ordering.weight, 1.0))),
      has_body_(has_body),
      best_keys_(tree.leaves().size(), unseen_leaf),
      visits_(first_visit + 1) {}

void PortalSearch::follow(const Octree& tree) {
  tree_ = &tree;
  best_keys_.resize(std::max(best_keys_.size(), tree.leaves().size()), unseen_leaf);
}

void PortalSearch::reset() {
  for (VisitId id = first_visit; id < visit_count_; ++id)
    best_keys_[visits_[id].leaf] = unseen_leaf;
  for (std::size_t i = lowest_bucket_; i < bucket_end_; ++i) buckets_[i] = no_visit;
  lowest_bucket_ = std::numeric_limits<std::size_t>::max();
  bucket_end_ = 0;
  expanded_ = 0;
}

void PortalSearch::start(const Trip& trip, Trace* trace) {
  reset();
  goal_ = vector_of(trip.goal.cell);
  goal_leaf_ = trip.goal.leaf;
  const Float4 from = vector_of(trip.start.cell);
  visits_[first_visit] = {.point = {from[0], from[1], from[2]},
                          .g = 0,
                          .key = h_share_ * length(goal_ - from),
                          .leaf = trip.start.leaf,
                          .parent = no_visit,
                          .next_in_bucket = no_visit};
  visit_count_ = first_visit + 1;
  open(first_visit);
  if (trace != nullptr) record(TraceEvent::Kind::generate, first_visit, *trace);
}

inline void PortalSearch::open(VisitId id) {
  Visit& visit = visits_[id];
  const std::size_t bucket = static_cast<int>(std::min(visit.key * buckets_per_voxel, last_bucket));
  if (bucket >= buckets_.size()) buckets_.resize(bucket + 1);
  best_keys_[visit.leaf] = visit.key;
  visit.next_in_bucket = buckets_[bucket];
  buckets_[bucket] = id;
  lowest_bucket_ = std::min(lowest_bucket_, bucket);
  bucket_end_ = std::max(bucket_end_, bucket + 1);
  NAVBENCH_PREFETCH(tree_->links(tree_->leaves()[visit.leaf]).data());
}

/// Leaves it at the head of the lowest bucket, and drops the superseded visits before it.
inline PortalSearch::VisitId PortalSearch::cheapest_open() {
  for (; lowest_bucket_ < bucket_end_; ++lowest_bucket_) {
    for (VisitId& id = buckets_[lowest_bucket_]; id != no_visit; id = visits_[id].next_in_bucket) {
      if (visits_[id].key == best_keys_[visits_[id].leaf]) return id;
    }
  }
  return no_visit;
}

inline void PortalSearch::expand(VisitId id) {
  const Octree::Leaf* const leaves = tree_->leaves().data();
  const Octree::Leaf& leaf = leaves[visits_[id].leaf];
  const std::size_t room = std::size_t{visit_count_} + leaf.link_count;
  if (room > visits_.size()) visits_.resize(2 * room);

  const auto from = load<Float4>(visits_[id], offsetof(Visit, point));
  const float g_before = visits_[id].g;
  const Float4 goal = goal_;
  const float g_share = g_share_;
  const float h_share = h_share_;
  const auto aims = aims_of(leaf, from, goal);

  // Whether a link improves on its leaf is a coin toss to the processor. So each one is written
  // out, without a branch, and the next overwrites it unless it does.
  Visit* next = visits_.data() + visit_count_;
  for (const Octree::Link link : tree_->links(leaf)) {
    const Octree::Leaf& beyond = leaves[link.leaf];
    const Float4 point = clamped(aims[link.face], low_of(beyond) - reach[link.face],
                                 high_of(beyond) + reach[link.face]);
    const float g = g_before + length(point - from);
    const float key = g_share * g + h_share * length(goal - point);
    *next = {{point[0], point[1], point[2]}, g, key, link.leaf, id, no_visit};
    next += key < best_keys_[link.leaf] ? 1 : 0;
  }
  const VisitId first = visit_count_;
  const auto end = static_cast<VisitId>(next - visits_.data());
  visit_count_ = end;
  for (VisitId child = first; child < end; ++child) open(child);
}

Status PortalSearch::advance(std::uint64_t max_expanded, Trace* trace) {
  for (std::uint64_t done = 0;; ++done) {
    const VisitId id = cheapest_open();
    if (id == no_visit) return Status::no_path;
    if (visits_[id].leaf == goal_leaf_) {
      arrival_ = id;
      return Status::found;
    }
    if (done == max_expanded) return Status::limit;
    buckets_[lowest_bucket_] = visits_[id].next_in_bucket;
    best_keys_[visits_[id].leaf] = closed_leaf;
    const VisitId first_child = visit_count_;
    expand(id);
    ++expanded_;
    if (trace == nullptr) continue;
    record(TraceEvent::Kind::expand, id, *trace);
    for (VisitId child = first_child; child < visit_count_; ++child) {
      record(TraceEvent::Kind::generate, child, *trace);
    }
  }
}

void PortalSearch::record(TraceEvent::Kind kind, VisitId id, Trace& trace) const {
  const Visit& visit = visits_[id];
  const bool has_parent = kind == TraceEvent::Kind::generate && visit.parent != no_visit;
  trace.push_back({.kind = kind,
                   .node = widened(visit.point),
                   .parent = widened(visits_[has_parent ? visit.parent : id].point),
                   .g = visit.g,
                   .f = g_share_ > 0 ? visit.key / g_share_ : visit.key});
}

std::vector<FinePoint> PortalSearch::route() const {
  std::vector<FinePoint> points;
  for (VisitId id = arrival_; id != first_visit; id = visits_[id].parent) {
    const Visit& visit = visits_[id];
    if (!has_body_) {
      points.push_back(rounded(visit.point));
      continue;
    }
    const auto [exit, entry] =
        body_crossing(tree_->leaves()[visits_[visit.parent].leaf].box(),
                      tree_->leaves()[visit.leaf].box(), rounded(visit.point));
    points.insert(points.end(), {entry, exit});
  }
  std::ranges::reverse(points);
  return points;
}

std::size_t PortalSearch::bytes() const {
  return best_keys_.capacity() * sizeof(float) + visits_.capacity() * sizeof(Visit) +
         buckets_.capacity() * sizeof(VisitId);
}

}  // namespace navbench::detail
