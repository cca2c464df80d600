// Scenario files, and a sample of the seeds of the bundled ones. `./dev sweep sim` plays 20 of
// each.
#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "navbench/core/error.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/world/generate.hpp"
#include "scenes.hpp"

namespace navbench::detail::sim {
namespace {

using testing::HasSubstr;

std::filesystem::path folder() { return std::filesystem::path(NAVBENCH_SOURCE_DIR) / "maps/sim"; }

Scenario parse(const std::string& text, const Overrides& overrides = {}) {
  return parse_scenario("map = 'towers.map'\n" + text, folder() / "a.toml", Registry(), overrides);
}

std::string complaint(const std::string& text, const Overrides& overrides = {}) {
  try {
    parse(text, overrides);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

const std::string guards = "[agents.g]\nrole = 'guard'\n";

TEST(ScenarioFile, AWrongKeyOrValueIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"tiks = 5\n" + guards, ":2: unknown key 'tiks'"},
      {"ticks = 0\n" + guards, ":2: ticks takes a whole number from 1 to"},
      {"ticks = \n", ":2: this is not valid TOML"},
      {"algo = 'astra'\n" + guards, ":2: unknown algorithm"},
      {"algo = 'jps'\n[search]\nturn_cost = 1\n" + guards, ":2: jps "},
      {"[search]\nsmooth = 'round'\n" + guards, ":3: unknown smoothing"},
      {"search = 3\n" + guards, ":2: search takes a table, not 3"},
      {"[agents.g]\ncount = 2\n", ":2: the agents 'g' need a role"},
      {"[agents.g]\nrole = 'gard'\n", ":3: unknown role 'gard'"},
      {"[agents.g]\nrole = 'runner'\n", ":2: runners need a route"},
      {guards + "mass = nan\n", ":4: mass takes a number from"},
      {guards + "cone = 400\n", ":4: cone takes a number from 0 to 360"},
      {guards + "waves = 2\n", ":4: unknown guard's key 'waves'"},
      {guards + "count = 0\n", "there are no agents"},
      {guards + "count = 9000\n", ":4: that makes 9000 agents at once, on a map with"},
      {"ticks = 10000000\n" + guards + "count = 101\n", ":5: with 10000000 ticks, that is over"},
      {guards + "at = [5, 8, 1]\n", ":4: at takes points such as [3, 4], as the map is 2D"},
      {guards + "route = [[5, 8],\n[0, 0]]\n", ":5: 0,0 is a blocked cell"},
      {guards + "route = [[5, 8], [80, 1]]\n", ":4: 80,1 is outside the map of 80x48"},
      {guards + "route = [[5, 8]]\n", ":4: a route needs at least two points"},
      {guards + "[towers]\n", ":4: towers are built in the way of runners"},
      {guards + "[obstacles]\nsize = 49\n", ":5: size takes a whole number from 1 to 48"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(complaint(text), HasSubstr(cause));
  EXPECT_EQ(complaint(guards), "");
}

TEST(ScenarioFile, ObstaclesThatDoNotFitAreNamedWithTheirLine) {
  EXPECT_THAT([] { simulate(parse(guards + "[obstacles]\ncount = 900\n")); },
              testing::ThrowsMessage<InputError>(HasSubstr("a.toml:5: the map has room for only")));
  EXPECT_THAT([] { simulate(parse(guards, {{"obstacles.count", "900"}})); },
              testing::ThrowsMessage<InputError>(HasSubstr("'obstacles.count=900': the map has")));
}

TEST(ScenarioFile, SettingsTakeThePlaceOfTheFilesOwn) {
  const auto mixes = crossed_settings(
      {"title='a, b'", "agents.g.at=[5, 8],[[6, 8], [7, 8]]", "search.smooth = none, shortcut"});
  ASSERT_EQ(mixes.size(), 4U);
  const Scenario last = parse(guards + "at = [9, 9]", mixes.back());
  EXPECT_EQ(last.title, "a, b");
  EXPECT_EQ(last.groups[0].at, (std::vector<Cell>{{6, 8}, {7, 8}}));
  EXPECT_EQ(last.groups[0].count, 2);
  EXPECT_EQ(last.search.rules.smoothing, Smoothing::shortcut);
  EXPECT_THAT(complaint(guards, {{"agents.g.sped", "3"}}),
              HasSubstr("the setting 'agents.g.sped=3': unknown guard's key 'sped'"));
  EXPECT_THAT(complaint(guards, {{"map.x", "3"}}), HasSubstr("'map' is no table"));
  EXPECT_THAT(complaint(guards, {{"map", "absent.map"}}), HasSubstr("absent.map"));
  EXPECT_THROW(crossed_settings({"ticks"}), InputError);
}

Scenario bundled(const std::string& name, const Overrides& overrides = {}) {
  return read_scenario(folder() / (name + ".toml"), Registry(), overrides);
}

TEST(Bundled, MapsAreWhatTheirGeneratorsMake) {
  const std::vector<std::tuple<std::string, std::string, Recipe>> maps{
      {"stealth.map", "rooms", {{77, 51}, 1, {{"room", 12}, {"door", 3}, {"loops", 0.6}}}},
      {"towers.map", "caves", {{80, 48}, 3, {{"density", 0.42}}}},
      {"dogfight.3dmap", "asteroids", {{64, 48, 24}, 1, {{"radius", 6}}}},
      {"flight.3dmap", "asteroids", {{64, 64, 32}, 2, {{"density", 0.04}}}}};
  for (const auto& [name, kind, recipe] : maps) {
    std::ostringstream text;
    text << std::ifstream(folder() / name).rdbuf();
    EXPECT_TRUE(text.str() == format_map(generate(find_generator(kind), recipe))) << name;
  }
}

class BundledScenario : public testing::TestWithParam<const char*> {};

TEST_P(BundledScenario, RepeatsAndLeavesNobodyStuckOrInAWall) {
  Scenario scenario = bundled(GetParam());
  const Record record = simulate(scenario);
  EXPECT_EQ(record.ticks.size(), 2000U);
  EXPECT_GE(std::ranges::min(record.ticks, {}, &Load::agents).agents, 20U);
  EXPECT_EQ(record.wrong + record.stuck + record.in_walls, 0U);
  EXPECT_LT(1000 * record.total(&Load::wall_collisions), record.mover_ticks);
  EXPECT_GT(record.arrivals, record.movers);
  std::uint64_t expanded = 0;
  for (const Request& request : record.requests) expanded += request.expanded;
  EXPECT_EQ(expanded, record.total(&Load::expanded));

  const Record again = simulate(scenario, /*film=*/true);
  EXPECT_EQ(again.fingerprint, record.fingerprint);
  EXPECT_EQ(again.total(&Load::expanded), expanded);
  ++scenario.seed;
  EXPECT_NE(simulate(scenario).fingerprint, record.fingerprint);
}

INSTANTIATE_TEST_SUITE_P(Each, BundledScenario,
                         testing::Values("stealth", "dogfight", "towers", "flight"));

TEST(Bundled, ReservationsCutTheDogfightsCollisionsFivefold) {
  const Record booked = simulate(bundled("dogfight"));
  const Record unbooked = simulate(bundled("dogfight", {{"search.reservations", "false"}}));
  EXPECT_LT(5 * booked.total(&Load::agent_collisions), unbooked.total(&Load::agent_collisions));
  EXPECT_GT(2 * booked.arrivals, unbooked.arrivals) << "agents that stand still do not collide";
  EXPECT_GT(booked.catches, 5U);
}

TEST(Bundled, BookedRunnersDoNotWallEachOtherInAtAWaypoint) {
  const Record record = simulate(bundled(
      "towers", {{"search.reservations", "true"}, {"towers.count", "0"}, {"ticks", "6000"}}));
  EXPECT_EQ(record.stuck, 0U);
  EXPECT_EQ(record.arrivals, 2 * record.movers) << "each has two points to reach";
}

}  // namespace
}  // namespace navbench::detail::sim
