#include "navbench/world/octree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "navbench/core/error.hpp"

namespace navbench::detail {
namespace {

using Kind = Octree::Node::Kind;
constexpr int chunk_side = Voxels::chunk_side;

int level_that_holds(Extent extent) {
  const int longest = std::max({extent.width, extent.height, extent.depth});
  return std::countr_zero(std::bit_ceil(static_cast<unsigned>(longest)));
}

}  // namespace

void Octree::refuse_as_too_intricate() {
  throw InputError("the map is too intricate for an octree: try a larger min-leaf");
}

Octree::Content Octree::content_of(const Voxels& voxels, Box box) {
  const auto [low, high] = box;
  const Cell chunk{low.x / chunk_side, low.y / chunk_side, low.z / chunk_side};
  if (voxels.is_chunk_open(chunk)) return Content::free;
  const std::uint32_t span =
      (~0U << low.x % chunk_side) & (~0U >> (chunk_side - 1 - high.x % chunk_side));
  std::uint32_t free = 0;
  std::uint32_t blocked = 0;
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      const std::uint32_t row = voxels.free_bits(chunk.x, y, z);
      free |= row & span;
      blocked |= ~row & span;
    }
    if (free != 0 && blocked != 0) return Content::mixed;
  }
  return free != 0 ? Content::free : Content::blocked;
}

/// Makes the nodes and leaves, depth first.
class Octree::Divider {
 public:
  Divider(const Voxels& voxels, const Octree& tree) : voxels_(voxels), tree_(tree) {}

  /// `low` is inside the map.
  Node divide(Cell low, int side) {
    const Box box = tree_.cube(low, side);
    // A cube of many chunks is judged by its children, so that each chunk is asked only once.
    const Content content = side <= chunk_side ? content_of(voxels_, box) : Content::mixed;
    if (content == Content::free) return add_leaf(box);
    if (content == Content::blocked || side <= std::min(tree_.min_leaf_, chunk_side)) return {};

    const std::size_t leaves_before = leaves.size();
    const std::size_t nodes_before = nodes.size();
    const int half = side / 2;
    std::array<Node, children> parts{};
    bool all_free = true;
    for (int i = 0; i < children; ++i) {
      const Cell corner = corner_of(low, half, i);
      if (!voxels_.extent().contains(corner)) continue;
      parts[i] = divide(corner, half);
      all_free &= parts[i].kind == Kind::free;
    }
    if (all_free || side <= tree_.min_leaf_ || leaves.size() == leaves_before) {
      leaves.resize(leaves_before);
      nodes.resize(nodes_before);
      return all_free ? add_leaf(box) : Node{};
    }
    return add_parent(parts);
  }

  std::vector<Node> nodes;
  std::vector<Leaf> leaves;

 private:
  Node add_leaf(Box box) {
    const auto id = static_cast<LeafId>(leaves.size());
    if (id == max_leaves) refuse_as_too_intricate();
    leaves.push_back({.low = box.low, .high = box.high});
    return Node{Kind::free, id};
  }

  Node add_parent(const std::array<Node, children>& parts) {
    const auto first = static_cast<std::uint32_t>(nodes.size());
    if (first >= 2 * max_leaves) refuse_as_too_intricate();
    nodes.insert(nodes.end(), parts.begin(), parts.end());
    return Node{Kind::parent, first};
  }

  const Voxels& voxels_;
  const Octree& tree_;
};

/// Finds the leaves that share a face by walking down both sides of every dividing plane at once,
/// which takes constant time a link.
class Octree::Linker {
 public:
  explicit Linker(Octree& tree) : tree_(tree) {}

  void link() {
    for (int axis = 0; axis < 3; ++axis) pair_within_parents(axis);
    reserve_links();
    for (std::uint32_t axis = 0; axis < 3; ++axis) {
      for (const auto [lower, upper] : pairs_[axis]) append(upper, {lower, 2 * axis});
      for (const auto [lower, upper] : pairs_[axis]) append(lower, {upper, 2 * axis + 1});
    }
  }

 private:
  struct Pair {
    LeafId lower;
    LeafId upper;
  };

  void pair_within_parents(int axis) {
    const auto& nodes = tree_.nodes_;
    const std::size_t upper_half = std::size_t{1} << axis;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if ((i & upper_half) == 0) pair_across(nodes[i], nodes[i + upper_half], axis);
    }
  }

  void pair_across(Node lower, Node upper, int axis) {
    if (lower.kind == Kind::blocked || upper.kind == Kind::blocked) return;
    if (lower.kind == Kind::free && upper.kind == Kind::free) {
      pairs_[axis].push_back({lower.index, upper.index});
      return;
    }
    const int upper_half = 1 << axis;
    for (int i = 0; i < children; ++i) {
      if ((i & upper_half) == 0) pair_across(part(lower, i + upper_half), part(upper, i), axis);
    }
  }

  /// A leaf stands for each of its own eighths.
  Node part(Node node, int child) const {
    return node.kind == Kind::parent ? tree_.nodes_[node.index + child] : node;
  }

  void reserve_links() {
    for (const auto& pairs : pairs_) {
      for (const auto [lower, upper] : pairs) {
        ++tree_.leaves_[lower].link_count;
        ++tree_.leaves_[upper].link_count;
      }
    }
    std::uint64_t total = 0;
    for (LeafId id = 0; id < tree_.leaves_.size(); ++id) {
      Leaf& leaf = tree_.leaves_[id];
      leaf.first_link = static_cast<std::uint32_t>(total);
      total += leaf.link_count;
      leaf.link_count = 0;
    }
    if (total > std::numeric_limits<std::uint32_t>::max()) refuse_as_too_intricate();
    tree_.links_ = Pool(std::vector<Link>(total));
    tree_.link_count_ = total;
  }

  void append(LeafId from, Link link) {
    Leaf& leaf = tree_.leaves_[from];
    tree_.links_[leaf.first_link + leaf.link_count++] = link;
  }

  Octree& tree_;
  std::array<std::vector<Pair>, 3> pairs_;
};

Octree::Octree(const Voxels& voxels, int min_leaf)
    : extent_(voxels.extent()), min_leaf_(min_leaf), root_level_(level_that_holds(extent_)) {
  Divider divider(voxels, *this);
  root_ = divider.divide({}, 1 << root_level_);
  nodes_ = Pool(std::move(divider.nodes));
  leaves_ = Pool(std::move(divider.leaves));
  leaf_count_ = leaves_.size();
  Linker(*this).link();
}

std::optional<Octree::LeafId> Octree::find(Cell cell) const {
  if (!extent_.contains(cell)) return std::nullopt;
  Node node = root_;
  for (int level = root_level_ - 1; node.kind == Kind::parent; --level) {
    node = nodes_[node.index + child_holding(cell, level)];
  }
  if (node.kind == Kind::blocked) return std::nullopt;
  return LeafId{node.index};
}

std::size_t Octree::bytes() const {
  return nodes_.size() * sizeof(Node) + leaves_.size() * sizeof(Leaf) +
         links_.size() * sizeof(Link);
}

Octree::Statistics Octree::statistics() const {
  std::vector<std::uint64_t> by_level(root_level_ + 1);
  count_leaves(root_, root_level_, by_level);
  return {std::move(by_level), leaf_count_, link_count_, bytes()};
}

void Octree::count_leaves(Node node, int level, std::vector<std::uint64_t>& by_level) const {
  if (node.kind == Kind::free) ++by_level[level];
  if (node.kind != Kind::parent) return;
  for (int i = 0; i < children; ++i) count_leaves(nodes_[node.index + i], level - 1, by_level);
}

}  // namespace navbench::detail
