// D* Lite and the flow field under costs, against a plain Dijkstra, while everything changes.
#include <gmock/gmock.h>

#include <queue>

#include "costs/random_costs.hpp"
#include "navbench/algorithms/registry.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/search.hpp"
#include "navbench/validate/path_check.hpp"
#include "navbench/world/crossings.hpp"

namespace navbench::detail {
namespace {

using test::empty_grid;
using test::grid_of;

/// Fixed point, in which 1e16 and 1e-8 add up with no loss.
__extension__ using Exact = __int128;
constexpr double exact_unit = 0x1p56;

Exact step_cost(const World& world, const Rules& rules, Cell from, Cell to) {
  Exact sum = 0;
  const auto add = [&sum](double cost) { sum += static_cast<Exact>(cost * exact_unit); };
  for (const Cell cell : {from, to}) {
    add(rules.terrain.factor(world.letter(cell)) * rules.cost_array.at(cell) *
        distance(centre_of(from), centre_of(to)) / 2);
  }
  if (world.letter(from) != world.letter(to) && rules.entry_costs.contains(world.letter(to))) {
    add(rules.entry_costs.at(world.letter(to)));
  }
  for (const Obstacle& obstacle : rules.obstacles) {
    if (distance(obstacle.at, centre_of(to)) <= 1.5 * obstacle.radius) add(rules.avoid_cost);
  }
  return sum;
}

/// It searches forwards, unlike its subjects.
std::optional<Exact> least_cost(const World& world, const Rules& rules, Query query) {
  std::map<Cell, Exact> settled;
  std::priority_queue<std::pair<Exact, Cell>> open;
  if (world.is_free(query.start, rules.terrain)) open.emplace(0, query.start);
  while (!open.empty()) {
    const auto [negated, cell] = open.top();
    open.pop();
    if (cell == query.goal) return -negated;
    if (!settled.emplace(cell, -negated).second) continue;
    for (int i = 0; i < 27; ++i) {
      const Cell next = cell + Cell{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
      if (!test::is_legal_move(world, rules, cell, next) || settled.contains(next)) continue;
      open.emplace(negated - step_cost(world, rules, cell, next), next);
    }
  }
  return std::nullopt;
}

Exact cost_of(const World& world, const Rules& rules, const Path& path) {
  Exact sum = 0;
  Cell at = cell_at(path.points.front());
  for (const Position point : path.points) {
    while (at != cell_at(point)) {
      const auto [x, y, z] = cell_at(point) - at;
      const Cell next = at + Cell{std::clamp(x, -1, 1), std::clamp(y, -1, 1), std::clamp(z, -1, 1)};
      sum += step_cost(world, rules, std::exchange(at, next), next);
    }
  }
  return sum;
}

double one_of(std::initializer_list<double> values, Random& random) {
  return values.begin()[random.below(values.size())];
}

/// Puts the least and greatest amounts in place of those that the rules have.
Rules with_extremes(Rules rules, Extent extent, Random& random) {
  const auto factor = [&] { return one_of({1e-4, 1e-4, 1, 1, 1e8}, random); };
  if (rules.terrain.has_factors()) {
    rules.terrain = Terrain::parse(fmt::format(".={},S={},G={}", factor(), factor(), factor()));
  }
  if (rules.cost_array.is_set()) {
    std::vector<double> values(extent.cells());
    std::ranges::generate(values, [&] { return random.chance(0.1) ? INFINITY : factor(); });
    rules.cost_array = CostArray(extent, values);
  }
  for (auto& [letter, cost] : rules.entry_costs) cost = one_of({0, 1e-4, 1e12}, random);
  rules.avoid_cost = one_of({0, 1e12, 1e12}, random);
  return rules;
}

/// One engine, whose map, obstacles, agent and goal change at random.
class Journey {
 public:
  Journey(const World& world, const Rules& rules, const std::string& algorithm, Random& random)
      : random_(random),
        world_(world),
        rules_(rules),
        engine_(world, rules, Registry().choose(algorithm)),
        query_{free_cell(), free_cell()} {}

  void change() {
    if (random_.chance(0.6)) edit();
    if (!rules_.obstacles.empty() && random_.chance(0.6)) move_obstacles();
    if (random_.chance(0.1)) query_.goal = free_cell();
    if (random_.chance(0.4)) query_.start = free_cell();
    // This leaves a search half done.
    if (random_.chance(0.2))
      engine_.search({free_cell(), query_.goal}, {.budget = {.max_expanded = random_.below(9)}});
  }

  /// Checks the answer, and takes the agent to its first turn. Returns whether there was a path.
  bool search() {
    const Problem passable{Map(world_)->passable(rules_), rules_};
    const auto least = least_cost(passable.world(), rules_, query_);
    const Control slice{.budget = {.max_expanded = random_.chance(0.3) ? 5 : UINT64_MAX}};
    Result result = engine_.search(query_, slice);
    while (result.status == Status::limit) result = engine_.resume(slice);
    EXPECT_NE(result.status, Status::error) << result.message;
    EXPECT_EQ(result.status == Status::found, least.has_value());
    if (!least || !result.cost) return false;
    EXPECT_EQ(check_path(world_, rules_, query_, result.path).fault, "");
    const Exact cost = cost_of(world_, rules_, result.path);
    EXPECT_NEAR(static_cast<double>(cost - *least) / exact_unit, 0, 1e-9);
    EXPECT_NEAR(*result.cost, static_cast<double>(cost) / exact_unit, 1e-9 + 1e-13 * *result.cost);
    EXPECT_EQ(result.path, Engine(world_, rules_, engine_.choice()).search(query_).path);
    if (result.path.points.size() > 2) query_.start = cell_at(result.path.points[1]);
    return true;
  }

 private:
  Cell free_cell() { return test::random_free_cell(world_, rules_, random_); }

  void edit() {
    const Cell low = test::random_cell(world_.extent(), random_);
    const Box box{low, low + test::random_cell({4, 4, world_.grid() ? 1 : 3}, random_)};
    world_ = world_.grid() ? World(world_.grid()->edited(box, "..SG@"[random_.below(5)]))
                           : world_.edited(box, random_.chance(0.3));
    engine_.update(world_, {&box, 1});
  }

  void move_obstacles() {
    std::vector<Obstacle>& all = rules_.obstacles;
    const std::size_t chosen = random_.below(all.size());
    if (random_.chance(0.2)) {
      all.push_back(all[chosen]);
    } else if (all.size() > 1 && random_.chance(0.25)) {
      all.erase(all.begin() + static_cast<std::ptrdiff_t>(chosen));
    } else {
      all[chosen] = {centre_of(free_cell()) + Position{one_of({0, 0.5, -3}, random_)},
                     one_of({0, 1, 2, 2.1, 1e6}, random_)};
    }
    engine_.avoid(all);
  }

  Random& random_;
  World world_;
  Rules rules_;
  Engine engine_;
  Query query_;
};

class Replanners : public testing::TestWithParam<std::string> {
 protected:
  /// Every mix of the costs that they take, in 2D and 3D, with what `adjust` makes of it.
  template <class Adjust>
  static void travel(int first_seed, Adjust adjust) {
    int found = 0;
    for (int seed = first_seed; seed < first_seed + 96 && !HasFailure(); ++seed) {
      Random random(seed);
      const int dimensions = seed % 3 == 0 ? 3 : 2;
      const unsigned mix = (seed & 7) | ((seed & 8) != 0 ? unsigned{test::array} : 0);
      const World world = test::random_terrain(dimensions, random);
      const Rules rules =
          test::with_costs(test::random_rules(dimensions, random), world, mix, random);
      Journey journey(world, adjust(rules, world.extent(), random), GetParam(), random);
      for (int step = 0; step < 10; ++step) {
        SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
        found += journey.search() ? 1 : 0;
        journey.change();
      }
    }
    EXPECT_GT(found, 50);
  }
};

TEST_P(Replanners, StayOptimalAsEverythingChanges) {
  travel(0, [](const Rules& rules, Extent /*extent*/, Random& /*random*/) { return rules; });
}

TEST_P(Replanners, StayOptimalUnderExtremeCosts) { travel(100, with_extremes); }

TEST_P(Replanners, StayOptimalWithABody) {
  travel(200, [](Rules rules, Extent /*extent*/, Random& random) {
    rules.cut_corners = false;
    if (random.chance(0.3)) {
      rules.radius = 0.8;
    } else {
      rules.footprint = {2, random.between(1, 2), 1};
    }
    return rules;
  });
}

TEST_P(Replanners, StayOptimalOnAGridTooLargeForOneArray) {
  Random random(1);
  const World room = Grid(2000, 1400, std::string(Extent{2000, 1400}.cells(), '@'))
                         .edited({{1985, 1385}, {1999, 1399}}, '.');
  for (const Rules& given : {Rules{}, Rules{.entry_costs = {{'S', 3}}}}) {
    const Rules rules = resolved(given, 2);
    World world = room;
    Engine engine(world, rules, Registry().choose(GetParam()));
    for (int y = 1385; y < 1400; ++y) {
      const Cell cell = Cell{1987, 1385} + test::random_cell({10, 13}, random);
      const Box box{cell, cell + Cell{0, 2}};
      world = world.grid()->edited(box, y % 2 == 0 ? 'S' : '@');
      engine.update(world, {&box, 1});
      const Query query{{1985, y}, {1999, 1399}};
      EXPECT_NEAR(engine.search(query).cost.value(),
                  static_cast<double>(least_cost(world, rules, query).value()) / exact_unit, 1e-9);
    }
  }
}

/// Long repairs, which turn the ring of buckets back, and many, which leave entries to be tidied.
TEST_P(Replanners, AgreeWithAStarOverALongWalk) {
  for (const int dimensions : {2, 3}) {
    Random random(dimensions);
    const World world = dimensions == 2 ? empty_grid(90, 70) : test::voxels_of({20, 20, 18});
    const auto anywhere = [&] { return test::random_cell(world.extent(), random); };
    std::vector<Obstacle> obstacles(5, {centre_of(anywhere()), 2});
    Pathfinder ours(world, GetParam(), {.obstacles = obstacles});
    Pathfinder theirs(world, "astar", {.obstacles = obstacles});
    for (int step = 0; step < 100; ++step) {
      const Cell start = anywhere();
      const Cell low = anywhere() + Cell{1};
      const Edit edit{{low, low + test::random_cell({3, 20, dimensions == 2 ? 1 : 9}, random)},
                      random.chance(0.6)};
      obstacles[step % obstacles.size()].at = centre_of(anywhere());
      for (Pathfinder* finder : {&ours, &theirs}) {
        finder->edit({&edit, 1});
        finder->avoid(obstacles);
      }
      ASSERT_NEAR(ours.search(start, {}).cost.value_or(-1),
                  theirs.search(start, {}).cost.value_or(-1), 1e-6)
          << dimensions << "D, step " << step;
    }
  }
}

TEST_P(Replanners, FitAFootprintThroughAGapOfItsWidthOnly) {
  Pathfinder finder(grid_of("..@../...../..@../...../....."), GetParam(),
                    {.moves = 4, .footprint = {2, 2, 1}});
  EXPECT_EQ(finder.search({0, 0}, {3, 0}).cost, 9);
  finder.clear({{2, 2}, {2, 2}});
  EXPECT_EQ(finder.search({0, 0}, {3, 0}).cost, 5);
}

TEST_P(Replanners, PayForEnteringAndNotForLeaving) {
  Pathfinder finder(grid_of("..SS"), GetParam(),
                    {.entry_costs = {{'S', 5}}, .obstacles = {{.at = {0, 0}}}});
  EXPECT_EQ(finder.search({0}, {3}).cost, 3 + 5);
  EXPECT_EQ(finder.search({3}, {0}).cost, 3 + 9'999'999);
}

TEST_P(Replanners, SeeAnObstacleMoveWhileTheQueryStaysTheSame) {
  Pathfinder finder(grid_of("...../.@@@./.@@@./....."), GetParam(), {.obstacles = {{{2, 3}}}});
  finder.search({0, 0}, {4, 1});
  EXPECT_EQ(finder.search({0, 1}, {4, 1}).cost, 6);
  finder.avoid({{{2, 0}}});
  EXPECT_EQ(finder.search({0, 1}, {4, 1}).cost, 8);
  finder.avoid({{{2, 0}}, {{2, 3}}});
  const Result through = finder.search({0, 1}, {4, 1});
  EXPECT_EQ(through.cost, 6 + 9'999'999);
  EXPECT_EQ(through.through_obstacle, true);
  finder.avoid({});
  EXPECT_EQ(finder.search({0, 1}, {4, 1}).cost, 6);
}

TEST_P(Replanners, RepairOnlyRoundTheObstacleThatMoved) {
  std::vector<Obstacle> obstacles{{{110, 10}, 2}, {{70, 100}, 3}, {{6, 12}, 1}};
  const World world = empty_grid(120, 120).edited({{60, 0}, {60, 100}}, true);
  Pathfinder finder(world, GetParam(), {.obstacles = obstacles});
  const Result first = finder.search({0, 5}, {119, 5});
  obstacles.back().at = {3, 9};
  std::ranges::reverse(obstacles);
  finder.avoid(obstacles);
  const Result repaired = finder.search({1, 6}, {119, 5});
  Pathfinder fresh(world, "astar", {.obstacles = obstacles});
  EXPECT_NEAR(repaired.cost.value(), fresh.search({1, 6}, {119, 5}).cost.value(), 1e-9);
  EXPECT_GT(repaired.expanded, 0U);
  EXPECT_LT(repaired.expanded.value() * 20, first.expanded.value());
}

TEST_P(Replanners, RepairForTheSameQueryOnlyIfAnObstacleMoved) {
  std::vector<Obstacle> obstacles{{{6, 12}, 1}};
  const World world = empty_grid(120, 120).edited({{60, 0}, {60, 100}}, true);
  Pathfinder finder(world, GetParam(), {.obstacles = obstacles});
  const Result first = finder.search({0, 5}, {119, 5});
  finder.avoid(obstacles);
  EXPECT_EQ(finder.search({0, 5}, {119, 5}).expanded, first.expanded);

  obstacles.back().at = {3, 9};
  finder.avoid(obstacles);
  const Result repaired = finder.search({0, 5}, {119, 5});
  Pathfinder fresh(world, "astar", {.obstacles = obstacles});
  EXPECT_NEAR(repaired.cost.value(), fresh.search({0, 5}, {119, 5}).cost.value(), 1e-9);
  EXPECT_LT(repaired.expanded.value() * 5, first.expanded.value());
}

TEST_P(Replanners, TakeAnObstacleOverAVastMapWithoutVisitingIt) {
  Engine engine(test::voxels_of({200, 200, 200}), {.obstacles = {{{90, 90, 90}, 1}}},
                Registry().choose(GetParam()));
  EXPECT_EQ(engine.search({{2, 0, 0}, {}}).cost, 2);
  engine.avoid({{{90, 90, 90}, 1000}});
  EXPECT_EQ(engine.search({{1, 0, 0}, {}}).cost, 1 + 9'999'999);
  EXPECT_LT(engine.scratch_bytes(), 1'000'000U);
}

TEST_P(Replanners, KeepNothingOfAnEarlierGoal) {
  Pathfinder finder(grid_of("..S./.@S./...."), GetParam(), {.terrain = Terrain::parse("S=3")});
  const std::array answers{finder.search({0, 0}, {3, 0}), finder.search({3, 0}, {0, 1})};
  for (int i = 0; i < 3; ++i) {
    ASSERT_EQ(finder.search({0, 0}, {3, 0}), answers[0]);
    ASSERT_EQ(finder.search({3, 0}, {0, 1}), answers[1]);
  }
}

TEST_P(Replanners, ExpandFewCellsTwiceWhereRoutesNearlyTie) {
  Random random(1);
  std::vector<double> factors(Extent{200, 100}.cells());
  for (double& factor : factors) factor = 1 + 1e-4 * random.fraction();
  Pathfinder finder(empty_grid(200, 100), GetParam(), {.cost_array = {{200, 100}, factors}});
  EXPECT_LT(finder.search({0, 0}, {199, 99}).expanded, 2 * factors.size());
}

TEST_P(Replanners, RefuseATurnCostAndAFunction) {
  const auto refuses = [](const Rules& rules, const char* what) {
    EXPECT_THAT([&] { Pathfinder(empty_grid(3, 3), GetParam(), rules); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(what)));
  };
  refuses({.turn_cost = 1}, "turn");
  refuses({.extra_cost = [](Cell /*from*/, Cell /*to*/) { return 1.0; }}, "function");
}

INSTANTIATE_TEST_SUITE_P(Both, Replanners, testing::Values("dstar-lite", "flow-field"),
                         [](const auto& test) { return test.param.substr(0, 4); });

}  // namespace
}  // namespace navbench::detail
