#include "io/files.hpp"
#include "navbench/formats/formats.hpp"
#include "support/worlds.hpp"

namespace navbench::test {
namespace {

struct Refusal {
  std::string text;
  std::string message;
};

const std::string header = "type octile\nheight 2\nwidth 4\nmap\n";
const std::string clean_map = header + "#.@.\n....\n";
const std::string row = "0 a.map 4 2 1 0 3 1 2.41421356\n";
const World grid = grid_of("#.@./....");
const World box = voxels_of({4, 3, 2}, {{3, 0, 1}});

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char letter : text) result += letter == from ? to : std::string_view(&letter, 1);
  return result;
}

std::vector<std::string> ways_to_save(const std::string& text) {
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char letter : text) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  std::vector<std::string> ways{text,
                                "\xEF\xBB\xBF" + text,
                                little,
                                big,
                                "\n\n" + text,
                                text + "\x1A",
                                text.substr(0, text.size() - 1),
                                replaced(text, ' ', "\t"),
                                "# A comment\n" + text};
  for (const char* end : {"\r\n", "\r", "\r\r\n", " \t\n", "\n\n"}) {
    ways.push_back(replaced(text, '\n', end));
  }
  return ways;
}

TEST_F(Files, EveryWayToSaveTextReadsTheSame) {
  for (const auto& text : ways_to_save(clean_map)) {
    EXPECT_EQ(load("A.MAP", text).hash(), grid.hash()) << printable(text);
  }
  for (const auto& text : ways_to_save("voxel 4 3 2\n3 0 1\n3 0 1\n")) {
    EXPECT_EQ(load("a.3dmap", text).hash(), box.hash()) << printable(text);
  }
  const std::vector<ScenarioQuery> flat{{0, {{1, 0}, {3, 1}}, 2.41421356}};
  for (const auto& text : ways_to_save("version 1\n" + row)) {
    EXPECT_EQ(load_scenario(save("a.scen", text), grid, {.warn = warn}).queries, flat);
  }
  const std::vector<ScenarioQuery> solid{{0, {{0, 1, 0}, {3, 2, 1}}, 3.5}};
  for (const auto& text : ways_to_save("version 1\na.3dmap\n0 1 0 3 2 1 3.5 1.0\n")) {
    EXPECT_EQ(load_scenario(save("a.3dscen", text), box, {.warn = warn}).queries, solid);
  }
  EXPECT_TRUE(warnings.empty());
}

TEST_F(Files, MapHeadersMayBeReorderedOrLeftOut) {
  for (const std::string top :
       {"WIDTH 4\nHeight 2\nType Octile\nMAP\n", "height 2\nwidth 4\nmap\n", ""}) {
    EXPECT_EQ(load("a.map", top + "#.@.\n....\n").hash(), grid.hash()) << top;
  }
}

TEST_F(Files, TrailingTextGivesOneWarning) {
  EXPECT_EQ(load("a.map", clean_map + "\nPlease cite\nyear={2012}\n").hash(), grid.hash());
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_NE(warnings[0].find("a.map:8: ignoring"), std::string::npos);
}

TEST_F(Files, RevVoxelListsTheFreeVoxels) {
  EXPECT_EQ(load("a.3dmap", "rev_voxel 3 1 1\n1 0 0\n").hash(),
            voxels_of({3, 1, 1}, {{0, 0, 0}, {2, 0, 0}}).hash());
}

TEST_F(Files, BadMapsAreRefusedWithLineAndCause) {
  const std::vector<Refusal> cases{
      {" \n", "a.map: the file is empty"},
      {"\n<!DOCTYPE html>\n<html>", "a web page"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "a Git LFS pointer"},
      {std::string("GIF8\0\0", 6), "binary"},
      {"\xFF\xFE.", "UTF-16 text is cut off"},
      {"Some notes\n", ":1: this is not a map"},
      {"version 1\n" + row, ":1: this is a scenario"},
      {"type hex\n", ":1: the map's type is 'hex'"},
      {"height 2\nmap\n", ":2: the header has no width"},
      {"height 2\nheight 3\n", ":2: the height is given twice"},
      {"height two\n", ":1: the height is 'two'"},
      {"height 99999999999\n", "too large"},
      {"height 2\nwidth 4\n....\n", ":3: expected"},
      {"height 0\nwidth 4\nmap\n", ":2: a map of 4x0 has no cells"},
      {"height 999999\nwidth 999999\nmap\n", ":2: a map of 999999x999999 is too large"},
      {header + "....\n", ":5: the map ends after 1 of its 2 rows"},
      {header + "....\n...\n", ":6: this row has 3 letters, but the width is 4"},
      {header + "..\n..\n..\n..\n", "swapped"},
      {header + "....\r\n..E.\n", ":6: the letter 'E' in column 3"},
      {header + "E...\n", R"(--costs "E=1" or --costs "E=blocked")"},
      {header + "..\x1b.\n", R"('\x1b' in column 3 cannot be)"},
      {clean_map + "....\n", ":7: the map has more rows"},
      {clean_map + "a note\n....\n", ":7: 'a note' is not a row of data, yet line 8"},
      {"...\n..\n", ":2: this row has 2 letters"},
      {"voxel 2 2\n", ":1: expected 'voxel X Y Z'"},
      {"voxel 99999 99999 99999\n", ":1: a map of 99999x99999x99999 is too large"},
      {"voxel 2 2 2\n0 0 2\n", ":2: the voxel 0,0,2 is outside"},
      {"voxel 2 2 2\n-1 0 0\n", ":2: the voxel -1,0,0 is outside"},
      {"voxel 2 2 2\n0 0 0\n1 1", ":3: expected 'x y z'"},
      {"voxel 2 2 2\nx 1 1\n", ":2: x is 'x'"},
  };
  for (const Refusal& bad : cases) {
    EXPECT_TRUE(refuses([&] { load("a.map", bad.text); }, bad.message));
  }
  EXPECT_TRUE(refuses([&] { load_world(folder / "none.map"); }, "none.map: cannot read: No such"));
  EXPECT_TRUE(refuses([&] { load_world(folder); }, "a folder"));
}

TEST_F(Files, BadScenariosAreRefusedWithLineAndCause) {
  const std::vector<Refusal> flat{
      {"version 1\n", "no queries"},
      {"version 3\n" + row, ":1: 'version 3'"},
      {"version 2\nheight 2\n", ":1: version 2 is a dynamic scenario"},
      {"0 a.map 4 2 0 0 1 1 N/A\n", "'N/A'"},
      {clean_map, ":1: this is a map"},
      {"version 1\na.3dmap\n", "for a voxel map"},
      {"version 1\n0 a.map 4 2 0 0 0 3 3\n",
       ":2: the goal 0,3 is outside the 4x2 map: are x and y swapped?"},
      {"version 1\n0 a.map 4 2 9 0 0 1 3\n", ":2: the start 9,0 is outside"},
      {"version 1\n0 a.map 8 4 1 0 3 1 3\n",
       ":2: the scenario is for a 8x4 map, but the map is 4x2"},
      {"version 1\n" + row + "0 a.map 4 2 1 0", ":3: expected 9 columns"},
      {"version 1\n0 a.map 4 2 1 0 3 1 3 7\n", ":2: expected 9 columns"},
      {"version 1\n0 a.map 4 2 1 0 3 1 2,41\n", ":2: the length is '2,41'"},
      {"version 1\n0 a.map 4 2 1 0 3 1 nan\n", ":2: the length is 'nan'"},
      {"version 1\n0 a.map 4 2 1 0 3 1 -2\n", "negative"},
      {"version 1\n" + row + "a note\n" + row, ":3: 'a note' is not a row"},
      {"version 1\n" + row + "0 b.map 4 2 1 0 3 1 3\n", "none of them is 'c.map'"},
  };
  for (const Refusal& bad : flat) {
    const auto path = save("a.scen", bad.text);
    EXPECT_TRUE(refuses([&] { load_scenario(path, grid, {.map_name = "c.map"}); }, bad.message));
  }
  const std::vector<Refusal> solid{
      {"version 1\na.3dmap\n", "no queries"},
      {"version 1\n" + row, "for a 2D grid"},
      {"version 1\na.3dmap\n0 0 0 1 1 2 3 1\n", ":3: the goal 1,1,2 is outside"},
      {"version 1\na.3dmap\n0 0 0 1 1 1 3 1\n0 0 0 1 1 1 3", ":4: this row has 7 columns"},
  };
  for (const Refusal& bad : solid) {
    EXPECT_TRUE(refuses([&] { load_scenario(save("a.3dscen", bad.text), box); }, bad.message));
  }
}

TEST_F(Files, ScenarioVariantsGiveTheSameQuery) {
  const std::vector<ScenarioQuery> expected{{0, {{1, 0}, {3, 1}}, 3}};
  for (const char* text : {
           "0 a.map 1 0 3 1 3\n",
           "0 a.map 4 2 1 0 3 1 3\n",
           "version 1\n0\tmy other map.map\t4\t2\t1\t0\t3\t1\t3\n",
           "version 1\n0 b.map 9 9 8 8 0 0 5\n0 maps\\dao\\a.map 4 2 1 0 3 1 3\n",
       }) {
    EXPECT_EQ(load_scenario(save("a.scen", text), grid, {.map_name = "x/a.map.gz"}).queries,
              expected)
        << text;
  }
}

TEST_F(Files, VoxelScenarioVersionTwoAndAnotherMapsName) {
  const auto path = save("a.3dscen", "version 2\na.3dmap\n0 0 0 1 0 0 1.0 1.0 7\n");
  EXPECT_EQ(
      load_scenario(path, box, {.map_name = "a.3dmap.zip", .warn = warn}).queries[0].reference,
      1.0);
  EXPECT_TRUE(warnings.empty());
  load_scenario(path, box, {.map_name = "b.3dmap", .warn = warn});
  EXPECT_EQ(warnings.size(), 1U);
}

TEST_F(Files, ZeroIsUnreachableUnlessTheEndsAreOne) {
  const auto path = save("a.scen", "0 a 1 0 1 0 0\n0 a 1 0 9 9 0\n");
  const auto queries = load_scenario(path, grid, {.allow_outside = true}).queries;
  EXPECT_EQ(queries.at(0).reference, 0.0);
  EXPECT_EQ(queries.at(1).reference, ScenarioQuery::unreachable);
}

TEST_F(Files, ToleranceComesFromTheWholeFile) {
  const auto at_100 = [&](const std::string& version, const std::vector<std::string>& lengths) {
    std::string text = "version " + version;
    for (const auto& length : lengths) text += "\n0 a.map 4 2 1 0 3 1 " + length;
    return load_scenario(save("a.scen", text), grid).tolerance.at(100);
  };
  EXPECT_DOUBLE_EQ(at_100("1", {"1.00000000", "3.41421356"}), 2e-5);
  EXPECT_DOUBLE_EQ(at_100("1", {"1", "3.41421", "1024.41"}), 1e-3);
  EXPECT_DOUBLE_EQ(at_100("1", {"3"}), 1e-3);
  EXPECT_DOUBLE_EQ(at_100("1.0", {"3.41", "1024.41"}), 0.006);
  EXPECT_DOUBLE_EQ(at_100("1", {"1.0", "3.41"}), 0.006);
}

TEST_F(Files, AMapIsScaledToItsScenario) {
  const auto path = save("a.scen", "version 1\n" + row);
  EXPECT_EQ(scaled_to_scenario(grid_of(".@"), path).hash(), grid_of("..@@/..@@").hash());
  const auto huge = save("b.scen", "version 1\n0 a.map 999999 999999 0 0 1 1 2\n");
  EXPECT_TRUE(refuses([&] { scaled_to_scenario(grid, huge); }, "b.scen:2: a map of"));
}

TEST_F(Files, TheBestScenarioBesideAMapIsFound) {
  save("xx.scen", "");
  EXPECT_EQ(find_scenario(folder / "x.map"), std::nullopt);
  for (const char* better :
       {"x-random-1.scen", "x-even-1.scen", "X.SCEN", "x.map.scen.gz", "x.map.scen"}) {
    const auto path = save(better, "");
    EXPECT_EQ(find_scenario(folder / "x.map"), path);
    EXPECT_EQ(find_scenario(folder / "x.map.zip"), path);
  }
  EXPECT_EQ(find_scenario(folder / "x.3dmap"), std::nullopt);
  for (const char* better : {"x.3dscen", "x.3dmap.3dscen"}) {
    const auto path = save(better, "");
    EXPECT_EQ(find_scenario(folder / "x.3dmap.zip"), path);
  }
}

TEST_F(Files, WhatIsWrittenReadsBack) {
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const World world = random_world(2 + round % 2, 36, random);
    EXPECT_EQ(load("a", detail::format_map(world)).hash(), world.hash());
    const Query query{{}, random_cell(world.extent(), random)};
    const Scenario scenario{{{0, query, 12.5}, {1, query, query.goal == Cell{} ? 0 : -1}}};
    const auto path = save("b", detail::format_scenario(scenario, world, "my map 2"));
    EXPECT_EQ(load_scenario(path, world).queries, scenario.queries);
  }
}

using PolygonFiles = Files;

TEST_F(PolygonFiles, RealNumbersReadBackExactly) {
  const detail::Map map = detail::load_map(
      save("a.mesh", "mesh 3 3 1\n-1e-7 0.1\n0.30000000000000004 -2e3\n5 5\n1 3 1 2 3 0 0 0\n"));
  EXPECT_EQ(detail::load_map(save("b", detail::format_map(map)))->hash(), map->hash());
  Scenario scenario = map->random_queries({}, 3, 1);
  scenario.queries[0].reference = 1e-9 / 3;
  scenario.queries[1].reference = 1e3 / 7;
  scenario.queries[2].reference = ScenarioQuery::unreachable;
  const auto path = save("a.mesh.scen", detail::format_scenario(scenario, map, "a.mesh"));
  EXPECT_EQ(find_scenario(folder / "a.mesh"), path);
  const Scenario again = detail::load_map_scenario(path, map);
  EXPECT_EQ(again.queries, scenario.queries);
  EXPECT_EQ(again.metric, Metric::euclidean);
  EXPECT_TRUE(refuses([&] { load_world(folder / "a.mesh"); }, "this is a polygon mesh"));
}

}  // namespace
}  // namespace navbench::test
