#include "navbench/algorithms/octree/leaf_parts.hpp"

#include <cmath>

#include "navbench/core/boxes.hpp"

namespace navbench::detail {
namespace {

/// The fewest straight steps from a voxel of one box to a voxel of the other.
int steps_between(Box a, Box b) {
  const auto [low, high] = meeting_of(a, b);
  return std::max(low.x - high.x, 0) + std::max(low.y - high.y, 0) + std::max(low.z - high.z, 0);
}

}  // namespace

void LeafParts::reset(const Octree& tree, const RoutePrices& prices, Grain grain) {
  tree_ = &tree;
  prices_ = &prices;
  grain_ = grain;
  could_be_finer_ = false;
  parts_.clear();
  roots_.resize(tree.leaves().size());
}

LeafParts::Id LeafParts::root_of(Octree::LeafId leaf) {
  Id& root = roots_[leaf];
  if (root >= parts_.size() || parts_[root].leaf != leaf) {
    root = static_cast<Id>(parts_.size());
    parts_.push_back({tree_->leaves()[leaf].box(), leaf});
  }
  return root;
}

LeafParts::Id LeafParts::halves_of(Id id) {
  if (parts_[id].halves != undecided) return parts_[id].halves;
  const Part whole = parts_[id];
  const Cell span = whole.box.high - whole.box.low;
  const auto longest = std::ranges::max(cell_axes, {}, [&](auto axis) { return span.*axis; });
  const int side = span.*longest + 1;
  const double reach = side == 1 ? INFINITY : prices_->least_reach_across(whole.box);
  if (std::isinf(reach) || (grain_ == Grain::coarse && 4 * side <= reach)) {
    could_be_finer_ |= !std::isinf(reach);
    return parts_[id].halves = uncut;
  }
  Part lower = whole;
  Part upper = whole;
  upper.box.low.*longest += side / 2;
  lower.box.high.*longest = upper.box.low.*longest - 1;
  parts_[id].halves = static_cast<Id>(parts_.size());
  parts_.insert(parts_.end(), {lower, upper});
  return parts_[id].halves;
}

LeafParts::Id LeafParts::holding(Anchor anchor) {
  Id id = root_of(anchor.leaf);
  for (Id lower = halves_of(id); lower != uncut; lower = halves_of(id)) {
    id = box(lower).contains(anchor.cell) ? lower : lower + 1;
  }
  return id;
}

void LeafParts::add_neighbours_within(Id id, Box box, std::vector<Id>& found) {
  const int steps = steps_between(parts_[id].box, box);
  if (steps > 1) return;
  if (const Id lower = halves_of(id); lower != uncut) {
    add_neighbours_within(lower, box, found);
    add_neighbours_within(lower + 1, box, found);
  } else if (steps == 1) {
    found.push_back(id);
  }
}

void LeafParts::find_neighbours(Id id, std::vector<Id>& found) {
  found.clear();
  const Part part = parts_[id];
  const Octree::Leaf& leaf = tree_->leaves()[part.leaf];
  add_neighbours_within(root_of(part.leaf), part.box, found);
  const Box ring = around(part.box, 3);
  if (leaf.box().contains(ring.low) && leaf.box().contains(ring.high)) return;
  for (const Octree::Link link : tree_->links(leaf)) {
    if (steps_between(tree_->leaves()[link.leaf].box(), part.box) == 1) {
      add_neighbours_within(root_of(link.leaf), part.box, found);
    }
  }
}

}  // namespace navbench::detail
