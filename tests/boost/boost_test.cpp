// Boost's algorithms on our maps, and our searches on Boost's graphs.
#include "navbench/boost.hpp"

#include <gtest/gtest.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/connected_components.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/graph/graph_concepts.hpp>
#include <boost/graph/kruskal_min_spanning_tree.hpp>

#include "support/oracle.hpp"
#include "support/worlds.hpp"

namespace navbench {
namespace {

using Weighted = boost::property<boost::edge_weight_t, int>;
using OneWay =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Weighted>;

constexpr auto no_estimate = [](auto /*vertex*/) { return 0; };

BOOST_CONCEPT_ASSERT((boost::VertexAndEdgeListGraphConcept<MapGraph>));
BOOST_CONCEPT_ASSERT((boost::BidirectionalGraphConcept<MapGraph>));
BOOST_CONCEPT_ASSERT((boost::AdjacencyGraphConcept<MapGraph>));
BOOST_CONCEPT_ASSERT(
    (boost::ReadablePropertyGraphConcept<MapGraph, MapGraph::Vertex, boost::vertex_index_t>));
BOOST_CONCEPT_ASSERT(
    (boost::ReadablePropertyGraphConcept<MapGraph, MapGraph::Edge, boost::edge_weight_t>));

TEST(MapGraph, HasTheFreeCellsAndTheLegalMoves) {
  const MapGraph graph(test::grid_of("..@./..@."));
  EXPECT_EQ(boost::num_vertices(graph), 6U);
  EXPECT_EQ(boost::num_edges(graph), 7U);
  EXPECT_EQ(graph.cell(2), (Cell{3, 0}));
  EXPECT_EQ(out_degree(0, graph), 3U);
  EXPECT_EQ(*adjacent_vertices(2, graph).first, graph.vertex({3, 1}));
  EXPECT_EQ(target(*in_edges(2, graph).first, graph), 2U);
  EXPECT_THROW(graph.vertex({2, 0}), InputError);
  EXPECT_THROW(graph.cell(6), InputError);

  std::vector<int> components(num_vertices(graph));
  EXPECT_EQ(boost::connected_components(graph, components.data()), 2);
  std::vector<MapGraph::Edge> forest;
  boost::kruskal_minimum_spanning_tree(graph, std::back_inserter(forest));
  EXPECT_EQ(forest.size(), 4U);
  EXPECT_EQ(num_edges(MapGraph(test::grid_of("@"))), 0U);
}

TEST(MapGraph, MayBeFilteredWhenConstAndAskedThroughBoostsGet) {
  struct Straight {
    bool operator()(const MapGraph::Edge& edge) const {
      return boost::get(MapGraph::WeightMap(), edge) == 1;
    }
  };
  const MapGraph graph(test::empty_grid(3, 3));
  std::vector<double> found(num_vertices(graph));
  boost::dijkstra_shortest_paths(boost::make_filtered_graph(graph, Straight()), 0,
                                 boost::distance_map(found.data()));
  EXPECT_EQ(found.back(), 4);
}

TEST(MapGraph, GivesBoostTheRightDistances) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const World world = seed % 2 == 0 ? test::random_world(2, seed % 10 == 0 ? 80 : 20, random)
                                      : test::random_world(3, 8, random);
    const Rules rules = test::random_rules(world.dimensions(), random);
    const MapGraph graph(world, rules);
    if (num_vertices(graph) == 0) continue;
    const MapGraph::Vertex start = random.below(num_vertices(graph));
    std::vector<double> found(num_vertices(graph));
    boost::dijkstra_shortest_paths(graph, start,
                                   boost::distance_map(found.data()).distance_inf(1e9));
    const auto right = test::distances_from(world, rules, graph.cell(start));
    for (MapGraph::Vertex vertex = 0; vertex < found.size(); ++vertex) {
      const Cell cell = graph.cell(vertex);
      ASSERT_EQ(graph.vertex(cell), vertex);
      ASSERT_NEAR(found[vertex], right.contains(cell) ? right.at(cell) : 1e9, 1e-9) << seed;
    }
  }
}

TEST(GraphSearch, AgreesWithBoostOnRandomOneWayGraphs) {
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    const std::size_t count = random.between(1, 30);
    OneWay graph(count);
    for (int n = random.between(0, 70); n > 0; --n) {
      add_edge(random.below(count), random.below(count), random.between(0, 9), graph);
    }
    std::vector<int> right(count);
    boost::dijkstra_shortest_paths(graph, 0, boost::distance_map(right.data()));
    GraphSearch search(graph);
    for (std::size_t goal = 0; goal < count; ++goal) {
      const auto cost = right[goal] == INT_MAX ? std::nullopt : std::optional<double>(right[goal]);
      EXPECT_EQ(search.dijkstra(0, goal).cost, cost) << seed;
      EXPECT_EQ(search.islands(0, goal, no_estimate).cost, cost) << seed;
      // Admissible, but not consistent, so vertices must be reopened.
      const auto patchy = [&](std::size_t vertex) {
        return vertex % 2 == 0 ? 0 : GraphSearch(graph).dijkstra(vertex, goal).cost.value_or(0);
      };
      EXPECT_EQ(search.astar(0, goal, patchy).cost, cost) << seed;
      EXPECT_GE(search.greedy(0, goal, patchy).cost, cost) << seed;
      EXPECT_EQ(search.bfs(0, goal).cost.has_value(), cost.has_value()) << seed;
    }
  }
}

TEST(GraphSearch, TellsStepsFromWeightsAndIslandsFromOneWayStreets) {
  OneWay graph(4);
  add_edge(0, 1, 1, graph);
  add_edge(1, 2, 1, graph);
  add_edge(0, 2, 5, graph);
  GraphSearch search(graph);
  EXPECT_EQ(search.dijkstra(0, 2).path, (std::vector<std::size_t>{0, 1, 2}));
  EXPECT_EQ(search.bfs(0, 2).path, (std::vector<std::size_t>{0, 2}));
  EXPECT_EQ(search.bfs(0, 2).cost, 5);
  EXPECT_EQ(search.islands(0, 3, no_estimate).expanded, 0U);
  const auto against_the_traffic = search.islands(1, 0, no_estimate);
  EXPECT_EQ(against_the_traffic.status, Status::no_path);
  EXPECT_EQ(against_the_traffic.expanded, 2U);
  EXPECT_EQ(search.islands(0, 4, no_estimate).status, Status::out_of_bounds);
}

TEST(GraphSearch, ReportsABadWeightOrAThrowingHeuristicAsAnError) {
  struct Road {
    double length;
  };
  using Roads = boost::adjacency_list<boost::listS, boost::vecS, boost::undirectedS,
                                      boost::no_property, Road>;
  for (const double length : {-1.0, std::nan("")}) {
    Roads roads(2);
    add_edge(0, 1, {length}, roads);
    EXPECT_EQ(GraphSearch(roads, get(&Road::length, roads)).dijkstra(0, 1).status, Status::error);
  }
  const MapGraph graph(test::grid_of("..."));
  GraphSearch search(graph);
  const auto failed = search.astar(0, 2, [](auto vertex) {
    if (vertex == 1) throw std::runtime_error("lost");
    return 0.0;
  });
  EXPECT_EQ(failed.status, Status::error);
  EXPECT_EQ(failed.message, "lost");
  EXPECT_EQ(search.dijkstra(0, 2).cost, 2);
}

}  // namespace
}  // namespace navbench
