// Each sense and each change of state, with agents that stand where the test puts them.
#include <gtest/gtest.h>

#include "navbench/sim/senses.hpp"
#include "scenes.hpp"

namespace navbench::detail::sim {
namespace {

TEST(Senses, SightHasAnAngleARangeAndNeedsALine) {
  const Arena arena(empty_grid(30, 30).edited({{14, 12}, {14, 12}}, true));
  const Senses senses{.sight = 8, .alert_sight = 12, .cone = 90};
  const Body eye{.position = {10, 10}, .facing = {1, 0}};
  const auto seen = [&](Position at, bool alert = false) {
    return sees(eye, senses, alert, at, arena);
  };
  EXPECT_TRUE(seen({18, 10}));
  EXPECT_FALSE(seen({18.1, 10}));
  EXPECT_TRUE(seen({22, 10}, true));
  EXPECT_FALSE(seen({22.1, 10}, true));
  EXPECT_TRUE(seen({13, 7.1}));
  EXPECT_FALSE(seen({13, 6.9}));
  EXPECT_FALSE(seen({9, 10}));
  EXPECT_TRUE(seen({16, 7}));
  EXPECT_FALSE(seen({16, 13})) << "the wall is in the way";
}

TEST(Senses, TheConeIsRoundInSpace) {
  const Arena arena(test::voxels_of({20, 20, 20}));
  const Body eye{.position = {10, 10, 10}, .facing = {1, 0, 0}};
  EXPECT_TRUE(sees(eye, {.cone = 90}, false, {13, 10, 12.9}, arena));
  EXPECT_FALSE(sees(eye, {.cone = 90}, false, {13, 12.5, 12.5}, arena));
  EXPECT_TRUE(sees(eye, {.cone = 360}, false, {7, 10, 10}, arena));
}

TEST(Senses, HearingNeedsEnginesThatAreOn) {
  const Senses senses{.hearing = 5};
  EXPECT_TRUE(hears({}, senses, {.position = {-4.9, 0}, .engines_on = true}));
  EXPECT_FALSE(hears({}, senses, {.position = {-5.1, 0}, .engines_on = true}));
  EXPECT_FALSE(hears({}, senses, {.position = {-1, 0}, .engines_on = false}));
}

TEST(Patrol, SamplesTheSplineAtTheInterval) {
  const Arena arena(empty_grid(40, 40));
  const std::vector<Cell> corners{{10, 10}, {30, 10}, {30, 30}, {10, 30}};
  const auto points = patrol_points(corners, 5, arena);
  ASSERT_EQ(points.size(), 17U) << "the spline is about 84 long";
  EXPECT_EQ(points[2], (Cell{20, 8})) << "it bows out by an eighth of a side";
  for (std::size_t i = 1; i < points.size(); ++i) {
    EXPECT_NEAR(distance(centre_of(points[i - 1]), centre_of(points[i])), 5, 1.1);
  }
  const Arena walled(empty_grid(40, 40).edited({{0, 7}, {39, 9}}, true));
  for (const Cell point : patrol_points(corners, 5, walled)) EXPECT_GE(point.y, 10);
}

/// A guard at 10,10 faces +x. A wall stands at x = 25, and the target is far off.
class Minds : public testing::Test {
 protected:
  Minds() {
    for (const Group& group : scenario.groups)
      agents.push_back({.group = &group, .arena = &arena, .is_present = true});
    guard().body.position = {10, 10};
    guard().route = std::make_shared<std::vector<Cell>>(std::vector<Cell>{{10, 30}, {3, 30}});
    target().body.position = {50, 50};
    watcher().body.position = {10, 20};
    for (Agent& agent : agents) behaviour.begin(agent);
    think();
  }

  Agent& guard() { return agents[0]; }
  Agent& target() { return agents[1]; }
  Agent& watcher() { return agents[2]; }

  Outcomes think() {
    for (Agent& agent : agents) agent.trip.wanted.reset();
    return behaviour.think(tick++);
  }
  Outcomes show(Position at, Position velocity = {}, bool engines_on = false) {
    target().body = {.position = at, .velocity = velocity, .engines_on = engines_on};
    return think();
  }
  void arrive(Agent& agent) {
    agent.body.position = centre_of(*agent.trip.goal);
    think();
  }
  static auto intent(const Agent& agent) {
    return std::tuple(agent.state, agent.trip.wanted, agent.trip.goal);
  }
  static auto intent(State state, std::optional<Cause> cause, Cell goal) {
    return std::tuple(state, cause, std::optional(goal));
  }

  Scenario scenario = scene(
      empty_grid(60, 60).edited({{25, 0}, {25, 40}}, true),
      {{.role = Role::guard, .senses{.hearing = 3}, .search_points = 2},
       {.role = Role::target, .rest = 0.1, .flee = 6},
       {.role = Role::watcher, .senses{.sight = 4, .alert_sight = 6}, .sweep = 30, .alarm = 15}});
  Arena arena{scenario.world};
  std::vector<Agent> agents;
  Behaviour behaviour{scenario, agents};
  int tick = 0;
};

TEST_F(Minds, APatrolGoesOnWhenCloseEnough) {
  guard().body.position = {10, 28.4};
  think();
  EXPECT_EQ(intent(guard()), intent(State::patrol, {}, {10, 30}));
  guard().body.position = {10, 28.6};
  EXPECT_EQ(think().arrivals, 1U);
  EXPECT_EQ(intent(guard()), intent(State::patrol, Cause::patrol, {3, 30}));
}

TEST_F(Minds, APatrolGivesUpAPointThatCannotBeReached) {
  guard().trip.failures = 3;
  EXPECT_EQ(think().arrivals, 0U);
  EXPECT_EQ(intent(guard()), intent(State::patrol, Cause::patrol, {3, 30}));
}

TEST_F(Minds, ANoiseIsInvestigatedAndTheAlertGuardSeesFarther) {
  show({20, 10});
  EXPECT_EQ(guard().state, State::patrol);
  show({8, 10});
  EXPECT_EQ(guard().state, State::patrol) << "its engines are off";
  show({8, 10}, {}, true);
  EXPECT_EQ(intent(guard()), intent(State::investigate, Cause::investigate, {8, 10}));
  show({8, 11}, {}, true);
  EXPECT_EQ(intent(guard()), intent(State::investigate, {}, {8, 10}));
  show({20, 10});
  EXPECT_EQ(intent(guard()), intent(State::pursue, Cause::pursue, {20, 10}));
}

TEST_F(Minds, AWatcherSweepsAndAlertsOnlyTheGuardsNearIt) {
  EXPECT_NEAR(degrees_between(watcher().body.facing, {1, 0}), 1, 1e-6);
  guard().body.position = {10, 4};
  show({13, 20});
  EXPECT_EQ(watcher().state, State::alarm);
  EXPECT_EQ(guard().state, State::patrol);
  guard().body.position = {10, 6};
  think();
  EXPECT_EQ(intent(guard()), intent(State::investigate, Cause::investigate, {13, 20}));
  show({50, 50});
  EXPECT_EQ(watcher().state, State::watch);
}

TEST_F(Minds, APursuerAsksAgainOnlyWhenTheTargetLeavesThePathsEnd) {
  show({17, 10});
  EXPECT_EQ(intent(guard()), intent(State::pursue, Cause::pursue, {17, 10}));
  show({17, 12});
  EXPECT_EQ(intent(guard()), intent(State::pursue, {}, {17, 10}));
  show({17, 13});
  EXPECT_EQ(intent(guard()), intent(State::pursue, Cause::pursue, {17, 13}));
}

TEST_F(Minds, APursuerChargesAtCloseRangeAndCatches) {
  EXPECT_TRUE(show({13.5, 10}).caught.empty());
  EXPECT_EQ(guard().trip.quarry, (Position{13.5, 10}));
  EXPECT_FALSE(guard().trip.wanted);
  show({15, 10});
  EXPECT_EQ(intent(guard()), intent(State::pursue, Cause::pursue, {15, 10}));
  EXPECT_FALSE(guard().trip.quarry);
  EXPECT_EQ(show({11, 10}).caught, std::vector<std::size_t>{1});
  ++target().life;
  show({50, 50});
  EXPECT_EQ(intent(guard()), intent(State::go_back, Cause::go_back, {10, 30}));
}

TEST_F(Minds, LosingSightLeadsToExtrapolatingSearchingAndReturning) {
  show({17, 10}, {3, 2});
  show({50, 50});
  EXPECT_EQ(intent(guard()), intent(State::investigate, Cause::investigate, {20, 12}));
  for (int point = 0; point < 2; ++point) {
    arrive(guard());
    EXPECT_EQ(guard().state, State::search);
    EXPECT_EQ(guard().trip.wanted, Cause::search);
    EXPECT_TRUE(arena.is_free(*guard().trip.goal));
    EXPECT_LE(distance(centre_of(*guard().trip.goal), {20, 12}), 6);
  }
  arrive(guard());
  EXPECT_EQ(intent(guard()), intent(State::go_back, Cause::go_back, {10, 30}));
  arrive(guard());
  EXPECT_EQ(intent(guard()), intent(State::patrol, Cause::patrol, {3, 30}));
}

TEST_F(Minds, ExtrapolationStopsAtAWall) {
  show({17, 10}, {20, 0});
  show({50, 50});
  EXPECT_EQ(guard().trip.goal, (Cell{24, 10}));
}

TEST_F(Minds, SightBreaksOffASearchOrAReturn) {
  for (const State state : {State::search, State::go_back}) {
    guard().state = state;
    show({17, 10});
    EXPECT_EQ(intent(guard()), intent(State::pursue, Cause::pursue, {17, 10}));
  }
}

TEST_F(Minds, ATargetFleesRestsAndWanders) {
  show({17, 10});
  EXPECT_EQ(target().state, State::wander) << "its pursuer is not near enough";
  show({15, 10});
  EXPECT_EQ(target().state, State::flee);
  EXPECT_GT(target().trip.goal->x, 15);
  guard().body.position = {0, 59};
  arrive(target());
  EXPECT_EQ(target().state, State::rest);
  EXPECT_FALSE(target().trip.goal);
  think();
  think();
  EXPECT_EQ(target().state, State::rest);
  think();
  EXPECT_EQ(target().state, State::wander);
}

TEST_F(Minds, AScriptedTargetKeepsToItsScript) {
  target().route = std::make_shared<std::vector<Cell>>(std::vector<Cell>{{40, 40}, {50, 40}});
  behaviour.begin(target());
  show({15, 10});
  EXPECT_EQ(intent(target()), intent(State::script, {}, {40, 40}));
  arrive(target());
  for (int i = 0; i < 3; ++i) think();
  EXPECT_EQ(intent(target()), intent(State::script, Cause::script, {50, 40}));
}

TEST(Places, AreOnlyPickedWhereAPathLeads) {
  const Arena arena(grid_of("..@../..@../..@.."));
  Random random(1);
  for (int i = 0; i < 50; ++i) EXPECT_LT(arena.random_place(random, {2, 1}, 3, {0, 0})->x, 2);
}

TEST(Neighbours, AreThoseThatALookAtAllFinds) {
  Random random(1);
  std::vector<Position> points(300);
  Neighbours index(4, 3);
  index.reset(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (const auto axis : axes) points[i].*axis = 30 * random.fraction() - 10;
    index.add(i, points[i]);
  }
  for (const Position at : points) {
    std::ptrdiff_t found = 0;
    index.near(at, 4, [&](std::size_t, double) { ++found; });
    EXPECT_EQ(found,
              std::ranges::count_if(points, [&](Position p) { return length(p - at) <= 4; }));
  }
}

}  // namespace
}  // namespace navbench::detail::sim
