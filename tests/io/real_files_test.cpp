// The files under NAVBENCH_DATA.
#include <algorithm>
#include <map>

#include "io/files.hpp"
#include "navbench/algorithms/registry.hpp"
#include "navbench/core/libraries.hpp"
#include "navbench/planner/engine.hpp"

namespace navbench::test {
namespace {

namespace fs = std::filesystem;

class RealFiles : public Files {
 protected:
  void SetUp() override {
    Files::SetUp();
    const char* root = std::getenv("NAVBENCH_DATA");
    if (root == nullptr || *root == '\0') GTEST_SKIP() << "NAVBENCH_DATA is not set";
    data = root;
  }

  fs::path data;
};

void expect_published_lengths(const World& world, const Scenario& scenario) {
  detail::Engine engine(world, {}, detail::Registry().choose("islands"));
  const std::size_t step = 1 + scenario.queries.size() / 100;
  for (std::size_t i = 0; i < scenario.queries.size(); i += step) {
    const double published = *scenario.queries[i].reference;
    const Result result = engine.search(scenario.queries[i].query);
    EXPECT_NEAR(result.cost.value_or(ScenarioQuery::unreachable), published,
                scenario.tolerance.at(std::abs(published)))
        << "query " << i;
  }
}

TEST_F(RealFiles, AnEndpointOnAWallDoesNotLandOnTheNavmeshBelowIt) {
  if (!is_built_in(detail::Library::recast)) GTEST_SKIP();
  const auto status = [&](double cell_size, double max_step, Query query) {
    const World world =
        load_world(data / "scenes/obj/dungeon.obj",
                   {.level = {.cell_size = cell_size, .walk = true, .max_step = max_step}});
    return detail::Engine(world, {}, detail::Registry().choose("navmesh:source=mesh"))
        .search(query)
        .status;
  };
  EXPECT_EQ(status(0.6, 2, {{93, 23}, {109, 145}}), Status::no_path);
  EXPECT_EQ(status(0.6, 2, {{89, 20}, {109, 145}}), Status::found);
  EXPECT_EQ(status(0.4, 5, {{178, 213}, {122, 118}}), Status::no_path);
}

TEST_F(RealFiles, EachOddFileHasItsOutcome) {
  const std::map<std::string, std::string> refused{
      {"dims-differ-scaled", "for a 512x512 map, but the map is 256x256"},
      {"dims-differ-wrong-folder", "use --scale-map"},
      {"letters-E-S-lorr", ":6: the letter 'E' in column 6"},
      {"no-type-line-direction-letters", ":4: the letter 'c' in column 1"},
      {"type-octile-corner", "'octile-corner'"}};
  int maps = 0;
  for (const auto& entry : fs::recursive_directory_iterator(data / "wild")) {
    const fs::path& map = entry.path();
    if (map.extension() != ".map") continue;
    ++maps;
    const std::string kind = map.parent_path().filename().string();
    SCOPED_TRACE(kind);
    warnings.clear();
    const auto run = [&] {
      const World world = load_world(map, {.warn = warn});
      const auto scenario =
          kind == "dims-differ-scaled" ? fs::path(map.string() + ".txt") : find_scenario(map);
      if (scenario)
        expect_published_lengths(world, load_scenario(*scenario, world, {.warn = warn}));
    };
    if (refused.contains(kind)) {
      EXPECT_TRUE(refuses(run, refused.at(kind)));
    } else {
      run();
      // One for the map, and one for its scenario.
      EXPECT_EQ(warnings.size(), kind == "trailing-citation-text" ? 2U : 0U);
    }
  }
  EXPECT_GE(maps, 19);
}

TEST_F(RealFiles, AScaledMapGivesThePublishedLengths) {
  const fs::path scenario = data / "wild/dims-differ-scaled/maze_000.map.txt";
  const World world =
      scaled_to_scenario(load_world(scenario.parent_path() / "maze_000.map"), scenario);
  expect_published_lengths(world, load_scenario(scenario, world));
}

TEST_F(RealFiles, EveryBenchmarkLoadsWithItsScenario) {
  for (const char* set : {"grid", "voxel"}) {
    for (const auto& entry : fs::recursive_directory_iterator(data / set)) {
      const fs::path& map = entry.path();
      if (!map.string().ends_with("map")) continue;
      const World world = load_world(map, {.warn = warn});
      const auto scenario = load_scenario(find_scenario(map).value(), world,
                                          {.map_name = map.string(), .warn = warn});
      EXPECT_TRUE(std::ranges::all_of(scenario.queries, [&](const ScenarioQuery& row) {
        return world.is_free(row.query.start, {}) && world.is_free(row.query.goal, {});
      })) << map;
    }
  }
  EXPECT_TRUE(warnings.empty());
}

}  // namespace
}  // namespace navbench::test
