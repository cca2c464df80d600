#include <gtest/gtest.h>

#include "navbench/algorithms/best_first/cell_searcher.hpp"
#include "navbench/domain/cells/grid_space.hpp"
#include "navbench/domain/cells/voxel_space.hpp"
#include "support/algorithms.hpp"
#include "support/oracle.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

/// As a type of its own, it keeps LoopSearcher to BestFirst.
template <class Open>
struct Separate : Open {};

template <class S>
void expect_the_same_searches(int max_side) {
  constexpr StepCosts costs = StepCosts::in(S::dimensions);
  using Open = Buckets<Arrival<S>, FixedRing<costs.astar_bucket(), 2 * costs.dearest()>>;
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const World world = test::random_world(S::dimensions, max_side, random);
    const Rules rules = test::random_rules(S::dimensions, random);
    const typename S::Shared tables(world, rules, static_cast<Pruning>(seed % 3));
    const S space(tables);
    const AStarOrder<S> order{space,
                              {default_heuristic(rules), seed % 4 == 0 ? 0.5 : 1, costs.by_axes}};
    LoopSearcher<S, AStarOrder<S>, Open> fused(space, order, Open(), 1);
    LoopSearcher<S, AStarOrder<S>, Separate<Open>> general(space, order, Separate<Open>(), 1);
    for (int i = 0; i < 10; ++i) {
      const Query query{test::random_cell(world.extent(), random),
                        test::random_cell(world.extent(), random)};
      if (!world.is_free(query.start, rules.terrain) || !world.is_free(query.goal, rules.terrain))
        continue;
      const Control slice{.budget = {.max_expanded = random.below(50)}};
      const Result first = fused.search(query, slice);
      ASSERT_EQ(first, general.search(query, slice)) << seed;
      if (first.status == Status::limit) {
        ASSERT_EQ(fused.resume({}), general.resume({})) << seed;
      }
    }
  }
}

TEST(RingLoop, GivesWhatBestFirstDoesOnGrids) { expect_the_same_searches<GridSpace>(150); }
TEST(RingLoop, GivesWhatBestFirstDoesInVoxels) { expect_the_same_searches<VoxelSpace>(24); }

}  // namespace
}  // namespace navbench::detail
