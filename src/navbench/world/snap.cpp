// Branch and bound, as in a k-d tree (Friedman, Bentley and Finkel, 1977): a box is halved, the
// nearer half is searched first, and a box that cannot hold a better cell is passed over.
#include "navbench/world/snap.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <climits>

#include "navbench/core/boxes.hpp"

namespace navbench::detail {

struct FreeBounds::Node {
  /// The least box that holds the free cells of its part of the map.
  Box free;
  /// Null for a half with no free cell, and both null in a leaf.
  std::array<std::shared_ptr<const Node>, 2> halves{};
};

namespace {

using Node = FreeBounds::Node;
using Tree = std::shared_ptr<const Node>;

int Cell::* longest_axis(Box box) {
  return std::ranges::max(cell_axes, {},
                          [size = box.high - box.low](auto axis) { return size.*axis; });
}

/// The lower half is a power of two long, so the halves of a whole map follow its chunks.
std::array<Box, 2> halves_of(Box box) {
  const auto axis = longest_axis(box);
  Box lower = box;
  Box upper = box;
  upper.low.*axis +=
      static_cast<int>(std::bit_floor(static_cast<unsigned>(box.high.*axis - box.low.*axis)));
  lower.high.*axis = upper.low.*axis - 1;
  return {lower, upper};
}

/// The bounds of the free cells in one row of a leaf. It may be empty.
Box free_part(const World& world, const Terrain& terrain, Box row) {
  constexpr int side = Voxels::chunk_side;
  auto& [low, high] = row;
  if (const Voxels* voxels = world.voxels()) {
    const std::uint32_t bits = voxels->free_bits(low.x / side, low.y, low.z);
    high.x = low.x + side - 1 - std::countl_zero(bits);
    low.x += std::countr_zero(bits);
    return row;
  }
  const std::string_view letters = world.grid()->row(low.y);
  while (low.x <= high.x && !terrain.is_free(letters[low.x])) ++low.x;
  while (low.x < high.x && !terrain.is_free(letters[high.x])) --high.x;
  return row;
}

Tree leaf_of(const World& world, const Terrain& terrain, Box box) {
  const Voxels* voxels = world.voxels();
  if (voxels != nullptr && voxels->is_chunk_open(in_cubes(box, Voxels::chunk_side).low))
    return std::make_shared<const Node>(Node{box});
  std::optional<Box> free;
  for_each_cell({box.low, {box.low.x, box.high.y, box.high.z}}, [&](Cell first) {
    const Box part = free_part(world, terrain, {first, {box.high.x, first.y, first.z}});
    if (!part.empty()) free = hull(free.value_or(part), part);
  });
  return free ? std::make_shared<const Node>(Node{*free}) : nullptr;
}

/// The tree of `box`, given one that is right outside `change`.
Tree tree_of(const World& world, const Terrain& terrain, Box box, const Tree& earlier, Box change) {
  if (!overlap(box, change)) return earlier;
  const int leaf_side = world.voxels() != nullptr ? Voxels::chunk_side : 128;
  if ((box.high - box.low).*longest_axis(box) < leaf_side) return leaf_of(world, terrain, box);
  Node node = earlier ? *earlier : Node();
  auto& [lower, upper] = node.halves;
  lower = tree_of(world, terrain, halves_of(box)[0], lower, change);
  upper = tree_of(world, terrain, halves_of(box)[1], upper, change);
  if (!lower && !upper) return nullptr;
  node.free = hull((lower ? lower : upper)->free, (upper ? upper : lower)->free);
  return std::make_shared<const Node>(std::move(node));
}

class NearestSearch {
 public:
  NearestSearch(const World& world, const Terrain& terrain, Cell from, double radius)
      : world_(world), terrain_(terrain), from_(from), best_{radius, none, none, none} {}

  std::optional<Cell> found() const {
    return best_.x == none ? std::nullopt : std::optional(Cell{best_.x, best_.y, best_.z});
  }

  void search(const Node& node) {
    const Node* first = node.halves[0].get();
    const Node* second = node.halves[1].get();
    if (!first && !second) return search(node.free);
    if (!(bound(node.free) < best_)) return;
    if (!first || (second && bound(second->free) < bound(first->free))) std::swap(first, second);
    search(*first);
    if (second) search(*second);
  }

  void search(Box box) {
    constexpr std::uint64_t few_cells = 32;
    if (!(bound(box) < best_)) return;
    if (extent_of(box).cells() <= few_cells) {
      return for_each_cell(box, [this](Cell cell) {
        if (world_.is_free(cell, terrain_)) best_ = std::min(best_, bound({cell, cell}));
      });
    }
    auto [first, second] = halves_of(box);
    if (bound(second) < bound(first)) std::swap(first, second);
    search(first);
    search(second);
  }

 private:
  static constexpr int none = INT_MAX;

  /// The order in which cells are preferred.
  struct Rank {
    double away;
    int z;
    int y;
    int x;

    friend auto operator<=>(const Rank&, const Rank&) = default;
  };

  /// No cell of the box ranks before it. For one cell it is exact.
  Rank bound(Box box) const {
    const auto [low, high] = box;
    const Cell nearest{std::clamp(from_.x, low.x, high.x), std::clamp(from_.y, low.y, high.y),
                       std::clamp(from_.z, low.z, high.z)};
    return {distance(centre_of(from_), centre_of(nearest)), low.z, low.y, low.x};
  }

  const World& world_;
  const Terrain& terrain_;
  Cell from_;
  Rank best_;
};

}  // namespace

FreeBounds::FreeBounds(const World& world, const Terrain& terrain)
    : root_(tree_of(world, terrain, box_of(world.extent()), nullptr, box_of(world.extent()))) {}

FreeBounds FreeBounds::after(const World& world, const Terrain& terrain, Changes changes) const {
  FreeBounds next = *this;
  for_each_change(changes, world.extent(), 0, [&](Box change) {
    next.root_ = tree_of(world, terrain, box_of(world.extent()), next.root_, change);
  });
  return next;
}

std::optional<Cell> nearest_free_cell(const World& world, const Terrain& terrain, Cell cell,
                                      double radius, const FreeBounds* bounds) {
  if (world.is_free(cell, terrain)) return cell;
  NearestSearch nearest(world, terrain, cell, radius);
  if (bounds == nullptr) {
    nearest.search(box_of(world.extent()));
  } else if (bounds->root() != nullptr) {
    nearest.search(*bounds->root());
  }
  return nearest.found();
}

}  // namespace navbench::detail
