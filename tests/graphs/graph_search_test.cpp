// Every algorithm that takes graphs, against a search that shares nothing with it.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <queue>

#include "navbench/experiment/check/check.hpp"
#include "navbench/experiment/check/graph_trials.hpp"
#include "navbench/experiment/judge.hpp"
#include "navbench/experiment/queries/generated_scenario.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/search/calendar_queue.hpp"

namespace navbench::detail {
namespace {

using testing::HasSubstr;

/// Dijkstra's search with no queue, over the list of arcs. With `counts_arcs`, each costs 1.
std::vector<double> distances(const WeightedGraph& graph, int start, bool counts_arcs = false) {
  const std::vector<Arc> arcs = graph.arcs();
  std::vector<double> least(graph.vertices() + 1, INFINITY);
  std::vector<bool> is_settled(least.size());
  least[start] = 0;
  for (VertexId next = start; next != 0;) {
    is_settled[next] = true;
    for (const auto [from, to, weight] : arcs) {
      if (from == next) least[to] = std::min(least[to], least[from] + (counts_arcs ? 1 : weight));
    }
    next = 0;
    for (VertexId vertex = 1; vertex < least.size(); ++vertex) {
      if (!is_settled[vertex] && least[vertex] < least[next]) next = vertex;
    }
  }
  return least;
}

std::vector<std::string> graph_algorithms() {
  std::vector<std::string> names{
      "astar:open=heap",         "astar:open=list",         "astar:graph=boost",
      "astar:weight=2",          "astar:heuristic=zero",    "boost-astar:weight=2",
      "boost-astar:style=stock", "boost-bfs:style=stock",   "boost-dijkstra:style=stock",
      "landmarks:count=1",       "bidirectional:islands=on"};
  const Registry registry;
  for (const Algorithm& algorithm : registry.algorithms()) {
    if (algorithm.on_graphs) names.push_back(algorithm.name);
  }
  return names;
}

Result search(const Map& map, std::string_view algorithm, int start, int goal) {
  return Engine(map, {}, Registry().choose(algorithm)).search({{start}, {goal}});
}

Map graph_of(std::size_t vertices, const std::vector<Arc>& arcs, std::vector<double> places = {}) {
  return WeightedGraph(vertices, arcs, {2, std::move(places)});
}

class OnGraphs : public testing::TestWithParam<std::string> {};

TEST_P(OnGraphs, SeededGraphsMatchAnIndependentDijkstra) {
  const Choice choice = Registry().choose(GetParam());
  Random random(7);
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 120; ++round) {
    const Map map = random_graph(round / 200.0, round % 4 != 0, random);
    const WeightedGraph& graph = *map->graph();
    Engine engine(map, {}, choice);
    const Claims claims = engine.claims();
    ASSERT_EQ(claims.metric, Metric::graph_weights);
    for (const Query& query : queries_on(graph, 12, random)) {
      SCOPED_TRACE(fmt::format("round {}, {} to {}", round, query.start.x, query.goal.x));
      const bool counts_arcs = claims.guarantee == Guarantee::fewest_steps;
      const double least = distances(graph, query.start.x, counts_arcs)[query.goal.x];
      const Result result = engine.search(query);
      ASSERT_EQ(inspect(engine.problem(), query, result).fault, "");
      ASSERT_EQ(result.status, least == INFINITY ? Status::no_path : Status::found);
      ++outcomes.at(result.cost ? 1 : 0);
      if (!result.cost || claims.guarantee == Guarantee::valid_only) continue;
      ASSERT_LE(counts_arcs ? static_cast<double>(result.path.points.size() - 1) : *result.cost,
                claims.bound * least * (1 + graph.rounding()));
    }
  }
  EXPECT_THAT(outcomes, testing::Each(testing::Gt(100)));
}

TEST_P(OnGraphs, CountsTracesAndResumesAlike) {
  const Map map = generate_map(find_generator("roads"), {{12, 12}});
  Engine engine(map, {}, Registry().choose(GetParam()));
  const Query query{{1}, {144}};
  Trace trace;
  const Result whole = engine.search(query, {.trace = &trace});
  ASSERT_EQ(whole.status, Status::found);
  EXPECT_EQ(trace.size(), *whole.expanded + *whole.generated);
  Result sliced = engine.search(query, {.budget = {.max_expanded = 3}});
  EXPECT_EQ(sliced.status, Status::limit);
  EXPECT_EQ(sliced.expanded, 3U);
  if (!engine.claims().resumable) return;
  while (sliced.status == Status::limit) sliced = engine.resume({.budget = {.max_expanded = 3}});
  EXPECT_TRUE(sliced == whole);
}

TEST_P(OnGraphs, AVertexThatIsNotThereIsOutOfBounds) {
  for (const int vertex : {0, 3, -1}) {
    EXPECT_EQ(search(graph_of(2, {}), GetParam(), 1, vertex).status, Status::out_of_bounds);
  }
  EXPECT_EQ(search(graph_of(1, {}), GetParam(), 1, 1).cost, 0);
}

INSTANTIATE_TEST_SUITE_P(Each, OnGraphs, testing::ValuesIn(graph_algorithms()));

TEST(GraphSearch, SumsPass32BitsExactly) {
  const Map map = graph_of(3, {{1, 2, 4e9}, {2, 3, 4e9}, {1, 3, 8e9 + 1}});
  for (const char* algorithm : {"astar", "bidirectional", "landmarks", "boost-dijkstra"}) {
    EXPECT_EQ(search(map, algorithm, 1, 3).cost, 8e9) << algorithm;
  }
}

TEST(GraphSearch, TheHeuristicIsScaledByTheLeastRatio) {
  // The straight arc is slow, and a far detour is quick.
  const Map map = graph_of(3, {{1, 2, 10}, {1, 3, 1}, {3, 2, 1}}, {0, 0, 1000, 0, 0, 5000});
  EXPECT_NEAR(map->graph()->weight_per_distance(), 1 / std::hypot(1000, 5000), 1e-12);
  EXPECT_EQ(search(map, "astar", 1, 2).cost, 2);

  const Map roads = generate_map(find_generator("roads"), {{30, 30}});
  EXPECT_LT(2 * *search(roads, "astar", 451, 470).expanded,
            search(roads, "dijkstra", 451, 470).expanded);
  EXPECT_LT(search(roads, "landmarks", 451, 470).expanded,
            search(roads, "astar", 451, 470).expanded);
}

TEST(GraphSearch, AZeroHeuristicIsSaid) {
  const auto caveat = [](const Map& map, const char* algorithm) {
    return Engine(map, {}, Registry().choose(algorithm)).claims().caveat;
  };
  EXPECT_THAT(caveat(graph_of(2, {{1, 2, 1}}), "astar"), HasSubstr("no coordinates"));
  EXPECT_THAT(caveat(graph_of(2, {{1, 2, 0}}, {0, 0, 1, 1}), "boost-astar"), HasSubstr("is free"));
  EXPECT_EQ(caveat(graph_of(2, {{1, 2, 1}}, {0, 0, 1, 1}), "astar"), "");
  EXPECT_EQ(caveat(graph_of(2, {{1, 2, 1}}), "dijkstra"), "");
}

TEST(GraphSearch, IslandsOnlyRuleAPathOut) {
  const Map map = graph_of(4, {{1, 2, 1}, {3, 2, 1}});
  for (const char* algorithm : {"islands", "boost-islands"}) {
    EXPECT_EQ(search(map, algorithm, 1, 4).expanded, 0U);
    const Result one_way = search(map, algorithm, 1, 3);
    EXPECT_EQ(one_way.status, Status::no_path);
    EXPECT_EQ(one_way.expanded, 2U);
  }
}

TEST(GraphSearch, AGraphAndOneSearcherStayWithinTheirBytes) {
  const Map map = generate_map(find_generator("roads"), {{200, 200}});
  Engine engine(map, {}, Registry().choose("astar"));
  ASSERT_EQ(engine.search({{1}, {40'000}}).status, Status::found);
  EXPECT_LE(engine.preparation().graph_bytes + engine.scratch_bytes(),
            16 * map->graph()->arc_count() + std::size_t{48} * 40'000);
}

TEST(GraphValidator, NamesWhatIsWrongWithAnAnswer) {
  const Problem problem{graph_of(3, {{1, 2, 5e12}, {1, 2, 3e12}, {2, 3, 1}}), {}};
  const auto fault = [&](int start, int goal, std::vector<Position> points, double cost) {
    return inspect(
               problem, {{start}, {goal}},
               {.status = Status::found, .cost = cost, .path = {PathKind::arcs, std::move(points)}})
        .fault;
  };
  EXPECT_EQ(fault(1, 3, {{1}, {2}, {3}}, 3e12 + 1), "");
  EXPECT_THAT(fault(1, 3, {{1}, {2}, {3}}, 3e12), HasSubstr("its path costs 3000000000001"));
  EXPECT_THAT(fault(3, 2, {{3}, {2}}, 1), HasSubstr("no arc"));
  EXPECT_THAT(fault(1, 3, {{1}, {2}}, 3e12), HasSubstr("not at the goal"));
  EXPECT_THAT(fault(1, 3, {{2}, {3}}, 1), HasSubstr("not at the start"));
  EXPECT_THAT(fault(1, 3, {{1}, {4}, {3}}, 1), HasSubstr("no vertex"));
  EXPECT_THAT(fault(1, 3, {}, 1), HasSubstr("empty"));
}

TEST(GraphValidator, NoPathIsRightOnlyAgainstTheArcs) {
  Judge judge({graph_of(2, {{1, 2, 1}}), {}}, {}, Lengths::octile);
  const auto fault = [&](Query query) {
    const std::string algo = "mine";
    const Claims claims{.metric = Metric::graph_weights};
    const Inspection inspection{.goals = {query.goal}};
    QueryRecord record{.query = query, .result = {.status = Status::no_path}};
    const Entry entry{&algo, &claims, &inspection, &record};
    judge.judge({&entry, 1});
    return record.fault;
  };
  EXPECT_THAT(fault({{1}, {2}}), HasSubstr("found no path"));
  EXPECT_EQ(fault({{2}, {1}}), "");
}

TEST(GraphCheck, FindsAndShrinksAFault) {
  Registry registry;
  Algorithm by_arcs = registry.choose("bfs").algorithm;
  by_arcs.name = "by-arcs";
  by_arcs.options.pop_back();
  by_arcs.claims = [](const Rules&, const Options&) { return Claims(); };
  registry.add(by_arcs);
  const auto found =
      check_algorithm(registry, registry.choose("by-arcs"), {.only_graphs = true}).counterexample;
  ASSERT_TRUE(found);
  EXPECT_LE(found->map->graph()->arc_count(), 5U) << found->picture;
  EXPECT_EQ(found->queries.size(), 1U);
  EXPECT_EQ(check_algorithm(registry, registry.choose("astar"), {.maps = 10}).graphs, 10U);
}

TEST(CalendarQueue, GivesAnyKeysInOrder) {
  Random random(3);
  CalendarQueue<double> queue({0.5, 64});
  for (int round = 0; round < 200; ++round) {
    std::priority_queue<double, std::vector<double>, std::greater<>> plain;
    double last = random.fraction() * 100;
    queue.reset(last);
    for (int step = 0; step < 300; ++step) {
      if (plain.empty() || random.chance(0.55)) {
        constexpr std::array reaches{0.0, 1.0, 30.0, 40.0, -5.0, 1e3, 1e30};
        const double key = std::max(
            0.0, last + random.fraction() * reaches.at(random.below(round % 2 == 0 ? 5 : 7)));
        plain.push(key);
        queue.push(key, key, 0);
        continue;
      }
      ASSERT_EQ(last = queue.top(), plain.top());
      queue.pop();
      plain.pop();
      ASSERT_EQ(queue.empty(), plain.empty());
    }
  }
}

}  // namespace
}  // namespace navbench::detail
