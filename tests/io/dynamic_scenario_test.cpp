// Reading and writing dynamic scenarios.
#include "navbench/formats/movingai/dynamic_scenario.hpp"

#include "io/files.hpp"

namespace navbench::test {
namespace {

using namespace detail;

class DynamicFiles : public Files {
 protected:
  static constexpr std::string_view header =
      "version 2\nheight 2\nwidth 3\ncost 2 any octile\npatch two words.patch\ncommands\n";
  static constexpr std::string_view patches =
      "type patch\npatches 2\npatch 0\nheight 1\nwidth 2\nmap\n@.\n"
      "patch 1\nheight 2\nwidth 1\nmap\n#\n@\n";

  DynamicScenario read(std::string_view scenario, std::string_view patch_file = patches) const {
    save("two words.patch", patch_file);
    return load_dynamic_scenario(save("x.scen", scenario), {.warn = warn});
  }
  DynamicScenario read_commands(const std::string& commands) const {
    return read(std::string(header) + commands);
  }
};

TEST_F(DynamicFiles, PatchesOverwriteFreeCellsToo) {
  const auto scenario =
      read_commands("P 0 1 1 0\nQ 0 0 0 2 0 9 -1\nP 0 0 0 1\nP 0 0 0 1\nQ 1 0 0 2 1 9 3.5\n");
  EXPECT_EQ(scenario.start().hash(), World(Grid(3, 2, ".#..@.")).hash());
  ASSERT_EQ(scenario.steps().size(), 2U);
  EXPECT_EQ(scenario.steps()[0].queries[0].reference, ScenarioQuery::unreachable);
  const auto& [changes, queries] = scenario.steps()[1];
  ASSERT_EQ(changes.size(), 2U);
  EXPECT_EQ(changes[0].applied_to(scenario.start()).hash(), World(Grid(3, 2, ".#.@..")).hash());
  EXPECT_EQ(queries[0], (ScenarioQuery{1, {{0, 0}, {2, 1}}, 3.5}));
  EXPECT_TRUE(warnings.empty());
}

TEST_F(DynamicFiles, BadInputNamesItsLine) {
  const std::string query = "Q 0 0 0 1 0 1 1\n";
  const std::string interrupted = query + "stray\n" + query;
  for (const auto& [commands, message] : std::vector<std::pair<std::string, std::string>>{
           {"P 0 2 0 0\n" + query, "x.scen:7: there is no patch 2"},
           {"P 0 0 2 0\n" + query, "x.scen:7: patch 0 is 2x1, so at 2,0 it does not fit"},
           {"Q 0 0 0 1 2 1 1\n", "x.scen:7: 1,2 is outside the 3x2 map: are x and y swapped?"},
           {"Q 0 0 0 1 0 1\n", "x.scen:7: expected 8 columns"},
           {"Q 0 0 0 1 0 1 -2\n", "x.scen:7: the length is -2"},
           {query + "X 0 0 0 0\n", "x.scen:8: expected a command"},
           {interrupted, "x.scen:8: 'stray' is not a row"},
           {"B 0 0 0 0 0 0 0\n", "x.scen:7: 'B' and 'F' are for voxels"},
           {"P 0 0 0 0\n", "has no queries"}}) {
    const std::string& text = commands;
    EXPECT_TRUE(refuses([&] { read_commands(text); }, message));
  }
  EXPECT_TRUE(refuses([&] { read("version 1\n"); }, "not a dynamic scenario"));
  EXPECT_TRUE(
      refuses([&] { read("version 2\npatch no.patch\n"); }, "x.scen:2: it names 'no.patch'"));
  EXPECT_TRUE(refuses([&] { read(header, patches.substr(0, patches.find("patch 1"))); },
                      "after 1 of its 2 patches"));
}

TEST_F(DynamicFiles, WhatIsSavedLoadsAlike) {
  for (const World& open :
       {World(Grid(40, 3, std::string(120, 'S'))), World(VoxelsBuilder({70, 3, 2}).build())}) {
    DynamicScenario scenario(open.edited({{30, 1}, {99, 1, 1}}, true));
    scenario.add_query({{0, 0}, {5, 2}}, 5.8284271247462);
    scenario.add_change({{{{-4, 0}, {2, 1}}, true}});
    scenario.add_change({{{{1, 1}, {35, 1}}, false}});
    scenario.add_query({{0, 2}, {1, 0}}, ScenarioQuery::unreachable);
    save_dynamic_scenario(scenario, folder / "saved.scen");

    const auto loaded = load_dynamic_scenario(folder / "saved.scen");
    ASSERT_EQ(loaded.steps().size(), 2U);
    World ours = scenario.start();
    World theirs = loaded.start();
    for (std::size_t i = 0; i < 2; ++i) {
      for (const Change& change : scenario.steps()[i].changes) ours = change.applied_to(ours);
      for (const Change& change : loaded.steps()[i].changes) theirs = change.applied_to(theirs);
      EXPECT_EQ(ours.hash(), theirs.hash());
      EXPECT_EQ(loaded.steps()[i].queries, scenario.steps()[i].queries);
    }
  }
}

}  // namespace
}  // namespace navbench::test
