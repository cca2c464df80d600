// The parts of the loop, in the states that whole searches rarely reach.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "navbench/core/random.hpp"
#include "navbench/search/buckets.hpp"
#include "navbench/search/concepts.hpp"
#include "navbench/search/packed_nodes.hpp"

namespace navbench::detail {
namespace {

/// A space whose hook is listed, or not, and is spelt rightly, or not.
template <bool is_listed>
struct Line {
  using Node = int;
  using Link = int;
  using Cost = int;
  static constexpr Hooks hooks{.look_ahead = is_listed};

  static void for_each_successor(Node node, Link /*via*/, auto visit) { visit(node + 1, 1, node); }
  static Link start_link(Node start) { return start; }
  static Node parent(Node /*node*/, Link link) { return link; }
};
template <bool is_listed>
struct WellSpelt : Line<is_listed> {
  void look_ahead(int node, int via, const int& nodes) const;
};
struct Misspelt : Line<true> {
  void lookahead(int node, int via, const int& nodes) const;
};
static_assert(Space<Line<false>> && Space<WellSpelt<true>>);
static_assert(!Space<Misspelt> && !Space<WellSpelt<false>>);

RC_GTEST_PROP(Buckets, GiveTheLeastKeyToWithinOneBucket, (std::uint64_t seed)) {
  constexpr std::int64_t width = 8;
  Random random(seed);
  Buckets<std::int64_t, GrowingRing> list{GrowingRing(width)};
  for (int search = 0; search < 3; ++search) {
    list.reset(random.between(0, 5000));
    auto cursor = list.cursor();
    std::multiset<std::int64_t> held;
    for (int step = 0; step < 300; ++step) {
      if (random.chance(0.55)) {
        const std::int64_t key = *held.insert(random.between(0, 5000));
        cursor.push(key, key, 0);
      }
      RC_ASSERT(cursor.empty() == held.empty());
      if (held.empty() || random.chance(0.5)) continue;
      RC_ASSERT(cursor.top() / width == *held.begin() / width);
      held.erase(held.find(cursor.top()));
      cursor.pop();
    }
  }
}

TEST(PackedNodes, LookUnseenAfterEachResetEvenWhenTheOriginsRunOut) {
  constexpr std::int64_t dearest = PackedRecord::max_cost / 4;
  PackedNodes nodes(2, dearest);
  for (int search = 0; search < 10; ++search) {
    const std::int64_t origin = nodes.reset();
    ASSERT_GE(origin, 0);
    for (const std::size_t node : {0, 1}) EXPECT_GT(nodes[node].cost(), origin + dearest);
    nodes[search % 2].open(origin, 3);
  }
}

}  // namespace
}  // namespace navbench::detail
