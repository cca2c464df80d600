// Files as spreadsheets, editors and file managers save them, and the limits on what they ask for.
#include <gmock/gmock.h>

#include "io/files.hpp"
#include "navbench/core/text.hpp"
#include "navbench/formats/movingai/dynamic_scenario.hpp"
#include "navbench/support/glob.hpp"
#include "navbench/support/toml_file.hpp"
#include "support/worlds.hpp"

namespace navbench::test {
namespace {

using detail::parse_toml;
using testing::HasSubstr;

const std::string grid_text = "type octile\nheight 2\nwidth 4\nmap\n..@.\n....\n";
const std::string scenario_text = "version 1\n0 a.map 4 2 1 0 3 1 2.41421356\n";
const World grid = grid_of("..@./....");
const World box = voxels_of({4, 3, 2}, {{3, 0, 1}});

std::string with(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char letter : text) result += letter == from ? to : std::string_view(&letter, 1);
  return result;
}

std::vector<std::string> from_spreadsheets(const std::string& text) {
  return {with(text, ' ', ","),
          with(text, ' ', ";"),
          with(text, ' ', ", "),
          with(text, '\n', ";\n"),
          with(text, '\n', ",\r\n"),
          with(with(text, ' ', ","), '\n', ",,,\n,,,,\n"),
          "\xEF\xBB\xBF\xEF\xBB\xBF" + text};
}

TEST_F(Files, TablesMayHaveAnySeparator) {
  for (const auto& text : from_spreadsheets(grid_text)) {
    EXPECT_EQ(load("a.map", text).hash(), grid.hash()) << text;
  }
  for (const auto& text : from_spreadsheets("voxel 4 3 2\n3.0 0 1.000e+00\n")) {
    EXPECT_EQ(load("a.3dmap", text).hash(), box.hash()) << text;
  }
  const std::vector<ScenarioQuery> flat{{0, {{1, 0}, {3, 1}}, 2.41421356}};
  for (const auto& text : from_spreadsheets(scenario_text)) {
    EXPECT_EQ(load_scenario(save("a.scen", text), grid, {.warn = warn}).queries, flat) << text;
  }
  const std::vector<ScenarioQuery> solid{{0, {{0, 1, 0}, {3, 2, 1}}, 3.5}};
  for (const auto& text : from_spreadsheets("version 1\na.3dmap\n0 1 0 3 2 1 3.5 1.0\n")) {
    const ScenarioOptions options{.map_name = "a.3dmap", .warn = warn};
    EXPECT_EQ(load_scenario(save("a.3dscen", text), box, options).queries, solid) << text;
  }
  const auto patches =
      from_spreadsheets("type patch\npatches 1\npatch 0\nwidth 1\nheight 1\nmap\n@\n");
  const auto commands = from_spreadsheets(
      "version 2\nheight 2\nwidth 4\ncost 1 octile\npatch a.patch\ncommands\nP 0 0 2 0\nQ 0 1 0 3 "
      "1 2.41421356\n");
  for (std::size_t way = 0; way < commands.size(); ++way) {
    save("a.patch", patches[way]);
    const auto scenario =
        detail::load_dynamic_scenario(save("a.scen", commands[way]), {.warn = warn});
    EXPECT_EQ(scenario.start().hash(), grid.hash()) << commands[way];
    EXPECT_EQ(scenario.steps().at(0).queries, flat) << commands[way];
  }
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(Files, ASeparatorThatIsDataIsKept) {
  const LoadOptions options{.terrain = Terrain::parse(";=blocked")};
  const World world = load_world(save("a.map", "G;G;\n;;;;\n"), options);
  EXPECT_EQ(world.extent(), (Extent{4, 2}));
  const auto path = save("a.scen", "version 1\n0\ta,b;c.map\t4\t2\t1\t0\t3\t1\t3\n");
  EXPECT_EQ(load_scenario(path, grid).queries.at(0).query, (Query{{1, 0}, {3, 1}}));
}

TEST_F(Files, WhatIsAmbiguousIsNamed) {
  const std::vector<std::pair<std::string, std::string>> maps{
      {"..;\n..;\n", "the letter ';' in column 3"},
      {"voxel,4,3,2\n3,,1\n", ":2: y is ''"},
      {"voxel 4 3 2\n3 0.5 1\n", ":2: y is '0.5', which is not a whole number"},
      {"type octile\nheight\u00a02\n", "'height<no-break space>2'"},
      {"{\\rtf1\\ansi type octile}", "rich text"},
      {"7z\xBC\xAF\x27\x1C", "a 7-Zip archive"},
      {"<meta charset=utf-8>", "a web page"}};
  for (const auto& bad : maps) EXPECT_TRUE(refuses([&] { load("a.map", bad.first); }, bad.second));
  const std::vector<std::pair<std::string, std::string>> scenarios{
      {"version;1\n0;a.map;4;2;1;0;3;1;2,41\n", ":2: the length is '2,41'"},
      {"version,1\n0,a.map,4,2,1,0,3,1,2,41\n", ":2: expected 9 columns"},
      {"version 1\n\"0\" a.map \"4 2 1 0 3 1 2\n", ":2: the width is '\"4'"}};
  for (const auto& bad : scenarios) {
    EXPECT_TRUE(refuses([&] { load_scenario(save("a.scen", bad.first), grid); }, bad.second));
  }
}

TEST_F(Files, ANamedFileIsFoundAsOnWindows) {
  std::filesystem::create_directory(folder / "sub");
  save("sub/DOORS.PATCH", "type patch\npatches 1\npatch 0\nwidth 1\nheight 1\nmap\n@\n");
  const auto path = save("a.scen",
                         "version 2\nheight 2\nwidth 4\ncost 0\npatch "
                         "sub\\doors.patch\ncommands\nP 0 0 2 0\nQ 0 0 0 1 1\n");
  EXPECT_EQ(detail::load_dynamic_scenario(path).start().hash(), grid.hash());
  save("sub/Doors.patch", "");
  EXPECT_TRUE(refuses([&] { detail::load_dynamic_scenario(path); }, "a.scen:5: it names"));
}

TEST_F(Files, AGlobTakesCapitalExtensions) {
  for (const char* name : {"a.map", "B.MAP", "c.Map.GZ", "d.txt"}) save(name, "");
  EXPECT_THAT(detail::glob(folder, "*.map*"), testing::ElementsAre("B.MAP", "a.map", "c.Map.GZ"));
}

TEST(Toml, TakesAnyLineEnds) {
  for (const char* end : {"\n", "\r\n", "\r"}) {
    const auto root = parse_toml(with("# A note\na = 1\n\nb = 2\n", '\n', end));
    EXPECT_EQ(root.items.at(1).value, "2");
    EXPECT_EQ(root.items.at(1).line, 4U);
  }
  EXPECT_TRUE(refuses([] { parse_toml(R"(maps = "dao\a.map")"); }, "write / between folders"));
}

TEST(Toml, KeepsAccentsWhereItLooksForWhiteSpace) {
  const auto root = parse_toml("'café' = \"\"\"a\\\n  é\"\"\"");
  EXPECT_EQ(root.items.at(0).key, "café");
  EXPECT_EQ(root.items.at(0).value, "aé");
  EXPECT_EQ(parse_toml("a = \"\"\"\\\né \\\n\n ü \\t\"\"\"\"").items.at(0).value, "é ü \t\"");
  EXPECT_TRUE(refuses([] { parse_toml("a = \"\"\"\\é\"\"\""); }, "a stray backslash"));
  EXPECT_TRUE(refuses([] { parse_toml("maps é = 1"); }, "not valid TOML"));
}

TEST(Toml, RefusesEndlessNestingButNotDotsInText) {
  const std::string dots = with(std::string(200'000, 'a'), 'a', "a.");
  for (const std::string& text :
       {dots + "a = 1", "[" + dots + "a]", "x = {y = '''a'''', " + dots + "a = 1}"}) {
    EXPECT_TRUE(refuses([&] { parse_toml(text); }, "a key has at most 16 parts"));
  }
  EXPECT_TRUE(refuses([] { parse_toml("a = " + std::string(200'000, '[')); }, "not valid TOML"));
  EXPECT_EQ(parse_toml("# " + dots + "\na = \"\\\"" + dots + "\"\nb = '''\n'" + dots + "'''")
                .items.size(),
            2U);
}

TEST(Names, AreSuggestedAsPapersSpellThem) {
  const std::vector<std::string> known{"astar",      "bfs",        "theta",
                                       "lazy-theta", "dstar-lite", "subgoal-ch"};
  for (const auto& [typed, meant] : {std::pair("A*", "astar"),
                                     {"Theta*", "theta"},
                                     {"D* Lite", "dstar-lite"},
                                     {"D*", "dstar-lite"},
                                     {"Lazy Theta*", "lazy-theta"},
                                     {"subg", "subgoal-ch"}}) {
    EXPECT_THAT(unknown_name("algorithm", typed, known), HasSubstr(std::string("mean '") + meant));
  }
  EXPECT_THAT(unknown_name("algorithm", "quickest", known), HasSubstr("choose from"));
}

TEST(Limits, AreReadWithTheirUnits) {
  const Limits limits = Limits().with("file=1.5K, Cells=2e6,memory=4GiB,unpacked=3mb,queries=1e99");
  EXPECT_EQ(limits.file_bytes, 1536U);
  EXPECT_EQ(limits.cells, 2'000'000U);
  EXPECT_EQ(limits.memory_bytes, 4ULL << 30);
  EXPECT_EQ(limits.unpacked_bytes, 3U << 20);
  EXPECT_GT(limits.queries, 1ULL << 50);
  EXPECT_EQ(limits.voxels, Limits().voxels);
  for (const char* bad : {"file", "file=", "file=-1", "file=4X", "file=nan", "4G"}) {
    EXPECT_TRUE(refuses([&] { Limits().with(bad); }, "sets no limit"));
  }
  EXPECT_TRUE(refuses([] { Limits().with("fiel=1"); }, "did you mean 'file'"));
}

TEST_F(Files, EachLimitNamesTheValueThatLiftsIt) {
  const auto map = [this](const std::string& bytes) {
    return [=, this](const Limits& limits) { load_world(save("a", bytes), {.limits = limits}); };
  };
  const auto queries = [this](const World& world, const std::string& text) {
    return [=, this](const Limits& limits) {
      load_scenario(save("a", text), world, {.limits = limits});
    };
  };
  const auto dynamic = [this](const Limits& limits) {
    detail::load_dynamic_scenario(
        save("a", "version 2\nheight 2\nwidth 4\ncost 0\ncommands\nQ 0 0 0 1 1\nQ 0 0 0 1 1\n"),
        {.limits = limits});
  };
  const std::vector<std::pair<std::string, std::function<void(const Limits&)>>> cases{
      {"cells=7", map(grid_text)},
      {"cells=3", map("..\n..\n")},
      {"cells=7", dynamic},
      {"voxels=23", map("voxel 4 3 2\n")},
      {"voxels=1", map("#binvox 1\ndim 1 1 2\ndata\n\1\2")},
      {"file=9", map(grid_text)},
      {"queries=1", queries(grid, "0 a 1 0 1 0 0\n0 a 1 0 1 1 1\n")},
      {"queries=1", queries(box, "0 0 0 1 0 0 1\n0 0 0 1 0 0 1\n")},
      {"queries=1", dynamic}};
  for (const auto& [low, read] : cases) {
    try {
      read(Limits().with(low));
      ADD_FAILURE() << low << " did not hold";
    } catch (const InputError& error) {
      const std::string_view remedy = split(error.cause(), ' ').back();
      EXPECT_EQ(split(remedy, '=').front(), split(low, '=').front());
      EXPECT_NO_THROW(read(Limits().with(remedy)));
    }
  }
}

}  // namespace
}  // namespace navbench::test
