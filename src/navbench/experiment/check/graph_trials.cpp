#include "navbench/experiment/check/graph_trials.hpp"

#include <fmt/format.h>

#include <cmath>

namespace navbench::detail {
namespace {

/// With only the vertices that an arc or a query has, numbered afresh.
std::pair<WeightedGraph, std::vector<Query>> compacted(const WeightedGraph& graph,
                                                       std::vector<Arc> arcs,
                                                       std::vector<Query> queries) {
  std::vector<VertexId> numbers(graph.vertices() + 1);
  for (const Arc& arc : arcs) numbers[arc.from] = numbers[arc.to] = 1;
  for (const Query& query : queries) numbers[query.start.x] = numbers[query.goal.x] = 1;
  const Coordinates& all = graph.coordinates();
  Coordinates places{all.axes};
  VertexId count = 0;
  for (std::size_t vertex = 1; vertex < numbers.size(); ++vertex) {
    if (numbers[vertex] == 0) continue;
    numbers[vertex] = ++count;
    for (int axis = 0; graph.has_coordinates() && axis < all.axes; ++axis)
      places.values.push_back(all.values[(vertex - 1) * all.axes + axis]);
  }
  for (Arc& arc : arcs) arc = {numbers[arc.from], numbers[arc.to], arc.weight};
  for (Query& query : queries)
    query = {endpoint_of(numbers[query.start.x]), endpoint_of(numbers[query.goal.x])};
  return {WeightedGraph(count, arcs, std::move(places)), std::move(queries)};
}

std::string list_arcs(const Finding& found) {
  const WeightedGraph& graph = *found.map->graph();
  std::string text;
  for (const auto [from, to, weight] : graph.arcs())
    text += fmt::format("    {} -> {} costs {}\n", from, to, weight);
  for (VertexId vertex = 1; graph.has_coordinates() && vertex <= graph.vertices(); ++vertex) {
    text += fmt::format("    {} is at {},{}\n", vertex, graph.position(vertex).x,
                        graph.position(vertex).y);
  }
  const std::vector<Position>& points = found.answer.result.path.points;
  if (points.empty()) return text;
  text += "\n  Its path:";
  for (const Position point : points) text += fmt::format(" {}", point.x);
  return text + "\n";
}

}  // namespace

WeightedGraph random_graph(double share, bool with_coordinates, Random& random) {
  const int vertices = random.between(1, 4 + static_cast<int>(share * share * 120));
  Coordinates places;
  for (int i = 0; i < 2 * vertices; ++i) places.values.push_back(random.between(-20, 20));
  const auto sometimes = [&random] { return random.chance(0.3) ? random.fraction() / 3 : 0; };
  const double free_share = sometimes();
  const double huge_share = sometimes();
  const double two_way_share = random.fraction();
  const double unit = random.chance(0.7) ? 1 : std::pow(10, random.between(-9, 3)) / 3;
  const double huge = std::ldexp(1, random.between(30, 62));

  std::vector<Arc> arcs;
  for (int left = random.between(0, 4 * vertices); left > 0; --left) {
    const std::size_t from = random.below(vertices);
    const std::size_t to = random.below(vertices);
    const auto place = [&](std::size_t i) {
      return Position{places.values[2 * i], places.values[2 * i + 1]};
    };
    double weight = std::ceil(distance(place(from), place(to))) + random.between(0, 3);
    if (random.chance(huge_share)) weight += huge;
    if (random.chance(free_share)) weight = 0;
    const Arc arc{static_cast<VertexId>(from + 1), static_cast<VertexId>(to + 1), weight * unit};
    arcs.push_back(arc);
    if (random.chance(two_way_share)) arcs.push_back({arc.to, arc.from, arc.weight});
    if (random.chance(0.1))
      arcs.push_back(
          {arc.from, arc.to, arc.weight + unit * (weight > 1 && random.chance(0.5) ? -1 : 1)});
  }
  return {static_cast<std::size_t>(vertices), arcs,
          with_coordinates ? std::move(places) : Coordinates()};
}

std::vector<Query> queries_on(const WeightedGraph& graph, std::size_t count, Random& random) {
  const std::size_t vertices = graph.vertices();
  const std::size_t pairs = vertices * vertices;
  std::vector<Query> queries;
  for (std::size_t i = 0; i < std::min(pairs, count); ++i) {
    const std::size_t pair = pairs <= count ? i : random.below(pairs);
    queries.push_back({endpoint_of(1 + pair / vertices), endpoint_of(1 + pair % vertices)});
  }
  return queries;
}

Finding shrink_graph(Finding found, const GraphAttempt& attempt) {
  const auto accept = [&](std::vector<Arc> arcs, std::vector<Query> queries) {
    auto [graph, asked] = compacted(*found.map->graph(), std::move(arcs), std::move(queries));
    auto smaller = attempt(std::move(graph), std::move(asked));
    if (!smaller) return false;
    found = *std::move(smaller);
    return true;
  };
  // Earlier queries matter only to a search that keeps state.
  accept(found.map->graph()->arcs(), {found.queries.back()});
  for (std::size_t count = found.map->graph()->arc_count(); count > 0; count /= 2) {
    for (std::size_t first = 0; first + count <= found.map->graph()->arc_count();) {
      std::vector<Arc> arcs = found.map->graph()->arcs();
      arcs.erase(arcs.begin() + first, arcs.begin() + first + count);
      if (!accept(std::move(arcs), found.queries)) first += count;
    }
  }
  found.picture = list_arcs(found);
  return found;
}

}  // namespace navbench::detail
