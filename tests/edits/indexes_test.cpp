// Every index after random edits, against one that is built afresh.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <deque>
#include <future>
#include <map>
#include <numbers>
#include <set>

#include "navbench/planner/engine.hpp"
#include "navbench/search.hpp"
#include "navbench/validate/path_check.hpp"
#include "navbench/world/live_islands.hpp"
#include "navbench/world/octree.hpp"
#include "support/algorithms.hpp"
#include "support/oracle.hpp"
#include "support/worlds.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace navbench::detail {
namespace {

/// Applies a few edits, of which some reach outside the map, and returns their boxes.
std::vector<Box> edit_at_random(World& world, Random& random, std::string_view letters = "") {
  std::vector<Box> boxes(random.between(1, 3));
  for (Box& box : boxes) {
    const int most = random.chance(0.1) ? 40 : 4;
    const bool flat = world.dimensions() == 2;
    box.low = test::random_cell(world.extent(), random) - Cell{1, 1, flat ? 0 : 1};
    box.high = box.low + test::random_cell({most, most, flat ? 1 : most}, random);
    if (flat && !letters.empty()) {
      const Cell sides = box.high - box.low + Cell{1, 1};
      std::string patch(Extent{sides.x, sides.y}.cells(), '.');
      for (char& letter : patch) letter = letters[random.below(letters.size())];
      world = world.patched(box.low, Grid(sides.x, sides.y, patch));
    } else {
      world = world.edited(box, random.chance(0.5));
    }
  }
  return boxes;
}

Box all_of(const World& world) { return clipped({{}, {999, 999, 999}}, world.extent()); }

TEST(LiveIslands, AreThoseOfAFreshLabelling) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    World world =
        seed % 3 == 0 ? test::random_world(3, 7, random) : test::random_world(2, 20, random);
    const bool cut_corners = seed % 2 == 0;
    LiveIslands live(Islands(BitRows(world, {}), cut_corners));
    for (int step = 0; step < 12; ++step) {
      const auto boxes = edit_at_random(world, random, step % 2 == 0 ? ".@" : "");
      live.update(world, {}, boxes);
      const Islands fresh(BitRows(world, {}), cut_corners);
      std::set<std::pair<std::optional<unsigned>, std::optional<unsigned>>> pairs{{}};
      for_each_cell(all_of(world),
                    [&](Cell cell) { pairs.emplace(live.id(cell), fresh.id(cell)); });
      std::set<std::optional<unsigned>> ours{std::nullopt};
      for (const auto& pair : pairs) ours.insert(pair.first);
      pairs.emplace();
      ASSERT_EQ(pairs.size(), fresh.count() + 1) << seed << ", " << step;
      ASSERT_EQ(ours.size(), pairs.size()) << seed << ", " << step;
      ASSERT_EQ(live.count(), fresh.count());
    }
  }
}

/// By each leaf's corners: the faces and corners of its neighbours, in order.
auto shape_of(const Octree& tree) {
  std::map<std::pair<Cell, Cell>, std::vector<std::pair<unsigned, Cell>>> shape;
  for (const Octree::Leaf& leaf : tree.leaves()) {
    if (leaf.box().empty()) continue;
    EXPECT_EQ(&tree.leaves()[tree.find(leaf.high).value()], &leaf);
    auto& links = shape[{leaf.low, leaf.high}];
    for (const auto link : tree.links(leaf)) {
      links.emplace_back(unsigned{link.face}, tree.leaves()[link.leaf].low);
    }
  }
  return shape;
}

TEST(LiveOctree, EqualsAFreshOne) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    World world = seed % 3 == 0 ? test::voxels_of({random.between(33, 140), 40, 5})
                                : test::random_world(3, 12, random);
    const int min_leaf = seed % 15 == 3 ? 64 : seed % 4 == 1 ? 2 : 1;
    Octree live(*world.voxels(), min_leaf);
    for (int step = 0; step <= 8; ++step) {
      std::vector boxes{all_of(world)};
      if (step < 8) boxes = edit_at_random(world, random);
      if (step == 8) world = world.edited(boxes[0], false);
      live.update(*world.voxels(), boxes);
      const Octree fresh(*world.voxels(), min_leaf);
      ASSERT_EQ(shape_of(live), shape_of(fresh)) << seed << ", " << step;
      ASSERT_EQ(live.statistics().leaves_by_level, fresh.statistics().leaves_by_level);
      ASSERT_EQ(live.statistics().leaves, fresh.statistics().leaves);
      ASSERT_EQ(live.link_count(), fresh.link_count());
    }
    EXPECT_EQ(live.statistics().leaves, 1U);
  }
}

class EveryIndex : public testing::TestWithParam<std::string> {
 protected:
  static Choice choice() { return Registry().choose(GetParam()); }
};

TEST_P(EveryIndex, IsNeverStale) {
  const bool flat = choice().algorithm.on_grids;
  Pathfinder finder(flat ? test::grid_of("...") : test::voxels_of({3, 1, 1}), GetParam());
  const auto islands = [&] { return Islands(BitRows(finder.world(), {}), false).count(); };
  EXPECT_EQ(finder.search({0}, {2}).cost, 2);
  Pathfinder before = finder.fork();
  finder.block({{1}, {1}});
  EXPECT_EQ(finder.search({0}, {2}).status, Status::no_path);
  EXPECT_EQ(islands(), 2U);
  EXPECT_EQ(before.search({0}, {2}).cost, 2);
  finder.clear({{1}, {1}});
  EXPECT_EQ(finder.search({0}, {2}).cost, 2);
  EXPECT_EQ(islands(), 1U);
  EXPECT_EQ(finder.world().version(), 2U);
}

Rules rules_for(int seed, int dimensions, Random& random) {
  Rules rules = seed % 2 == 0 ? Rules() : test::random_rules(dimensions, random);
  if (seed % 6 == 1) rules.terrain = Terrain::parse("S=3,G=0.5");
  if (seed % 12 == 3) rules.turn_cost = 1;
  if (seed % 12 == 5 && !rules.cut_corners) rules.radius = 1.2;
  return resolved(rules, dimensions);
}

/// Engines fall behind, fork and are dropped at random, so versions take one another's arrays in
/// every order. An agent keeps its goal for a while, for the algorithms that remember.
TEST_P(EveryIndex, AnswersAsAFreshOneDoes) {
  const Algorithm algorithm = choice().algorithm;
  int found = 0;
  for (int seed = 0; seed < 36 && !HasFailure(); ++seed) {
    Random random(seed);
    const int dimensions = !algorithm.on_grids || (algorithm.on_voxels && seed % 5 > 2) ? 3 : 2;
    const World first = test::random_world(dimensions,
                                           dimensions == 3 ? 11
                                           : seed % 4 == 0 ? 70
                                                           : 20,
                                           random);
    const Rules rules = rules_for(seed, dimensions, random);
    if (choice().refusal({first, rules})) continue;
    std::deque<Engine> engines;
    engines.emplace_back(first, rules, choice());
    Query query;
    for (int step = 0; step < 10; ++step) {
      SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
      if (random.chance(0.25)) engines.push_back(engines.back().fork());
      if (random.chance(0.25) && engines.size() > 1) engines.pop_front();
      Engine& engine = engines[random.below(engines.size())];
      World world = engine.problem().world();
      const auto boxes = edit_at_random(world, random,
                                        step % 2 == 0 ? ""
                                        : step < 7    ? "..S@"
                                                      : ".G");
      engine.update(world, boxes);

      Engine fresh(world, rules, choice());
      for (int i = 0; i < 4; ++i) {
        query.start = test::random_cell(world.extent(), random);
        if (random.chance(0.15)) query.goal = test::random_cell(world.extent(), random);
        fresh.forget();
        const Result ours = engine.search(query);
        const Result theirs = fresh.search(query);
        ASSERT_EQ(ours.status, theirs.status);
        if (ours.status != Status::found) continue;
        ++found;
        EXPECT_EQ(check_path(world, rules, query, ours.path).fault, "");
        const Claims claims = engine.claims();
        if (claims.guarantee == Guarantee::optimal) {
          EXPECT_NEAR(*ours.cost, *theirs.cost, 1e-6);
        }
        // A fresh heuristic is sharper once the cheapest terrain has gone.
        if (rules.terrain.has_factors() || GetParam().ends_with("lazy")) continue;
        EXPECT_EQ(ours.path, theirs.path);
        if (!claims.remembers) {
          EXPECT_EQ(ours, theirs);
        }
      }
    }
  }
  EXPECT_GT(found, 50);
}

std::vector<std::string> every_index() {
  std::vector<std::string> names = test::runnable_names();
  const auto more =
      test::in_this_build({"jps:islands=on", "astar:graph=boost:islands=on", "octree:route=centres",
                           "octree:edits=lazy", "octree:route=centres:edits=lazy"});
  names.insert(names.end(), more.begin(), more.end());
  return names;
}

INSTANTIATE_TEST_SUITE_P(Registered, EveryIndex, testing::ValuesIn(every_index()),
                         test::name_for_test);

TEST(Versions, ThoseWithLocalUpdatesNeverPrepareAgain) {
  for (const char* name : {"astar", "islands", "jps", "bidirectional", "theta", "dstar-lite",
                           "flow-field", "octree", "octree:edits=lazy"}) {
    const Choice choice = Registry().choose(name);
    const World world =
        choice.algorithm.on_grids ? test::empty_grid(9, 9) : test::voxels_of({9, 9, 9});
    const Engine engine(world, {}, choice);
    const Box box{{1, 1}, {2, 2}};
    EXPECT_EQ(Engine::updated(*engine.prepared(), world.edited(box, true), {&box, 1})->lineage,
              engine.prepared()->lineage)
        << name;
  }
}

TEST(Versions, OldOnesAreSearchedWhileNewOnesAreMade) {
  for (const char* name : {"islands", "jps", "octree"}) {
    const bool flat = Registry().choose(name).algorithm.on_grids;
    Pathfinder finder(flat ? test::grid_of("...") : test::voxels_of({3, 1, 1}), name);
    std::deque<std::future<bool>> searches;
    for (int step = 0; step < 60; ++step) {
      const bool is_open = step % 3 != 0;
      finder.edit(std::array{Edit{{{1}, {1}}, !is_open}});
      searches.push_back(std::async(std::launch::async, [is_open, own = finder.fork()]() mutable {
        Pathfinder dropped_here = std::move(own);
        bool right = true;
        for (int i = 0; i < 50; ++i)
          right &= dropped_here.search({0}, {2}).cost.has_value() == is_open;
        return right;
      }));
    }
    for (auto& search : searches) EXPECT_TRUE(search.get()) << name;
  }
}

#ifdef __GLIBC__
std::size_t heap_in_use() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

TEST(Versions, AMillionEditsLeaveMemoryFlat) {
  for (const auto& [name, edits] : {std::pair{"jps:islands=on", 1'000'000},
                                    {"octree", 100'000},
                                    {"octree:edits=lazy", 100'000},
                                    {"dstar-lite", 100'000}}) {
    const bool flat = Registry().choose(name).algorithm.on_grids;
    Pathfinder finder(flat ? test::empty_grid(24, 24) : test::voxels_of({12, 12, 12}), name);
    const Extent extent = finder.world().extent();
    Random random(1);
    std::size_t settled = 0;
    for (int i = 0; i < edits; ++i) {
      if (i == edits / 5) settled = heap_in_use();
      const Cell cell = test::random_cell(extent, random);
      finder.edit(std::array{Edit{{cell, cell}, cell != Cell{} && random.chance(0.15)}});
      if (i % 500 == 0) finder.search(test::random_cell(extent, random), {});
    }
    // A leak of one byte an edit would be more.
    EXPECT_LT(heap_in_use(), settled + edits * 3 / 4) << name;
  }
}
#endif

TEST(DStarLite, RepairsFarLessThanItFirstSearched) {
  Pathfinder finder(test::empty_grid(60, 60).edited({{30, 0}, {30, 50}}, true), "dstar-lite");
  const Result first = finder.search({0, 5}, {59, 5});
  finder.block({{3, 6}, {3, 12}});
  const Result repaired = finder.search({1, 6}, {59, 5});
  EXPECT_NEAR(*repaired.cost, *Pathfinder(finder.world()).search({1, 6}, {59, 5}).cost, 1e-9);
  EXPECT_LT(*repaired.expanded * 10, *first.expanded);
}

TEST(FlowField, ServesLaterAgentsWithoutSearching) {
  Pathfinder finder(test::empty_grid(40, 40), "flow-field");
  for (int i = 0; i < 2; ++i) EXPECT_GE(finder.search({39, 39}, {0, 0}).expanded, 39U);
  const Result later = finder.search({20, 10}, {0, 0});
  EXPECT_NEAR(*later.cost, 10 + 10 * std::numbers::sqrt2, 1e-9);
  EXPECT_EQ(later.expanded, 0U);
  EXPECT_EQ(finder.search({20, 10}, {0, 0}), later);
}

TEST(LazyOctree, LeavesAloneWhatNoPathUses) {
  const World world = test::voxels_of({64, 64, 64});
  Engine engine(world, {}, Registry().choose("octree:edits=lazy"));
  const Box wall{{40, 40, 40}, {41, 60, 60}};
  engine.update(world.edited(wall, true), {&wall, 1});
  // The tree is still one leaf.
  EXPECT_EQ(engine.search({{1, 1, 1}, {60, 5, 5}}).expanded, 0U);
  const Query through{{10, 50, 50}, {60, 50, 50}};
  const Result round = engine.search(through);
  EXPECT_EQ(check_path(engine.problem().world(), engine.problem().rules, through, round.path).fault,
            "");
  EXPECT_GT(round.cost, 50);
}

}  // namespace
}  // namespace navbench::detail
