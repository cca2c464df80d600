#include <gmock/gmock.h>

#include <thread>

#include "explore/page.hpp"
#include "navbench/search.hpp"
#include "navbench/world/graph.hpp"
#include "navbench/world/grid_mesh.hpp"
#include "support/algorithms.hpp"
#include "support/worlds.hpp"

namespace navbench::test {
namespace {

using testing::HasSubstr;

json point_of(Cell cell) { return {cell.x, cell.y, cell.z}; }

int count_of(const json& values, int wanted) {
  return static_cast<int>(std::count(values.begin(), values.end(), wanted));
}

/// What the page would draw at the last step must be the picture that a drag gets.
void expect_same_ending(const json& picture, const json& trace, int layer) {
  std::map<int, int> last;
  for (std::size_t i = 0; i < trace["node"].size(); ++i)
    last[trace["node"][i]] = trace["expands"][i];
  int in_layer = 0;
  for (const auto& [node, is_closed] : last) {
    const auto at = [&](int axis) { return trace["points"][3 * node + axis].get<int>(); };
    if (at(2) != layer) continue;
    ++in_layer;
    EXPECT_EQ(std::min(value_at(picture, at(0), at(1)), 2), 1 + is_closed);
  }
  EXPECT_EQ(std::ssize(picture["cells"]) - count_of(picture["cells"], 0), in_layer);
}

class EachExplored : public testing::TestWithParam<std::string> {};

TEST_P(EachExplored, AnswersAsItsPathfinderDoesOnThePaintedMap) {
  const std::string& algo = GetParam();
  const detail::Algorithm algorithm = detail::Registry().choose(algo).algorithm;
  Random random(5);
  for (int round = 0; round < 6; ++round) {
    const bool is_flat = algorithm.on_grids && (!algorithm.on_voxels || round % 2 == 0);
    World world = random_world(is_flat ? 2 : 3, is_flat ? 24 : 8, random);
    Page page({.map = world, .algos = {algo}});
    json state;
    for (int stroke = 0; stroke < 3; ++stroke) {
      const Cell start = random_cell(world.extent(), random);
      const Cell goal = random_cell(world.extent(), random);
      const Cell wall = random_cell(world.extent(), random);
      for (const auto& [cell, letter] : {std::pair(wall, "@"), {start, "."}, {goal, "."}}) {
        state["paint"].push_back({cell.x, cell.y, cell.z, 1, letter});
        world = world.edited({cell, cell}, *letter == '@');
      }
      state["start"] = point_of(start);
      state["goal"] = point_of(goal);
      SCOPED_TRACE(state.dump());
      const Result due = Pathfinder(world, algo).search(start, goal);
      const json found = page.search(state);
      ASSERT_EQ(found.value("error", ""), "");
      EXPECT_EQ(found["status"], to_string(due.status));
      EXPECT_EQ(found["cost"], due.cost ? json(*due.cost) : json());
      EXPECT_EQ(found["expanded"], due.expanded.value());
      EXPECT_EQ(found["path"].size(), 3 * due.path.points.size());
      EXPECT_EQ(found["fault"], json());

      const json trace = page.ask("trace", state);
      EXPECT_EQ(trace["steps"], found["steps"]);
      EXPECT_EQ(trace["complete"], true);
      EXPECT_EQ(trace["step_starts"].size(), *due.expanded);
      EXPECT_EQ(count_of(trace["expands"], 0), due.generated.value());
      if (found["steps"] == "cells") expect_same_ending(found["picture"], trace, start.z);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Explore, EachExplored, testing::ValuesIn(runnable_names()), name_for_test);

TEST(Explore, OpensWithItsRulesAndAQueryThatHasAPath) {
  Page page(
      {.map = rooms,
       .name = "<b>",
       .rules = {.moves = 4, .terrain = Terrain::parse("S=3"), .obstacles = {{{1, 2}, 0.5}}}});
  const json open = page.ask("open");
  EXPECT_EQ(open["name"], "<b>");
  EXPECT_EQ(open["extent"], "[8, 6, 1]"_j);
  EXPECT_EQ(open["state"]["rules"], R"({"moves": "4", "costs": "S=3"})"_j);
  EXPECT_EQ(open["state"]["obstacles"], "[[1, 2, 0, 0.5]]"_j);
  EXPECT_THAT(open["algorithms"].dump(), testing::Not(HasSubstr("plugin")));
  EXPECT_EQ(page.search(open["state"])["status"], "found");
  EXPECT_EQ(Page({.map = grid_of("@@")}).search()["status"], "start_blocked");
}

TEST(Explore, OpensAlongOneWayArcsAndAtRoundPoints) {
  const std::vector<detail::Arc> arcs{{3, 2, 1}, {2, 1, 1}};
  EXPECT_EQ(Page({.map = detail::WeightedGraph(3, arcs)}).search()["cost"], 2);
  const json found = Page({.map = detail::mesh_of_grid(rooms, {})}).search();
  EXPECT_EQ(found["status"], "found");
  EXPECT_LE(found["start"][0].dump().size(), 5U);
}

TEST(Explore, GivesTheCostsAndParentsOfEachStep) {
  const json trace = Page(in_rooms()).ask("trace");
  for (std::size_t i = 0; i < trace["node"].size(); ++i) {
    const std::size_t node = trace["node"][i];
    EXPECT_NEAR(trace["g"][i].get<double>() + trace["h"][node].get<double>(), trace["f"][i], 1e-3);
  }
  const std::size_t second = trace["step_starts"][1];
  EXPECT_EQ(trace["parent"][second + 1], trace["node"][second]);
}

TEST(Explore, TellsWhatItsNodesAre) {
  Page page(in_rooms());
  const auto trace = [&](const char* algo) { return page.ask("trace", {{"algos", {algo}}}); };
  EXPECT_EQ(trace("astar")["steps"], "cells");
  EXPECT_EQ(trace("jps")["steps"], "points");
  const json intervals = trace("polyanya");
  EXPECT_EQ(intervals["steps"], "intervals");
  EXPECT_EQ(intervals["spans"].size(), intervals["points"].size());
  EXPECT_THAT(trace("flow-field")["notes"].dump(), HasSubstr("from the goal"));
  const json both = trace("bidirectional");
  EXPECT_THAT(both["notes"].dump(), HasSubstr("from both ends"));
  EXPECT_EQ(both["h"], json());
}

TEST(Explore, SnapsSmoothsAndGivesPartialPaths) {
  Page page(in_rooms());
  EXPECT_EQ(page.search(R"({"goal": [9, 0], "rules": {"snap": "2"}})"_j)["goal"], "[7, 0, 0]"_j);
  const json smooth = page.search(R"({"rules": {"smooth": "shortcut"}})"_j);
  EXPECT_LT(smooth["length"], smooth["cost"]);
  EXPECT_EQ(smooth["fault"], json());
  const json partial = page.search(R"({"goal": [7, 5], "rules": {"partial": "on"}})"_j);
  EXPECT_EQ(partial["status"], "no_path");
  EXPECT_EQ(partial["partial"], true);
  EXPECT_EQ(partial["fault"], json());
}

TEST(Explore, SearchesOneSideWhereTheOtherRefuses) {
  const json both =
      Page(in_rooms())
          .ask("search",
               R"({"algos": ["jps", "astar"], "rules": {"turn_cost": "1"}})"_j)["searches"];
  EXPECT_EQ(both[0]["error"], "jps does not support --turn-cost");
  EXPECT_EQ(both[1]["status"], "found");
}

TEST(Explore, PreparesNothingAgainForADrag) {
  int prepared = 0;
  Page page(with_counted([&](auto&) { ++prepared; }));
  page.search();
  page.search(R"({"goal": [6, 3]})"_j);
  EXPECT_EQ(prepared, 1);
  EXPECT_EQ(page.search(R"({"obstacles": [[3, 2, 0, 0.5]]})"_j)["through_obstacle"], true);
  EXPECT_EQ(page.search(R"({"obstacles": [[0, 3, 0, 0.5]]})"_j)["through_obstacle"], false);
  EXPECT_EQ(prepared, 2);
  EXPECT_EQ(page.search(R"({"paint": [[3, 2, 0, 1, "@"]]})"_j)["status"], "no_path");
  EXPECT_EQ(page.search()["status"], "found");
  EXPECT_THAT(page.error("command"), HasSubstr("no command knows it"));
}

TEST(Explore, ShowsTheMapWithItsBrushesAndWhereTheAgentDoesNotFit) {
  Page page(in_rooms());
  const json brushes = page.ask("view")["brushes"];
  const json& offered = brushes[2];
  EXPECT_NE(offered["colour"], brushes[3]["colour"]);
  EXPECT_EQ(offered["costs"], "S=3");
  const json view = page.ask(
      "view", R"({"paint": [[0, 1, 0, 2, "S"]], "rules": {"costs": "S=3", "footprint": "2x2"}})"_j);
  EXPECT_EQ(value_at(view["picture"], 1, 1), 'S');
  EXPECT_EQ(view["brushes"][2]["colour"], offered["colour"]);
  EXPECT_EQ(view["brushes"][2]["costs"], json());
  EXPECT_EQ(value_at(view["tight"], 2, 0), 1);
  EXPECT_EQ(value_at(view["tight"], 1, 0), 0);
}

TEST(Explore, LaysOverlaysOnAGrid) {
  Page page(in_rooms());
  const auto overlay = [&](const char* name) { return page.ask("overlay", {{"name", name}}); };
  const json islands = overlay("islands");
  EXPECT_EQ(islands["caption"], "2 islands");
  EXPECT_EQ(value_at(islands["picture"], 7, 0), 1);
  EXPECT_EQ(value_at(islands["picture"], 7, 5), 2);
  // The door, the cell on each side of it, and the endpoints.
  const json towers = overlay("towers")["picture"];
  EXPECT_EQ(count_of(towers["cells"], 1), 5);
  EXPECT_EQ(value_at(towers, 3, 2), 1);
  const json jumps = overlay("jump_points")["picture"];
  EXPECT_EQ(count_of(jumps["cells"], 1), 2);
  EXPECT_EQ(value_at(jumps, 2, 2) + value_at(jumps, 4, 2), 2);
  EXPECT_EQ(overlay("mesh")["polygons"]["ends"].size(), detail::mesh_of_grid(rooms, {}).faces());
  if (is_built_in(detail::Library::recast)) {
    EXPECT_GE(overlay("navmesh")["polygons"]["ends"].size(), 4U);
  }
  EXPECT_THAT(overlay("octree").value("error", ""), HasSubstr("a 2D map has no overlay"));
}

TEST(Explore, SlicesVoxelsAndTheirOctreeAlongAnyAxis) {
  Page page({.map = voxels_of({4, 6, 8}, {{1, 2, 3}})});
  json state = R"({"slice": {"axis": "x", "layer": 1}, "name": "octree"})"_j;
  const json picture = page.ask("view", state)["picture"];
  EXPECT_EQ(picture["width"], 6);
  EXPECT_EQ(value_at(picture, 2, 3), '@');
  const std::vector<double> corners = page.ask("overlay", state)["polygons"]["points"];
  double area = 0;
  for (std::size_t i = 0; i < corners.size(); i += 12)
    area += (corners[i + 7] - corners[i + 1]) * (corners[i + 8] - corners[i + 2]);
  EXPECT_EQ(area, 6 * 8 - 1);
  state["slice"]["layer"] = 4;
  EXPECT_THAT(page.error("view", state), HasSubstr("there is no layer 4"));
}

TEST(Explore, TakesRealEndpointsOnPolygonsAndNoPaint) {
  Page page({.map = detail::mesh_of_grid(rooms, {})});
  EXPECT_EQ(page.search(R"({"start": [0.25, 0], "goal": [1.75, 2]})"_j)["cost"], 2.5);
  EXPECT_EQ(page.ask("overlay", {{"name", "islands"}})["caption"], "2 islands");
  EXPECT_THAT(page.error("view", R"({"paint": [[0, 0, 0, 1, "@"]]})"_j), HasSubstr("painting"));
}

TEST(Explore, ShowsThePathWhereItsEndsAreOnGraphsAndFloors) {
  for (const Opening& opening :
       {bundled("roads.gr"),
        bundled("building.obj", {.cell_size = 0.5, .walk = true, .all_floors = true})}) {
    Page page(opening);
    const json open = page.ask("open");
    const json found = page.search(open["state"]);
    ASSERT_EQ(found["status"], "found") << opening.name;
    const json& path = found["path"];
    EXPECT_EQ(json(path.begin(), path.begin() + 3), open["state"]["start"]);
    EXPECT_EQ(json(path.end() - 3, path.end()), open["state"]["goal"]);
    EXPECT_EQ(page.ask("trace")["step_starts"].size(), found["expanded"]);
    EXPECT_EQ(page.error("view"), "");
    EXPECT_EQ(page.error("overlay", {{"name", "islands"}}), "");
  }
}

TEST(Explore, HandsOverWhatIsShown) {
  const Page page(in_rooms());
  const auto [map, query] =
      page.session.shown(R"({"goal": [6.4, 1], "paint": [[0, 2, 0, 2, "@"]]})");
  EXPECT_EQ(map->hash(), rooms.edited({{0, 2}, {1, 2}}, true).hash());
  EXPECT_EQ(query, (Query{{0, 0}, {6, 1}}));
}

TEST(Explore, AnswersThreadsThatAskOfDifferentMaps) {
  Page page(in_rooms());
  const auto ask_often = [&](const json& state, const char* status) {
    for (int i = 0; i < 50; ++i) EXPECT_EQ(page.search(state)["status"], status);
  };
  const std::jthread other(ask_often, R"({"paint": [[3, 2, 0, 1, "@"]]})"_j, "no_path");
  ask_often(json::object(), "found");
}

}  // namespace
}  // namespace navbench::test
