// The tree, its links and line of sight, each against brute force.
#include "navbench/world/octree.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <set>
#include <tuple>

#include "navbench/world/voxel_sight.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using test::voxels_of;

/// From, to, and the face.
using Links = std::multiset<std::tuple<unsigned, unsigned, unsigned>>;

std::vector<Cell> cells_of(Box box) {
  std::vector<Cell> cells;
  for (int z = box.low.z; z <= box.high.z; ++z) {
    for (int y = box.low.y; y <= box.high.y; ++y) {
      for (int x = box.low.x; x <= box.high.x; ++x) cells.push_back({x, y, z});
    }
  }
  return cells;
}

Box box_of(Extent extent) { return {{}, {extent.width - 1, extent.height - 1, extent.depth - 1}}; }

Box cube_around(Cell cell, int side, Extent extent) {
  const Cell low{cell.x / side * side, cell.y / side * side, cell.z / side * side};
  return clipped({low, low + Cell{side - 1, side - 1, side - 1}}, extent);
}

bool is_all_free(const Voxels& voxels, Box box) {
  return std::ranges::all_of(cells_of(box), [&](Cell cell) { return voxels.is_free(cell); });
}

Links stored_links(const Octree& tree) {
  Links links;
  for (unsigned from = 0; from < tree.leaves().size(); ++from) {
    for (const auto link : tree.links(tree.leaves()[from])) {
      links.emplace(from, unsigned{link.leaf}, unsigned{link.face});
    }
  }
  return links;
}

/// Symmetric, since every voxel looks both ways.
Links links_by_brute_force(const Octree& tree, Extent extent) {
  constexpr Cell across[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
  Links links;
  for (const Cell cell : cells_of(box_of(extent))) {
    const auto from = tree.find(cell);
    for (unsigned face = 0; from && face < 6; ++face) {
      const auto to = tree.find(cell + across[face]);
      if (to && to != from && !links.contains({*from, *to, face})) links.emplace(*from, *to, face);
    }
  }
  return links;
}

/// Spans several chunks, some of them open.
World sparse_world(Random& random) {
  const Extent extent{random.between(33, 99), random.between(1, 40), random.between(1, 6)};
  VoxelsBuilder builder(extent);
  for (int n = random.between(0, 3); n > 0; --n) {
    const Cell low = test::random_cell(extent, random);
    builder.fill({low, low + test::random_cell({9, 9, 9}, random)}, true);
  }
  return std::move(builder).build();
}

TEST(Octree, LinksLeavesAcrossLevels) {
  const World world = voxels_of({4, 4, 4}, {{2, 0, 0}});
  const Octree tree(*world.voxels());
  EXPECT_EQ(tree.statistics().leaves, 14U);
  EXPECT_EQ(tree.statistics().leaves_by_level, (std::vector<std::uint64_t>{7, 7, 0}));
  const auto& origin = tree.leaves()[*tree.find({0, 0, 0})];
  EXPECT_EQ(origin.box(), (Box{{0, 0, 0}, {1, 1, 1}}));
  EXPECT_EQ(tree.links(origin).size(), 5U);
  EXPECT_EQ(stored_links(tree), links_by_brute_force(tree, world.extent()));
}

TEST(Octree, PaddingNeitherSplitsALeafNorBelongsToIt) {
  const World world = voxels_of({301, 7, 45});
  const Octree tree(*world.voxels());
  ASSERT_EQ(tree.leaves().size(), 1U);
  EXPECT_EQ(tree.leaves()[0].box(), box_of(world.extent()));
  for (const Cell outside : {Cell{-1, 0, 0}, {301, 0, 0}, {0, 7, 0}, {0, 0, 45}, {512, 0, 0}}) {
    EXPECT_EQ(tree.find(outside), std::nullopt);
  }
}

TEST(Octree, ASolidMapHasNoLeaves) {
  const Octree tree(VoxelsBuilder({70, 3, 3}, /*blocked=*/true).build());
  EXPECT_EQ(tree.statistics().leaves, 0U);
  EXPECT_EQ(tree.find({1, 1, 1}), std::nullopt);
}

TEST(Octree, LeavesAndLinksMatchBruteForce) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const World world = seed % 5 == 0 ? sparse_world(random) : test::random_world(3, 13, random);
    const Voxels& voxels = *world.voxels();
    const int min_leaf = seed == 10 ? 64 : seed % 3 == 1 ? 2 : 1;
    const Octree tree(voxels, min_leaf);

    // Each leaf is the largest free cube at its place, and owns all of it.
    std::set<Cell> in_leaves;
    for (unsigned id = 0; id < tree.leaves().size(); ++id) {
      const Box box = tree.leaves()[id].box();
      int side = min_leaf;
      while (side < 128 && is_all_free(voxels, cube_around(box.low, 2 * side, world.extent()))) {
        side *= 2;
      }
      ASSERT_EQ(box, cube_around(box.low, side, world.extent()));
      for (const Cell cell : cells_of(box)) {
        ASSERT_TRUE(voxels.is_free(cell) && tree.find(cell) == id);
        in_leaves.insert(cell);
      }
    }
    for (const Cell cell : cells_of(box_of(world.extent()))) {
      if (in_leaves.contains(cell)) continue;
      ASSERT_EQ(tree.find(cell), std::nullopt);
      const Box cube = cube_around(cell, min_leaf, world.extent());
      if (cell == cube.low) {
        ASSERT_FALSE(is_all_free(voxels, cube));
      }
    }

    ASSERT_EQ(stored_links(tree), links_by_brute_force(tree, world.extent()));
    const auto [by_level, leaves, links, bytes] = tree.statistics();
    EXPECT_EQ(std::accumulate(by_level.begin(), by_level.end(), std::uint64_t{0}), leaves);
    EXPECT_EQ(links, stored_links(tree).size());
  }
}

/// By separating axes: the cell's three, and each of them crossed with the segment.
bool touches(FinePoint from, FinePoint to, Cell cell) {
  const FinePoint centre = fine_centre_of(cell);
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const int half = fine_per_voxel / 2;
    if (std::min(from[i], to[i]) > centre[i] + half) return false;
    if (std::max(from[i], to[i]) < centre[i] - half) return false;
    const int along_i = to[i] - from[i];
    const int along_j = to[j] - from[j];
    const int miss = (centre[i] - from[i]) * along_j - (centre[j] - from[j]) * along_i;
    if (std::abs(miss) > half * (std::abs(along_i) + std::abs(along_j))) return false;
  }
  return true;
}

TEST(VoxelSight, IsClearExactlyWhenNoBlockedVoxelIsTouched) {
  int clear = 0;
  int hidden = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const World world = seed % 2 == 0 ? sparse_world(random) : test::random_world(3, 6, random);
    const Extent extent = world.extent();
    std::vector<Cell> blocked = cells_of(box_of(extent));
    std::erase_if(blocked, [&](Cell cell) { return world.voxels()->is_free(cell); });
    for (int n = 0; n < 300; ++n) {
      // Coarse points meet edges and corners, and lie in faces, far more often.
      const int grain = n % 3 == 0 ? 1 : 4;
      const auto inside = [&](int size) {
        return grain * random.between(1, size * fine_per_voxel / grain - 1);
      };
      const FinePoint from{inside(extent.width), inside(extent.height), inside(extent.depth)};
      const FinePoint to{inside(extent.width), inside(extent.height), inside(extent.depth)};
      const bool expected =
          std::ranges::none_of(blocked, [&](Cell cell) { return touches(from, to, cell); });
      ASSERT_EQ(is_clear(*world.voxels(), from, to), expected) << "seed " << seed << ", " << n;
      ++(expected ? clear : hidden);
    }
  }
  EXPECT_GT(clear, 3000);
  EXPECT_GT(hidden, 3000);
}

TEST(VoxelSight, TheBorderIsNotClear) {
  const World world = voxels_of({2, 2, 2});
  EXPECT_TRUE(is_clear(*world.voxels(), {1, 1, 1}, {15, 15, 15}));
  EXPECT_FALSE(is_clear(*world.voxels(), {0, 1, 1}, {15, 15, 15}));
  EXPECT_FALSE(is_clear(*world.voxels(), {1, 1, 1}, {15, 16, 15}));
}

TEST(VoxelSight, ShortcutsKeepOnlyTheBendThatIsNeeded) {
  const World world = voxels_of({3, 3, 1}, {{1, 1, 0}});
  std::vector<FinePoint> path;
  for (const Cell cell : {Cell{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}}) {
    path.push_back(fine_centre_of(cell));
  }
  const std::vector<FinePoint> expected{path[0], path[2], path[4]};
  take_shortcuts([&](FinePoint a, FinePoint b) { return is_clear(*world.voxels(), a, b); }, path);
  EXPECT_EQ(path, expected);
}

}  // namespace
}  // namespace navbench::detail
