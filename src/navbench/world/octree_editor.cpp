// Brings an octree up to date, by dividing and merging only the cubes that hold a change.
#include <algorithm>
#include <array>
#include <bit>

#include "navbench/core/boxes.hpp"
#include "navbench/world/octree.hpp"

namespace navbench::detail {
namespace {

using Kind = Octree::Node::Kind;
constexpr std::uint32_t faces = 6;

/// A bit for each child of the cube that has a cell in `box`, given that the cube has one.
unsigned children_in(Box box, Cell low, int half) {
  const Cell middle = low + Cell{half, half, half};
  const auto sides = [](int from, int to, int plane, unsigned lower) {
    return (from < plane ? lower : 0) | (to >= plane ? ~lower : 0);
  };
  return sides(box.low.x, box.high.x, middle.x, 0x55) &
         sides(box.low.y, box.high.y, middle.y, 0x33) &
         sides(box.low.z, box.high.z, middle.z, 0x0F) & 0xFF;
}

}  // namespace

class Octree::Editor {
 public:
  Editor(const Voxels& voxels, Octree& tree) : voxels_(voxels), tree_(tree) {}

  void divide_anew(Box change) {
    change_ = change;
    const int side = 1 << tree_.root_level_;
    tree_.root_ = numbered(redo(tree_.root_, {}, side), {}, side);
  }

  /// New leaves get all their links, and their neighbours, old and new, those of one face.
  void link_anew() {
    // Only by now is it settled which leaves there are, and so which of their IDs are new.
    is_new_.resize(tree_.leaves_.size());
    std::erase_if(added_, [&](LeafId id) {
      const bool is_repeated = is_new(id);
      is_new_[id] = true;
      return is_repeated;
    });
    // Most of the leaves that have gone had only each other for neighbours.
    std::erase_if(stale_faces_, [&](std::uint32_t stale) {
      return is_new(stale / 8) || tree_.leaves_[stale / 8].box().empty();
    });
    for (const LeafId id : added_) {
      if (!relink(id, (1U << faces) - 1)) continue;
      for (const Link link : links_) {
        if (!is_new(link.leaf)) stale_faces_.push_back(facing_back(link));
      }
    }
    std::ranges::sort(stale_faces_);
    for (auto stale = stale_faces_.begin(); stale != stale_faces_.end();) {
      const LeafId id = *stale / 8;
      unsigned which = 0;
      for (; stale != stale_faces_.end() && *stale / 8 == id; ++stale) which |= 1U << *stale % 8;
      relink(id, which);
    }
  }

 private:
  /// A free cube gets its LeafId only once it is known not to merge with its siblings.
  static constexpr Node unnumbered{Kind::free, max_leaves};

  static bool has_leaf(Node node) { return node.kind == Kind::free && node.index != max_leaves; }
  /// Eight times the leaf that a link leads to, plus the face by which it arrives.
  static std::uint32_t facing_back(Link link) { return link.leaf * 8U + (link.face ^ 1U); }
  bool is_new(LeafId id) const { return is_new_[id]; }

  /// What becomes of a node whose cube holds some of the change.
  Node redo(Node node, Cell low, int side) {
    if (side == Voxels::chunk_side && voxels_.is_chunk_open(in_cubes({low, low}, side).low)) {
      return uniform(node, Kind::free);
    }
    // Larger cubes are judged by their children, most of which are known already.
    constexpr int quickly_read = 4;
    if (side <= std::max(tree_.min_leaf_, quickly_read)) {
      const Content content = content_of_cube(low, side);
      if (content == Content::free) return uniform(node, Kind::free);
      if (content == Content::blocked || side <= tree_.min_leaf_) {
        return uniform(node, Kind::blocked);
      }
    }
    const int half = side / 2;
    const unsigned changed = children_in(change_, low, half);
    std::array<Node, children> parts{};
    bool all_free = true;
    bool all_blocked = true;
    for (int i = 0; i < children; ++i) {
      const Cell corner = corner_of(low, half, i);
      if (!tree_.extent_.contains(corner)) continue;
      if (node.kind == Kind::parent) parts[i] = tree_.nodes_[node.index + i];
      if (node.kind == Kind::free) parts[i] = unnumbered;
      if ((changed >> i & 1U) != 0) parts[i] = redo(parts[i], corner, half);
      if (node.kind == Kind::parent) tree_.nodes_[node.index + i] = parts[i];
      all_free &= parts[i].kind == Kind::free;
      all_blocked &= parts[i].kind == Kind::blocked;
    }
    if (all_free || all_blocked) return uniform(node, all_free ? Kind::free : Kind::blocked);

    if (node.kind != Kind::parent) {
      release(node);
      if (tree_.nodes_.size() >= std::size_t{2} * max_leaves) refuse_as_too_intricate();
      node = Node{Kind::parent, tree_.nodes_.take(children)};
    }
    for (int i = 0; i < children; ++i) {
      tree_.nodes_[node.index + i] = numbered(parts[i], corner_of(low, half, i), half);
    }
    return node;
  }

  /// Only a `min_leaf` of several chunks calls for more than one.
  Content content_of_cube(Cell low, int side) const {
    if (side <= Voxels::chunk_side) return content_of(voxels_, tree_.cube(low, side));
    for (int i = 0; i < children; ++i) {
      const Cell corner = corner_of(low, side / 2, i);
      if (tree_.extent_.contains(corner) && content_of_cube(corner, side / 2) != Content::free) {
        return Content::mixed;
      }
    }
    return Content::free;
  }

  Node uniform(Node node, Kind kind) {
    if (node.kind == kind) return node;
    release(node);
    return kind == Kind::free ? unnumbered : Node{};
  }

  Node numbered(Node node, Cell low, int side) {
    if (node.kind != Kind::free || has_leaf(node)) return node;
    if (tree_.leaves_.size() == max_leaves) refuse_as_too_intricate();
    const LeafId id = tree_.leaves_.take();
    const Box box = tree_.cube(low, side);
    tree_.leaves_[id] = {.low = box.low, .high = box.high};
    ++tree_.leaf_count_;
    added_.push_back(id);
    return Node{Kind::free, id};
  }

  void release(Node node) {
    if (node.kind == Kind::parent) {
      for (int i = 0; i < children; ++i) release(tree_.nodes_[node.index + i]);
      tree_.nodes_.give_back(node.index, children);
    }
    if (!has_leaf(node)) return;
    Leaf& leaf = tree_.leaves_[node.index];
    for (const Link link : tree_.links(leaf)) stale_faces_.push_back(facing_back(link));
    drop_links(leaf);
    leaf = {.low = {1}, .high = {0}};
    tree_.leaves_.give_back(node.index);
    --tree_.leaf_count_;
  }

  void drop_links(const Leaf& leaf) {
    tree_.links_.give_back(leaf.first_link, leaf.link_count);
    tree_.link_count_ -= leaf.link_count;
  }

  /// Finds the links of some faces anew, and leaves all in `links_`. False if the ID is vacant.
  bool relink(LeafId id, unsigned which_faces) {
    Leaf& leaf = tree_.leaves_[id];
    if (leaf.box().empty()) return false;
    find_ancestors(leaf.low);
    links_.clear();
    const auto old = tree_.links(leaf);
    auto next = old.begin();
    for (std::uint32_t face = 0; face < faces; ++face) {
      const auto end = std::find_if(next, old.end(), [=](Link link) { return link.face != face; });
      if ((which_faces >> face & 1U) != 0) {
        link_face(leaf.box(), face);
      } else {
        links_.insert(links_.end(), next, end);
      }
      next = end;
    }
    drop_links(leaf);
    leaf.link_count = static_cast<std::uint32_t>(links_.size());
    if (tree_.links_.size() + 2 * links_.size() > UINT32_MAX) refuse_as_too_intricate();
    leaf.first_link = links_.empty() ? 0 : tree_.links_.take(leaf.link_count);
    for (std::size_t i = 0; i < links_.size(); ++i) tree_.links_[leaf.first_link + i] = links_[i];
    tree_.link_count_ += leaf.link_count;
    return true;
  }

  void find_ancestors(Cell cell) {
    level_ = tree_.root_level_;
    for (Node node = tree_.root_; node.kind == Kind::parent;) {
      ancestors_[level_--] = node;
      node = tree_.nodes_[node.index + child_holding(cell, level_)];
    }
  }

  /// Goes up to the lowest ancestor that holds both sides of the face, and down the other side.
  void link_face(Box box, std::uint32_t face) {
    const auto axis = cell_axes[face / 2];
    Cell beyond = box.low;
    beyond.*axis = face % 2 == 1 ? box.high.*axis + 1 : box.low.*axis - 1;
    if (!tree_.extent_.contains(beyond)) return;
    int level =
        static_cast<int>(std::bit_width(static_cast<unsigned>(beyond.*axis ^ box.low.*axis)));
    Node node = ancestors_[level];
    while (level > level_ && node.kind == Kind::parent) {
      node = tree_.nodes_[node.index + child_holding(beyond, --level)];
    }
    link_near_side(node, face);
  }

  /// In the order of a fresh tree's links, so that searches go the same way in both.
  void link_near_side(Node node, std::uint32_t face) {
    if (node.kind == Kind::free) links_.push_back({node.index, face});
    if (node.kind != Kind::parent) return;
    for (std::uint32_t i = 0; i < children; ++i) {
      if ((i >> face / 2 & 1U) != face % 2) link_near_side(tree_.nodes_[node.index + i], face);
    }
  }

  const Voxels& voxels_;
  Octree& tree_;
  Box change_;
  std::vector<LeafId> added_;
  std::vector<bool> is_new_;
  /// As `facing_back` gives them.
  std::vector<std::uint32_t> stale_faces_;

  /// Of the leaf being linked: its links, its level, and the nodes above it by their levels.
  std::vector<Link> links_;
  int level_ = 0;
  std::array<Node, 32> ancestors_{};
};

void Octree::update(const Voxels& voxels, Changes changes) {
  Editor editor(voxels, *this);
  for_each_change(changes, extent_, 0, [&](Box box) { editor.divide_anew(box); });
  editor.link_anew();
}

}  // namespace navbench::detail
