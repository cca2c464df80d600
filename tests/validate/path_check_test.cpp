#include "navbench/validate/path_check.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "navbench/domain/domain.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using test::grid_of;
using test::voxels_of;
using Points = std::vector<Position>;

constexpr double hair = 1.0 / 1024;

Cell cell_at(Position point) {
  return {static_cast<int>(point.x), static_cast<int>(point.y), static_cast<int>(point.z)};
}

PathCheck check(const World& world, PathKind kind, const Points& points, const Rules& rules = {}) {
  return check_path(world, resolved(rules, world.dimensions()),
                    {cell_at(points.front()), cell_at(points.back())}, {kind, points});
}

struct Case {
  World world;
  Points points;
  /// Empty for a legal path.
  std::string fault;
  Rules rules{};
};

void expect_faults(PathKind kind, const std::vector<Case>& cases) {
  for (const Case& c : cases) {
    SCOPED_TRACE(&c - cases.data());
    const std::string fault = check(c.world, kind, c.points, c.rules).fault;
    EXPECT_EQ(c.fault.empty() ? fault : fault.substr(0, c.fault.size()), c.fault);
    const Points back(c.points.rbegin(), c.points.rend());
    EXPECT_EQ(check(c.world, kind, back, c.rules).is_legal(), c.fault.empty());
  }
}

TEST(GridPath, IsPricedAndCountedWithItsSkippedCells) {
  const auto flat = check(test::empty_grid(6, 3), PathKind::grid_moves, {{0, 0}, {2, 2}, {5, 2}});
  EXPECT_DOUBLE_EQ(flat.cost, 3 + 2 * std::sqrt(2));
  EXPECT_EQ(flat.steps, 5U);
  const auto solid = check(voxels_of({4, 4, 4}), PathKind::grid_moves, {{}, {2, 2, 2}, {2, 3, 3}});
  EXPECT_DOUBLE_EQ(solid.cost, 2 * std::sqrt(3) + std::sqrt(2));
  EXPECT_EQ(solid.steps, 3U);
  EXPECT_EQ(check(grid_of("."), PathKind::grid_moves, {{0, 0}}).steps, 0U);
}

TEST(GridPath, FollowsTheMoveRules) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  expect_faults(
      PathKind::grid_moves,
      {{grid_of(".@/.."), {{0, 0}, {1, 1}}, "cuts the corner of 1,0"},
       {grid_of(".@/.."), {{0, 0}, {0, 1}, {1, 1}}, ""},
       {grid_of(".@/@."), {{0, 0}, {1, 1}}, "", {.cut_corners = true}},
       {grid_of("../.."), {{0, 0}, {1, 1}}, "moves diagonally", {.moves = 4}},
       {grid_of("..@.."), {{0, 0}, {4, 0}}, "enters the blocked cell 2,0"},
       {grid_of(".S."), {{0, 0}, {2, 0}}, "enters", {.terrain = Terrain::parse("S=blocked")}},
       {grid_of(".../..."), {{0, 0}, {2, 1}}, "jumps from 0,0 to 2,1"},
       {grid_of("..."), {{0, 0}, {0.5, 0}, {2, 0}}, "has 0.5,0, which is not"},
       {grid_of("..."), {{0, 0}, {1, -1}, {2, 0}}, "leaves the map at 1,-1"},
       {grid_of("..."), {{0, 0}, {1, 0, 0.25}, {2, 0}}, "leaves the map"},
       {grid_of("..."), {{0, 0}, {nan, 0}, {2, 0}}, "leaves the map"},
       {grid_of("@.."), {{0, 0}, {2, 0}}, "begins in a blocked cell"},
       {voxels_of({2, 2, 2}, {{1, 0, 0}}), {{}, {1, 1, 1}}, "cuts the corner of 1,0,0"},
       {voxels_of({2, 2, 2}, {{1, 1, 0}}), {{}, {1, 1, 1}}, "cuts the corner of 1,1,0"},
       {voxels_of({2, 2, 2}, {{1, 0, 0}}), {{}, {0, 1, 1}, {1, 1, 1}}, ""},
       {voxels_of({2, 2, 2}), {{}, {0, 1, 1}}, "moves diagonally", {.moves = 6}}});
}

TEST(AnyPath, MustJoinTheEndpoints) {
  const auto fault = [](const Points& points) {
    return check_path(grid_of("..."), {}, {{0, 0}, {2, 0}}, {.points = points}).fault;
  };
  EXPECT_EQ(fault({}), "is empty");
  EXPECT_EQ(fault({{1, 0}, {2, 0}}), "begins at 1,0, not at the start");
  EXPECT_EQ(fault({{0, 0}, {1, 0}}), "ends at 1,0, not at the goal");
}

TEST(FreeSegments, MayTouchAWallButNotEnterOrSqueeze) {
  const World pinch = grid_of(".@/@.");
  const World seam = grid_of(".@./.@.");
  const World post = grid_of(".../.@./...");
  const World edge = voxels_of({2, 2, 2}, {{1, 0, 0}, {0, 1, 0}});
  const World corner = voxels_of({2, 2, 2}, {{1, 0, 0}, {0, 1, 1}});
  expect_faults(
      PathKind::free_segments,
      {{grid_of(".@/.."), {{0, 0}, {1, 1}}, ""},
       {post, {{0, 0}, {0.5, 0.5}, {1.5, 0.5}, {2, 2}}, ""},
       {post, {{0, 0}, {0.5, 0.5}, {1.5, 0.5 + hair}, {2, 2}}, "enters the blocked cell 1,1"},
       {post, {{0, 0}, {-0.5, -0.5}, {2.5, -0.5}, {2, 2}}, ""},
       {post, {{0, 0}, {1, -0.5 - hair}, {2, 0}}, "leaves the map"},
       {pinch, {{0, 0}, {1, 1}}, "squeezes between blocked cells at 0.5,0.5"},
       {pinch, {{0, 0}, {1, 1}}, "squeezes", {.cut_corners = true}},
       {pinch, {{0, 0}, {0.5, 0}, {0.5, 0.5}, {0.5, 0.5}, {1, 0.5}, {1, 1}}, "squeezes"},
       {pinch, {{0, 0}, {0.5, 0}, {0.5, 1}, {1, 1}}, "squeezes"},
       {pinch, {{0, 0}, {0.5, 0.5}, {0, 0.25}, {0, 0}}, ""},
       {seam, {{0, 0}, {0, 0.5}, {2, 0.5}, {2, 0}}, "squeezes"},
       {seam, {{0, 0}, {0, -0.5}, {2, -0.5}, {2, 0}}, "squeezes"},
       {edge, {{0, 0, 0}, {1, 1, 0}}, "squeezes between blocked cells at 0.5,0.5,0"},
       {edge, {{0, 0, 1}, {0, 0, 0.5}, {1, 1, 0.5}, {1, 1, 1}}, ""},
       {corner, {{0, 0, 0}, {1, 1, 1}}, "squeezes between blocked cells at 0.5,0.5,0.5"},
       {voxels_of({2, 2, 2}, {{1, 0, 0}}), {{0, 0, 0}, {1, 1, 1}}, ""}});
}

TEST(CornerEndpoints, BelongToTheirOwnCellsAlone) {
  const Rules corners{.moves = 8, .endpoints = Endpoints::corners};
  // Blocked cells touch at the top left corner of 2,2.
  const World pinch = grid_of("..../..@./.@../....");
  const auto expect = [&](Query query, const Points& points, std::string_view fault) {
    const Points back(points.rbegin(), points.rend());
    EXPECT_EQ(check_path(pinch, corners, query, {PathKind::free_segments, points}).fault, fault);
    return check_path(pinch, corners, {query.goal, query.start}, {PathKind::free_segments, back})
        .fault;
  };
  EXPECT_EQ(expect({{0, 0}, {3, 0}}, {{-0.5, -0.5}, {2.5, -0.5}}, ""), "");
  EXPECT_EQ(expect({{0, 3}, {0, 0}}, {{-0.5, 2.5}, {-0.5, -0.5}}, ""), "");
  EXPECT_EQ(expect({{2, 2}, {2, 2}}, {{1.5, 1.5}}, ""), "");
  EXPECT_EQ(expect({{2, 2}, {3, 0}}, {{1.5, 1.5}, {2.5, 1.5}, {2.5, -0.5}}, ""), "");
  // The corner of 3,2 is one of a wall too, but open to three sides.
  EXPECT_EQ(expect({{3, 2}, {3, 0}}, {{2.5, 1.5}, {2.5, -0.5}}, ""), "");
  for (const Cell cell : {Cell{0, 0}, Cell{2, 0}, Cell{0, 2}}) {
    const Position corner = ends_of({cell, cell}, corners).start;
    EXPECT_TRUE(expect({cell, {2, 2}}, {corner, {1.5, 1.5}},
                       "ends on the wrong side of the blocked cells that touch at 1.5,1.5")
                    .starts_with("squeezes between blocked cells at 1.5,1.5"));
  }
  EXPECT_EQ(expect({{0, 0}, {2, 1}}, {{-0.5, -0.5}, {1.5, 0.5}}, "ends at a blocked cell"),
            "begins in a blocked cell");
  expect({{0, 0}, {1, 0}}, {{0, 0}, {1, 0}}, "begins at 0,0, not at the start");
}

RC_GTEST_PROP(CornerEndpoints, StayLegalUnderEverySmoothing, (std::uint64_t seed)) {
  Random random(seed);
  const World world = test::random_world(2, 6, random);
  const Map map(world);
  Rules rules{.moves = 8, .endpoints = Endpoints::corners};
  // A walk from corner to corner, which runs along walls and into the places where they touch.
  const Cell start = test::random_cell(world.extent(), random);
  Path path{PathKind::free_segments, {ends_of({start, start}, rules).start}};
  for (int n = 0; n < 50 && path.points.size() < 8; ++n) {
    const Query query{start, test::random_cell(world.extent(), random)};
    Path longer = path;
    const Cell turn = test::random_cell(world.extent(), random);
    longer.points.push_back(centre_of(turn) + Position{0.5, 0.5});
    longer.points.push_back(ends_of(query, rules).goal);
    if (!check_path(world, rules, query, longer).is_legal()) continue;
    path = longer;
    for (const Smoothing smoothing :
         {Smoothing::shortcut, Smoothing::bezier, Smoothing::catmull_rom}) {
      rules.smoothing = smoothing;
      RC_ASSERT(check_path(world, rules, query, map->smoothed(rules, path, nullptr)).fault == "");
    }
    RC_ASSERT(map->quality(rules, path)->clearance >= 0);
  }
}

TEST(FreeSegments, GetNoShortcutFromTheOtherSideOfTouchingWalls) {
  const World world = grid_of("...@.../.....@./....@../......./......./......./.......");
  const Rules rules{.moves = 8, .smoothing = Smoothing::shortcut};
  const Path path{PathKind::free_segments, {{4, 0}, {4.5, 1.5}, {0, 1}, {5, 6}}};
  EXPECT_EQ(check(world, path.kind, path.points).fault, "");
  EXPECT_EQ(check(world, path.kind, Map(world)->smoothed(rules, path, nullptr).points).fault, "");
}

TEST(FreeSegments, AreExactOverALongWay) {
  // The straight line passes through the blocked cell's corner. A hair lower, it is inside.
  std::string letters(std::size_t{2} * 100'002, '.');
  letters[100'002 + 50'000] = '@';
  const World world = Grid(100'002, 2, letters);
  expect_faults(PathKind::free_segments,
                {{world, {{0, 0}, {100'001, 1}}, ""},
                 {world, {{0, 0}, {100'001 - hair, 1}, {100'001, 1}}, "enters"}});
  EXPECT_DOUBLE_EQ(
      check(grid_of("..../..../..../..../...."), PathKind::free_segments, {{0, 0}, {3, 4}}).cost,
      5);
}

/// Whether a segment meets the cube of half-width `reach` round a cell, by clipping to its slabs.
bool meets(Position a, Position b, Cell cell, double reach) {
  double enter = 0;
  double leave = 1;
  for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
    const double offset = centre_of(cell).*axis - a.*axis;
    const double span = b.*axis - a.*axis;
    if (span == 0) {
      if (std::abs(offset) > reach) return false;
      continue;
    }
    enter = std::max(enter, std::min((offset - reach) / span, (offset + reach) / span));
    leave = std::min(leave, std::max((offset - reach) / span, (offset + reach) / span));
  }
  return enter <= leave;
}

bool meets_a_wall(const World& world, const Points& points, double reach) {
  const Extent extent = world.extent();
  for (int n = 0; n < static_cast<int>(extent.cells()); ++n) {
    const Cell cell{n % extent.width, n / extent.width % extent.height,
                    n / extent.width / extent.height};
    for (std::size_t i = 1; i < points.size() && !world.is_free(cell, {}); ++i) {
      if (meets(points[i - 1], points[i], cell, reach)) return true;
    }
  }
  return false;
}

RC_GTEST_PROP(FreeSegments, AgreeWithClippingHoweverTheyAreWalked, (std::uint64_t seed)) {
  Random random(seed);
  const World world = test::random_world(random.between(2, 3), 5, random);
  const auto centre = [&] { return centre_of(test::random_cell(world.extent(), random)); };
  const auto nudge = [&] { return random.between(-2, 2) / 4.0; };
  for (int n = 0; n < 30; ++n) {
    const Position a = centre();
    const Position b = centre();
    const Position near = centre();
    const Position bend{near.x + nudge(), near.y + nudge(), world.grid() ? 0 : near.z + nudge()};
    const Position halfway{(a.x + bend.x) / 2, (a.y + bend.y) / 2, (a.z + bend.z) / 2};
    const bool legal = check(world, PathKind::free_segments, {a, bend, b}).is_legal();
    if (meets_a_wall(world, {a, bend, b}, 0.5 - 1e-6)) RC_ASSERT(!legal);
    if (!meets_a_wall(world, {a, bend, b}, 0.5 + 1e-6)) RC_ASSERT(legal);
    RC_ASSERT(check(world, PathKind::free_segments, {b, bend, halfway, a}).is_legal() == legal);
  }
}

}  // namespace
}  // namespace navbench::detail
