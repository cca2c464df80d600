// Worlds from a game's own arrays.
#include "navbench/world/from_walls.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "navbench/core/error.hpp"
#include "support/worlds.hpp"

namespace navbench {
namespace {

using testing::StrEq;
using testing::ThrowsMessage;

TEST(FromWalls, MakesOneGridOfEveryKindOfArray) {
  struct Tile {
    bool is_solid;
  };
  const int flat[] = {0, 7, 0, 0, 0, -1};
  const int rows[2][3] = {{0, 1, 0}, {0, 0, 1}};
  const std::vector<Tile> tiles{{false}, {true}, {false}, {false}, {false}, {true}};
  const std::vector<std::string> lines{" # ", "  #"};
  for (const World& world :
       {grid_from_walls(3, 2, flat), grid_from_walls(3, 2, rows),
        grid_from_walls(3, 2, std::span(&flat[0], 6)),
        grid_from_walls(3, 2, std::vector<std::uint8_t>{0, 255, 0, 0, 0, 1}),
        grid_from_walls(3, 2, std::vector{false, true, false, false, false, true}),
        grid_from_walls(3, 2, tiles, [](const Tile& tile) { return tile.is_solid; }),
        grid_from_walls(3, 2, lines, [](char letter) { return letter == '#'; })}) {
    EXPECT_EQ(world.hash(), test::grid_of(".@./..@").hash());
  }
}

TEST(FromWalls, RunsThroughVoxelsByXThenYThenZ) {
  const Extent extent{4, 3, 2};
  std::array<int, 24> flat{};
  bool nested[2][3][4]{};
  flat[1] = flat[8] = flat[(1 * 3 + 1) * 4 + 3] = 1;
  nested[0][0][1] = nested[0][2][0] = nested[1][1][3] = true;
  const World expected = test::voxels_of(extent, {{1, 0, 0}, {0, 2, 0}, {3, 1, 1}});
  EXPECT_EQ(voxels_from_walls(extent, flat).hash(), expected.hash());
  EXPECT_EQ(voxels_from_walls(extent, nested).hash(), expected.hash());
  EXPECT_EQ(
      voxels_from_walls(extent, flat, [](int tile) { return tile == 0; }).voxels()->count_free(),
      3U);
}

TEST(FromWalls, SaysWhichSizeIsWrong) {
  using Rows = std::vector<std::vector<int>>;
  const auto says = [](const char* message) { return ThrowsMessage<InputError>(StrEq(message)); };
  EXPECT_THAT([] { grid_from_walls(3, 2, std::vector<int>(5)); },
              says("a map of 3x2 needs 6 tiles, but the array has 5"));
  EXPECT_THAT([] { grid_from_walls(3, 2, Rows(3, {0, 0})); },
              says("a map of 3x2 needs 2 rows, but the array has 3"));
  EXPECT_THAT(([] { grid_from_walls(3, 2, Rows{{0, 0, 0}, {0, 0}}); }),
              says("a map of 3x2 needs 3 tiles in each row, but the array has 2"));
  EXPECT_THAT([] { grid_from_walls(-3, -2, std::vector<int>(6)); },
              says("a map of -3x-2 has no cells"));
  EXPECT_THAT([] { voxels_from_walls({2, 3, 1}, Rows(1, {0, 0})); },
              says("a map of 2x3x1 needs 6 tiles in each layer, but the array has 2"));
}

}  // namespace
}  // namespace navbench
