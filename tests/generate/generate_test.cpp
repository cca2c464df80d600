#include "navbench/world/generate.hpp"

#include <algorithm>

#include "io/files.hpp"
#include "navbench/experiment/queries/generated_scenario.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/world/components.hpp"
#include "navbench/world/islands.hpp"
#include "support/worlds.hpp"

namespace navbench::test {
namespace {

using namespace detail;

std::size_t count_islands(const World& world) { return Islands(BitRows(world, {}), false).count(); }

TEST(Generate, TheBundledMapsAreWhatTheirCommandsMake) {
  const auto maps = std::filesystem::path(NAVBENCH_SOURCE_DIR) / "maps";
  const std::string readme = contents_of(maps / "README.md");
  for (const Generator& generator : generators()) {
    const std::string name = generator.name + map_extension(generator.kind);
    EXPECT_NE(readme.find("`navbench gen " + generator.name + " --out " + name + "`"),
              std::string::npos);
    const Map world = generate_map(generator, {generator.default_size});
    const Scenario scenario =
        generate_scenario(world, default_generated_queries, Recipe::default_seed);
    for (const auto& [file, bytes] : format_map_files(world, maps / name)) {
      EXPECT_TRUE(bytes == contents_of(file)) << file;
    }
    EXPECT_TRUE(format_scenario(scenario, world, name) ==
                contents_of(scenario_path(maps / name, generator.kind)))
        << name;
  }
}

TEST(Generate, AnotherSeedGivesAnotherMap) {
  for (const Generator& generator : generators()) {
    EXPECT_NE(generate_map(generator, {generator.default_size, 1})->hash(),
              generate_map(generator, {generator.default_size, 2})->hash())
        << generator.name;
  }
}

TEST(Generate, AnySizeAndKnobsWorkAndWhatIsBuiltIsConnected) {
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    for (const Generator& generator : generators()) {
      const int depth = generator.kind != WorldKind::voxels ? 1 : random.between(1, 12);
      Recipe recipe{{random.between(1, 24), random.between(1, 24), depth}, random.next()};
      for (const Knob& knob : generator.knobs) {
        recipe.knobs[knob.name] =
            knob.is_length ? random.between(1, 9) : random.between(0, 4) / 4.0;
      }
      if (generator.kind == WorldKind::graph) {
        EXPECT_EQ(Components(generate_graph(generator, recipe)).sizes.size(), 1U) << round;
        continue;
      }
      const World world = generate(generator, recipe);
      EXPECT_EQ(world.extent(), recipe.size);
      if (recipe.knobs.contains("loops")) {
        EXPECT_EQ(count_islands(world), 1U) << generator.name << " in round " << round;
      }
    }
  }
}

TEST(Generate, AMazeWithNoLoopsIsATree) {
  const World maze = generate(find_generator("maze"), {{21, 15}, 3, {{"corridor", 1}}});
  int free = 0;
  for (int y = 0; y < 15; ++y)
    free += static_cast<int>(std::ranges::count(maze.grid()->row(y), '.'));
  const int junctions = 11 * 8;
  EXPECT_EQ(free, junctions + (junctions - 1));
}

TEST(Generate, QueriesAreOnTheLargestIslandWithTheirLengths) {
  const Scenario scenario = generate_scenario(grid_of("..@....@."), 30, 1);
  ASSERT_EQ(scenario.queries.size(), 30U);
  for (const auto& [id, query, reference] : scenario.queries) {
    EXPECT_GE(std::min(query.start.x, query.goal.x), 3);
    EXPECT_NE(query.start, query.goal);
    EXPECT_EQ(reference, std::abs(query.start.x - query.goal.x));
  }
}

TEST(Generate, BadRequestsAreRefused) {
  const Generator maze = find_generator("maze");
  EXPECT_TRUE(refuses([] { find_generator("mase"); }, "did you mean 'maze'"));
  EXPECT_TRUE(refuses([&] { generate(maze, {{9, 9, 2}}); }, "no depth"));
  EXPECT_TRUE(refuses([&] { generate(maze, {{99999, 99999}}); }, "too large"));
  EXPECT_TRUE(refuses([&] { generate(maze, {{9, 9}, 1, {{"density", 1}}}); }, "does not apply"));
  EXPECT_TRUE(refuses([&] { generate(maze, {{9, 9}, 1, {{"corridor", 1.5}}}); }, "whole number"));
  EXPECT_TRUE(refuses([&] { generate(maze, {{9, 9}, 1, {{"loops", 2}}}); }, "from 0 to 1"));
  EXPECT_TRUE(refuses([] { generate_scenario(grid_of(".@."), 1, 1); }, "no two cells"));
}

}  // namespace
}  // namespace navbench::test
