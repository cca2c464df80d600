// The rules hold for all that an agent does, and exact followers touch nothing.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "frames.hpp"
#include "games.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/rule_table.hpp"
#include "scenes.hpp"

namespace navbench::detail::sim {
namespace {

using testing::HasSubstr;

Scenario on(const World& world, const std::string& text, const Overrides& overrides = {}) {
  const GivenWorld given{world, "given"};
  return parse_scenario(text, "a.toml", Registry(), overrides, {}, {}, &given);
}

std::string complaint(const World& world, const std::string& text) {
  try {
    on(world, text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

Record filmed(const Scenario& scenario) { return simulate(scenario, /*film=*/true); }

template <class Test>
bool is_ever(const Record& record, std::uint32_t agent, Test test) {
  return std::ranges::any_of(record.film->poses, [&](const Film::Pose& pose) {
    return pose.agent == agent && test(Position{pose.position[0], pose.position[1]});
  });
}

/// Two halls of 20 by 25, with a door of 3 at y = 2 to 4 and, if asked, one of 5 at 18 to 22.
World halls(bool has_gate) {
  const World world = empty_grid(41, 25).edited({{20, 0}, {20, 24}}, true);
  return world.edited({{20, 2}, {20, 4}}, false).edited({{20, 18}, {20, 22}}, !has_gate);
}

/// Calls `check(scenario)` with and without drift and reservations.
template <class Check>
void in_every_mode(Scenario scenario, Check check) {
  for (const int mode : {0, 1, 2, 3}) {
    scenario.drift = mode % 2 == 1;
    scenario.search.reservations = mode >= 2;
    SCOPED_TRACE(testing::Message() << "drift " << mode % 2 << ", reservations " << mode / 2);
    check(scenario);
  }
}

TEST(Entering, WaitsForACellThatIsNeitherTakenNorBooked) {
  Scenario scenario = on(empty_grid(40, 1),
                         "ticks = 600\ndrift = false\n[search]\nreservations = true\n[agents.r]\n"
                         "role = 'runner'\nroute = [[0, 0], [39, 0]]\ncount = 3\nwaves = 10\n"
                         "every = 1\nspeed = 2");
  const Record record = filmed(scenario);
  EXPECT_EQ(record.total(&Load::agent_collisions), 0U);
  EXPECT_EQ(crowding_fault(scenario, record), "");
  EXPECT_GT(record.entry_wait_ticks, 0U);
  EXPECT_EQ(record.movers + record.waiting, 30U);
  scenario.ticks = 3000;
  EXPECT_EQ(simulate(scenario).arrivals, 30U);
}

TEST(Entering, WaitsWithoutReservationsTooWhenTheIslandIsFull) {
  Group crowd = runner({0, 0}, {3, 0});
  crowd.count = 6;
  crowd.arrive = 0.25;
  Simulation simulation(scene(grid_of("....@...."), {crowd}));
  EXPECT_EQ(std::ranges::count(simulation.agents(), true, &Agent::is_present), 4);
  play(simulation, 120);
  EXPECT_EQ(simulation.record().arrivals, 6U);
}

TEST(ExactFollowers, HitNoWallInACharge) {
  const World world = grid_of(
      "................/..@............./............@.../........@.@.@.../...............@/"
      "..@..@........../................/..@............@/....@........@../........@......./"
      "@...@.........../@.@.......@...../......@...@...../...@.........@../...@...........@/"
      "...........@..../................/.@..............");
  const Scenario scenario =
      on(world,
         "ticks = 300\nseed = 17\ndrift = false\ntick_rate = 5\nalgo = 'jps'\n[agents]\n"
         "guard = {role = 'guard'}\ntarget = {role = 'target', count = 4, speed = 9}\n"
         "traveller = {role = 'traveller', count = 3, speed = 30}");
  const Record record = filmed(scenario);
  EXPECT_EQ(record.total(&Load::wall_collisions), 0U);
  EXPECT_EQ(wall_fault(scenario, record), "");
  EXPECT_GT(record.catches, 0U);
}

TEST(ExactFollowers, StopAtANewWallAndSoDoThoseWhoAreBookedBehind) {
  for (const bool reservations : {false, true}) {
    Scenario scenario =
        scene(empty_grid(30, 1), {runner({4, 0}, {29, 0}), runner({0, 0}, {20, 0})});
    scenario.drift = false;
    scenario.search.reservations = reservations;
    Simulation simulation(scenario, /*film=*/true);
    play(simulation, 10);
    simulation.edit({{{12, 0}, {12, 0}}});
    play(simulation, 200);
    for (const Agent& agent : simulation.agents()) EXPECT_NEAR(agent.body.position.x, 10.5, 1);
    EXPECT_EQ(wall_fault(scenario, simulation.record()), "");
    EXPECT_EQ(crowding_fault(scenario, simulation.record()).empty(), reservations);
  }
}

TEST(ExactFollowers, NeverShareACellOrTouchAWall) {
  const Season season = play_games(1, 60);
  EXPECT_THAT(season.faults, testing::IsEmpty());
  EXPECT_TRUE(season.is_lively());
}

TEST(Frames, ShowWhatIsWrongWithAGame) {
  Scenario scenario = scene(halls(false), {runner({3, 3}, {37, 3}), runner({37, 3}, {3, 3})});
  scenario.drift = false;
  const Record record = filmed(scenario);
  EXPECT_EQ(wall_fault(scenario, record), "");
  EXPECT_THAT(crowding_fault(scenario, record), HasSubstr("shares a cell"));
  scenario.groups[0].build.radius = 2.5;
  EXPECT_THAT(wall_fault(scenario, record), HasSubstr("no room"));
  scenario.groups[0].build = {.speed = 1};
  EXPECT_THAT(wall_fault(scenario, record), HasSubstr("jumped"));
  scenario.groups[0].build = {};
  scenario.world = scenario.world.edited({{20, 3}, {20, 3}}, true);
  EXPECT_THAT(wall_fault(scenario, record), HasSubstr("in a wall"));
}

TEST(Bodies, TakeOnlyTheDoorsThatTheyFitThrough) {
  const std::string way = "role = 'runner'\nroute = [[4, 3], [36, 3]]\n";
  in_every_mode(on(halls(true), "ticks = 700\n[agents.big]\nradius = 2.5\n" + way +
                                    "[agents.small]\nrole = 'runner'\nroute = [[9, 3], [30, 3]]"),
                [](const Scenario& scenario) {
                  const Record record = filmed(scenario);
                  const auto in_door = [](Position at) { return cell_at(at).x == 20 && at.y < 9; };
                  EXPECT_FALSE(is_ever(record, 0, in_door));
                  EXPECT_TRUE(is_ever(record, 1, in_door));
                  EXPECT_EQ(record.arrivals, 2U);
                  EXPECT_EQ(record.wrong + record.total(&Load::wall_collisions), 0U);
                });
  EXPECT_THAT(
      complaint(halls(false), "[agents.big]\nradius = 2.5\n" + way),
      HasSubstr("a.toml:4: there is no path between 4,3 and 36,3 for an agent of radius 2.5"));
}

TEST(Bodies, DoNotChargeThroughADoorThatTheyOnlySeeThrough) {
  const std::string thief = "[agents.t]\nrole = 'target'\nat = [25, 3]\nspeed = 0.01\n";
  const std::string guard = "[agents.g]\nrole = 'guard'\nat = [16, 3]\nsight = 20\ncharge = 20\n";
  for (const std::string& text : {guard + "radius = 2.5\n", "search.radius = 2.5\n" + guard}) {
    in_every_mode(on(halls(false), fmt::format("ticks = 150\n{}{}", text, thief)),
                  [](const Scenario& scenario) {
                    const Record record = filmed(scenario);
                    EXPECT_GT(record.time_in_state[static_cast<std::size_t>(State::pursue)], 0U);
                    EXPECT_FALSE(is_ever(record, 0, [](Position at) { return at.x > 19; }));
                  });
  }
}

TEST(Bodies, OfSeveralSizesShareOneBudget) {
  Scenario scenario = scene(halls(true), {runner({4, 3}, {36, 3}), runner({9, 9}, {30, 20})});
  scenario.groups[0].build.radius = 2.5;
  scenario.search.budget = 7;
  const Record record = simulate(scenario);
  EXPECT_EQ(std::ranges::max(record.ticks, {}, &Load::expanded).expanded, 7U);
  EXPECT_EQ(record.arrivals, 2U);
}

TEST(GameRules, KeepAgentsOutOfWhatIsExpensive) {
  const World muddy = empty_grid(21, 9).patched({8, 2}, Grid(5, 5, std::string(25, 'S')));
  const auto in_mud = [](Position at) { return distance(at, {10, 4}) < 1.6; };
  for (const char* rule : {"costs = 'S=9'", "entry_cost = 'S=50'", "avoid = '10,4,2'"}) {
    SCOPED_TRACE(rule);
    const std::string head = fmt::format("ticks = 200\n[search]\nsmooth = 'shortcut'\n{}\n", rule);
    in_every_mode(on(muddy, head + "[agents.r]\nrole = 'runner'\nroute = [[2, 4], [18, 4]]"),
                  [&](const Scenario& scenario) {
                    const Record record = filmed(scenario);
                    EXPECT_FALSE(is_ever(record, 0, in_mud));
                    EXPECT_EQ(record.arrivals, 1U);
                  });
    Scenario hunt =
        on(muddy, head +
                      "[agents.g]\nrole = 'guard'\nat = [5, 4]\nsight = 30\ncharge = 30\n"
                      "[agents.t]\nrole = 'target'\nat = [16, 4]\nspeed = 0.001");
    in_every_mode(hunt, [&](const Scenario& scenario) {
      Simulation simulation(scenario, /*film=*/true);
      while (simulation.record().catches == 0 && simulation.tick() < 300) simulation.step();
      EXPECT_EQ(simulation.record().catches, 1U);
      EXPECT_FALSE(is_ever(simulation.record(), 0, in_mud));
    });
  }
}

TEST(GameRules, MakeABookedAgentPassAnotherOnTheCheapSide) {
  for (const char* rows : {"SSSSSSS/......./.......", "......./......./SSSSSSS"}) {
    Scenario scenario =
        on(grid_of(rows),
           "drift = false\nticks = 90\nsearch = {reservations = true, costs = 'S=9'}\n"
           "[agents.a]\nrole = 'traveller'\nroute = [[3, 1], [3, 1]]\nrest = 99\n"
           "[agents.b]\nrole = 'runner'\nroute = [[0, 1], [6, 1]]");
    const Record record = filmed(scenario);
    EXPECT_FALSE(
        is_ever(record, 1, [&](Position at) { return scenario.world.letter(cell_at(at)) == 'S'; }));
    EXPECT_EQ(record.arrivals, 2U);
  }
}

TEST(GameRules, LetAgentsSqueezeBetweenCornersOnlyIfTheyMayCutThem) {
  const World world = grid_of("...@@@@@/@@@.@.@@/@@@@.@../@@@@@@..");
  const std::string runners = "[agents.r]\nrole = 'runner'\nroute = [[0, 0], [7, 3]]\narrive = 0.5";
  EXPECT_THAT(complaint(world, runners), HasSubstr("there is no path"));
  in_every_mode(on(world, "ticks = 300\nsearch.cut_corners = true\n" + runners),
                [](const Scenario& scenario) { EXPECT_EQ(simulate(scenario).arrivals, 1U); });
}

TEST(GameRules, LetAPartialPathBeFollowed) {
  const std::string runners = "[agents.r]\nrole = 'runner'\nroute = [[0, 0], [39, 0]]";
  in_every_mode(on(empty_grid(40, 1), "search = {max_expanded = 8, partial = true}\n" + runners),
                [](Scenario scenario) {
                  EXPECT_EQ(simulate(scenario).arrivals, 1U);
                  scenario.search.rules.partial = false;
                  const Record record = simulate(scenario);
                  EXPECT_EQ(record.arrivals + record.wrong, 0U);
                  EXPECT_EQ(record.requests.front().status, Status::limit);
                });
}

TEST(GameRules, GiveFreedCellsTheirTerrainBack) {
  const World muddy = Grid(12, 7, std::string(84, 'S'));
  for (const char* scenery : {"[towers]\nlifetime = 1\nevery = 0.2", "[obstacles]\nsize = 2"}) {
    Simulation simulation(on(muddy,
                             "search.costs = 'S=3'\n[agents.r]\nrole = 'runner'\nwaves = 9\n"
                             "every = 1\nroute = [[0, 3], [11, 3]]\n" +
                                 std::string(scenery)));
    play(simulation, 200);
    const Record& record = simulation.record();
    EXPECT_TRUE(std::ranges::any_of(record.edits, [](auto one) { return !one.edit.blocked; }));
    for_each_cell({{}, {11, 6}},
                  [&](Cell cell) { EXPECT_NE(simulation.arena().world().letter(cell), '.'); });
    EXPECT_EQ(record.wrong, 0U);
  }
}

TEST(GameRules, KeepTowersFromShuttingOutAWideRunner) {
  Scenario scenario = on(empty_grid(30, 9),
                         "drift = false\n[towers]\nevery = 0.1\n[agents.r]\nrole = 'runner'\n"
                         "radius = 1.5\nroute = [[1, 4], [28, 4]]\nwaves = 3\nevery = 5");
  const Record record = filmed(scenario);
  EXPECT_GT(std::min(record.towers, record.towers_refused), 3U);
  EXPECT_EQ(record.arrivals, 3U);
  EXPECT_EQ(wall_fault(scenario, record), "");
}

TEST(GameRules, AreAllKeysOfTheFileAndAreRefusedWithTheirLine) {
  const World world = halls(false);
  const std::string guards = "\n[agents.g]\nrole = 'guard'\n";
  for (const Option<Rules>& rule : rule_table()) {
    if (!rule.has(in_suites)) continue;
    EXPECT_THAT(complaint(world, "search." + rule.name + " = {}" + guards),
                HasSubstr(":1: " + rule.name + " takes"));
  }
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[search]\nmoves = 6" + guards, ":2: a 2D map takes 4 or 8 moves"},
      {"[search]\ncut_corners = true\nsmooth = 'bezier'" + guards, ":3: --smooth bezier cannot"},
      {"search.cut_corners = true" + guards + "radius = 2", ":4: --radius cannot go with"},
      {"[search]\navoid = '1,2,3,4'" + guards, ":2: an obstacle on a 2D map"},
      {guards + "radius = 11", ":4: an agent of radius 11 fits nowhere"},
      {guards + "at = [20, 9]", ":4: 20,9 is a blocked cell; the nearest place is 19,9"},
      {"algo = 'polyanya'" + guards + "radius = 2", ":1: polyanya does not support --radius"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(complaint(world, text), HasSubstr(cause));
  EXPECT_EQ(on(world, "search.snap = 1" + guards + "at = [20, 9]").groups[0].at[0], (Cell{19, 9}));
  EXPECT_EQ(on(world, guards + "radius = 2.5\nat = [0, 0]").groups[0].at[0], (Cell{2, 2}));
}

}  // namespace
}  // namespace navbench::detail::sim
