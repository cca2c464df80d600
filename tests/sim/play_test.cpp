// Movement, requests, a changing map and reservations, in small games.
#include <gtest/gtest.h>

#include "navbench/planner/engine.hpp"
#include "navbench/sim/sipp.hpp"

#include "scenes.hpp"

namespace navbench::detail::sim {
namespace {

TEST(Motion, ThrustMassAndDragSetThePace) {
  Body body;
  accelerate(body, {.mass = 2, .thrust = 6, .drag = 0}, {100, 0}, 0.5);
  EXPECT_EQ(body.velocity, (Position{1.5, 0}));
  for (int i = 0; i < 200; ++i) accelerate(body, {.thrust = 6, .drag = 2}, {100, 0}, 0.1);
  EXPECT_NEAR(body.velocity.x, 3, 1e-9);
  EXPECT_TRUE(body.engines_on);
  for (int i = 0; i < 20; ++i) accelerate(body, {}, {}, 0.1);
  EXPECT_FALSE(body.engines_on);
}

TEST(Motion, WallsStopABodyAndEachNewContactCountsOnce) {
  const Arena arena(grid_of("..@../..@.."));
  Body body{.velocity = {50, 0.1}};
  EXPECT_TRUE(coast(body, arena, 1)) << "however fast, it does not pass through";
  EXPECT_NEAR(body.position.x, 1.5, 1e-3);
  EXPECT_EQ(body.velocity, (Position{0, 0.1}));
  const auto push = [&](double speed) {
    body.velocity.x = speed;
    return coast(body, arena, 0.1);
  };
  EXPECT_FALSE(push(2));
  EXPECT_FALSE(push(-1));
  EXPECT_TRUE(push(2));
}

TEST(Motion, AHeavyAgentOvershootsOffTheMapAndComesBack) {
  Group heavy{.role = Role::traveller, .route = {{0, 1}, {29, 1}}, .build{10, 20, 0, 6}};
  Simulation simulation(scene(empty_grid(30, 3), {heavy}));
  double farthest = 0;
  while (simulation.record().arrivals < 2 && simulation.tick() < 1000) {
    simulation.step();
    farthest = std::max(farthest, simulation.agents()[0].body.position.x);
    ASSERT_EQ(simulation.agents()[0].state, State::script);
  }
  EXPECT_GT(farthest, 33);
  EXPECT_EQ(simulation.record().arrivals, 2U);
  int last = -1000;
  for (const Request& request : simulation.record().requests) {
    if (request.status != Status::out_of_bounds) continue;
    EXPECT_GE(request.tick - last, 15);
    last = request.tick;
  }
  EXPECT_GT(last, 0);
}

TEST(Motion, OnlyAHeavyAgentOvershootsIntoTheWallAtABend) {
  const World world = grid_of(
      "....................@/@@@@@@@@@@@@@@@@@@@.@/@@@@@@@@@@@@@@@@@@@.@/@@@@@@@@@@@@@@@@@@@.@/"
      "@@@@@@@@@@@@@@@@@@@.@");
  for (const double mass : {1, 20}) {
    Scenario scenario = scene(world, {runner({0, 0}, {19, 4})});
    scenario.groups[0].build.mass = mass;
    const Record record = simulate(scenario);
    EXPECT_EQ(record.total(&Load::wall_collisions) > 0, mass > 1);
    EXPECT_EQ(record.arrivals, 1U);
  }
}

TEST(Motion, TwoThatPassThroughEachOtherCollideOnce) {
  const Scenario scenario =
      scene(empty_grid(20, 1), {runner({0, 0}, {19, 0}), runner({19, 0}, {0, 0})});
  EXPECT_EQ(simulate(scenario).total(&Load::agent_collisions), 1U);
}

TEST(Motion, AnAgentInABlockedCellKeepsItsGoalAsksSeldomAndRecovers) {
  for (const bool reservations : {false, true}) {
    Scenario scenario = scene(empty_grid(40, 21), {runner({5, 10}, {38, 10})});
    scenario.search.reservations = reservations;
    Simulation simulation(scenario);
    play(simulation, 60);
    simulation.edit({{{3, 1}, {21, 19}}});
    play(simulation, 45);
    const Agent& agent = simulation.agents()[0];
    EXPECT_TRUE(simulation.arena().is_wall(cell_at(agent.body.position)));
    EXPECT_EQ(agent.trip.goal, (Cell{38, 10}));
    EXPECT_EQ(
        std::ranges::count(simulation.record().requests, Status::start_blocked, &Request::status),
        3);
    play(simulation, 500);
    EXPECT_FALSE(agent.is_present);
    EXPECT_EQ(simulation.record().total(&Load::wall_collisions), 1U);
  }
}

TEST(Motion, EverySmoothingAndAnyAnglePathsGetThroughNarrowBends) {
  const World world = grid_of(".......@.../@@@@@@.@.@./.......@.@./.@@@@@@@.@./.........@.");
  for (const char* algo : {"astar", "theta", "boost-astar"}) {
    for (const char* smooth : {"none", "collinear", "shortcut", "bezier", "catmull-rom"}) {
      for (const bool drift : {true, false}) {
        Scenario scenario = scene(world, {runner({0, 0}, {10, 4})});
        scenario.algo = Registry().choose(algo);
        scenario.search.rules.smoothing = parse_smoothing(smooth);
        scenario.drift = drift;
        scenario.ticks = 400;
        const Record record = simulate(scenario);
        SCOPED_TRACE(std::string(algo) + " " + smooth);
        EXPECT_EQ(record.arrivals, 1U);
        EXPECT_EQ(record.total(&Load::wall_collisions), 0U);
      }
    }
  }
}

TEST(Requests, WaitForTheBudget) {
  Scenario scenario = scene(empty_grid(41, 1), {runner({0, 0}, {40, 0})});
  scenario.search.budget = 10;
  const Record record = simulate(scenario);
  ASSERT_EQ(record.requests.size(), 1U);
  EXPECT_EQ(record.requests[0].expanded, 40U);
  EXPECT_EQ(record.requests[0].waited, 3);
  EXPECT_EQ(std::ranges::max(record.ticks, {}, &Load::expanded).expanded, 10U);
}

TEST(Requests, FollowOnlyAWallAcrossWhatIsLeftOfThePath) {
  Simulation simulation(scene(empty_grid(30, 5), {runner({0, 2}, {29, 2})}));
  play(simulation, 60);
  simulation.edit({{{2, 2}, {2, 2}}});
  simulation.edit({{{20, 0}, {20, 0}}});
  play(simulation, 2);
  EXPECT_EQ(asked(simulation.record(), Cause::edit), 0);
  simulation.edit({{{20, 2}, {20, 2}}});
  play(simulation, 300);
  EXPECT_EQ(asked(simulation.record(), Cause::edit), 1);
  EXPECT_EQ(simulation.record().arrivals, 1U);
}

TEST(Requests, AreNotMadeForAChargeAndACatchCounts) {
  Simulation simulation(
      scene(empty_grid(60, 5), {{.role = Role::guard, .at = {{1, 2}}},
                                {.role = Role::target, .at = {{4, 2}}, .build{.speed = 0.01}}}));
  while (simulation.record().catches == 0 && simulation.tick() < 30) simulation.step();
  EXPECT_EQ(simulation.record().catches, 1U);
  EXPECT_EQ(asked(simulation.record(), Cause::pursue) + asked(simulation.record(), Cause::charge),
            0);
}

TEST(Catches, SendAScriptedTargetOnToItsNextPoint) {
  Simulation simulation(
      scene(empty_grid(60, 5), {{.role = Role::guard, .at = {{1, 2}}},
                                {.role = Role::target, .route = {{2, 2}, {40, 2}, {50, 2}}}}));
  play(simulation, 5);
  EXPECT_EQ(simulation.record().catches, 1U);
  EXPECT_EQ(cell_at(simulation.agents()[1].body.position), (Cell{40, 2}));
  EXPECT_EQ(simulation.agents()[1].trip.goal, (Cell{50, 2}));
}

TEST(Requests, ThatAreSealedOffLeaveTheAgentCountedAsStuck) {
  Simulation simulation(scene(empty_grid(30, 1), {runner({0, 0}, {29, 0})}));
  simulation.edit({{{10, 0}, {10, 0}}});
  play(simulation, 330);
  const Record record = simulation.finish();
  EXPECT_EQ(record.stuck, 1U);
  EXPECT_EQ(asked(record, Cause::retry), 21);
  EXPECT_EQ(record.wrong, 0U);
}

TEST(Answers, AreHeldToTheWorldThatTheyWereGivenFor) {
  const World open = empty_grid(3, 1);
  const World shut = open.edited({{1, 0}, {1, 0}}, true);
  Referee referee(Registry().choose("astar"), resolved({}, 2));
  const auto fault = [&](const World& world, const Result& result) {
    return referee.fault_of({{0, 0}, {2, 0}}, {.result = result, .world = world});
  };
  EXPECT_EQ(fault(shut, {.status = Status::no_path}), "");
  EXPECT_EQ(fault(open, {.status = Status::no_path}),
            "it found no path, but the endpoints are on one island");
  for (const Status status :
       {Status::start_blocked, Status::limit, Status::timeout, Status::error}) {
    EXPECT_NE(fault(open, {.status = status}), "") << to_string(status);
  }
  Result found = Engine(open, {}, Registry().choose("astar")).search({{0, 0}, {2, 0}});
  EXPECT_EQ(fault(open, found), "");
  EXPECT_NE(fault(shut, found), "");
  found.cost = 1;
  EXPECT_EQ(fault(open, found), "it gave the cost 1, but its path costs 2");
}

TEST(Scenery, TowersNeverSealARouteOrARunner) {
  Group waves = runner({0, 3}, {19, 3});
  waves.count = waves.waves = 3;
  waves.every = 5;
  Scenario scenario = scene(empty_grid(20, 7), {waves});
  scenario.towers = {.count = 1000, .every = 0.1};
  for (scenario.seed = 1; scenario.seed <= 5; ++scenario.seed) {
    const Record record = simulate(scenario);
    EXPECT_GT(record.towers, 15U);
    EXPECT_GT(record.towers_refused, 0U);
    EXPECT_EQ(record.arrivals, 9U);
  }
}

TEST(Scenery, ObstaclesKeepTheirSizeAndAgentsGetOutOfThoseThatDoNotYield) {
  for (const bool yield : {true, false}) {
    Scenario scenario =
        scene(empty_grid(24, 24), {{.role = Role::traveller, .count = 10, .rest = 3}});
    scenario.obstacles = {.count = 5, .yield = yield};
    Simulation simulation(scenario);
    std::vector<int> inside(10);
    int longest = 0;
    for (int tick = 0; tick < 900; ++tick) {
      simulation.step();
      for (std::size_t i = 0; i < inside.size(); ++i) {
        const Cell cell = cell_at(simulation.agents()[i].body.position);
        inside[i] = simulation.arena().is_wall(cell) ? inside[i] + 1 : 0;
        longest = std::max(longest, inside[i]);
      }
    }
    EXPECT_EQ(longest == 0, yield);
    EXPECT_LT(longest, 60);
    int blocked = 0;
    for_each_cell({{}, {23, 23}}, [&](Cell cell) { blocked += simulation.arena().is_wall(cell); });
    EXPECT_EQ(blocked, 5 * 9);
  }
}

Timetable fit(const Arena& arena, const ReservationTable& bookings, Cell from, Cell to) {
  Sipp search({1, {from}, {centre_of(from), centre_of(to)}}, arena, bookings);
  while (search.advance(2) == Status::limit) {
  }
  return search.timetable();
}

TEST(Reservations, ALaterSearchWaitsAtACrossing) {
  const Arena arena(grid_of("@.@/.../@.@"));
  ReservationTable bookings(arena.world().extent());
  bookings.book({{{1, 0}, 0, 0}, {{1, 1}, 1, 1}, {{1, 2}, 2}}, 0);
  const Timetable stops = fit(arena, bookings, {0, 1}, {2, 1});
  ASSERT_EQ(stops.size(), 3U);
  EXPECT_EQ(stops[0].depart, 2);
  EXPECT_EQ(stops[2].arrive, 4);
  EXPECT_TRUE(bookings.admits(stops, 1));
  EXPECT_FALSE(bookings.admits({{{0, 1}, 0, 0}, {{1, 1}, 1, 1}, {{2, 1}, 2}}, 1));

  bookings.book({{{1, 0}}}, 0);
  EXPECT_EQ(fit(arena, bookings, {0, 1}, {2, 1})[2].arrive, 2) << "replanning released the cell";
}

TEST(Reservations, ALaterSearchGoesRoundOrStopsShort) {
  const Arena wide(empty_grid(5, 2));
  ReservationTable bookings(wide.world().extent());
  bookings.book({{{2, 0}}}, 0);
  const Timetable round = fit(wide, bookings, {0, 0}, {4, 0});
  EXPECT_EQ(round[2].cell, (Cell{2, 1}));
  EXPECT_NEAR(round.back().arrive, 2 + 2 * std::sqrt(2), 1e-9);
  const Arena narrow(grid_of("...../@@@@@"));
  EXPECT_EQ(fit(narrow, bookings, {0, 0}, {4, 0}).back().cell, (Cell{1, 0}));
}

TEST(Reservations, OneThatStandsAsideWaitsOutsideAPassage) {
  const Arena arena(grid_of("....@@@@/......../....@@@@"));
  ReservationTable bookings(arena.world().extent());
  bookings.book({{{7, 1}}}, 0);
  for (const bool aside : {false, true}) {
    Sipp search({.agent = 1, .start{{0, 1}}, .route{{0, 1}, {7, 1}}, .stands_aside = aside}, arena,
                bookings);
    ASSERT_EQ(search.advance(1000), Status::found);
    EXPECT_EQ(search.timetable().back().cell, (Cell{aside ? 2 : 6, 1}));
  }
}

/// The times that two agents share a cell or swap cells.
int count_conflicts(const Scenario& scenario, std::uint64_t& arrivals) {
  Simulation simulation(scenario);
  std::vector<Cell> before;
  int conflicts = 0;
  for (int tick = 0; tick < 300; ++tick) {
    simulation.step();
    std::vector<Cell> now;
    for (const Agent& agent : simulation.agents()) now.push_back(cell_at(agent.body.position));
    for (std::size_t a = 0; a < before.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        conflicts += now[a] == now[b] || (now[a] == before[b] && now[b] == before[a]);
      }
    }
    before = now;
  }
  arrivals += simulation.record().arrivals;
  return conflicts;
}

TEST(Reservations, LeaveNoExactAgentsInOneCellOrSwapping) {
  Random random(1);
  int unbooked = 0;
  std::uint64_t arrivals = 0;
  std::uint64_t unbooked_arrivals = 0;
  for (int round = 0; round < 24; ++round) {
    World world = round % 2 == 0 ? empty_grid(14, 12) : test::voxels_of({8, 7, 4});
    for (int i = 0; i < 25; ++i) {
      const Cell cell = test::random_cell(world.extent(), random);
      world = world.edited({cell, cell}, true);
    }
    Scenario scenario = scene(world, {{.role = Role::guard, .count = 6, .catch_within = 0},
                                      {.role = Role::target, .count = 2, .build{.speed = 3}},
                                      {.role = Role::traveller, .count = 6, .build{.speed = 7}}});
    scenario.seed = round;
    scenario.drift = false;
    scenario.search = {
        .budget = round % 3 == 0 ? 40U : 2000U,
        .rules = {.turn_cost = round % 4 < 2 ? 0 : 1.0, .smoothing = Smoothing::bezier}};
    unbooked += count_conflicts(scenario, unbooked_arrivals);
    scenario.search.reservations = true;
    EXPECT_EQ(count_conflicts(scenario, arrivals), 0) << "round " << round;
  }
  EXPECT_GT(unbooked, 1000);
  EXPECT_GT(3 * arrivals, unbooked_arrivals) << "agents that stand still have no conflicts";
}

}  // namespace
}  // namespace navbench::detail::sim
