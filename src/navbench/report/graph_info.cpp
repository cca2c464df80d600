#include "navbench/report/graph_info.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/report/facts.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/world/components.hpp"

namespace navbench::detail {
namespace {

struct ArcCounts {
  /// With no arc back.
  std::uint64_t one_way = 0;
  /// Beyond the first between the same ends.
  std::uint64_t parallel = 0;
  std::uint64_t loops = 0;
  std::uint64_t free = 0;
  std::optional<double> lightest;
  std::optional<double> heaviest;
};

ArcCounts count_arcs(const WeightedGraph& graph) {
  const auto ends = [](const Arc& arc) { return std::pair(arc.from, arc.to); };
  std::vector<Arc> arcs = graph.arcs();
  std::ranges::sort(arcs, {}, ends);
  ArcCounts counts;
  for (std::size_t i = 0; i < arcs.size(); ++i) {
    const auto [from, to, weight] = arcs[i];
    counts.one_way += std::ranges::binary_search(arcs, std::pair(to, from), {}, ends) ? 0 : 1;
    counts.parallel += i > 0 && ends(arcs[i - 1]) == ends(arcs[i]) ? 1 : 0;
    counts.loops += from == to ? 1 : 0;
    counts.free += weight == 0 ? 1 : 0;
    counts.lightest = std::min(weight, counts.lightest.value_or(weight));
    counts.heaviest = std::max(weight, counts.heaviest.value_or(weight));
  }
  return counts;
}

std::string describe_heuristic(const WeightedGraph& graph) {
  if (!graph.has_coordinates()) return "zero, as there are no coordinates";
  if (graph.weight_per_distance() == 0) return "zero, as an arc between two places is free";
  return fmt::format("{:.6g} times the straight distance", graph.weight_per_distance());
}

}  // namespace

std::string render_graph_info(const WeightedGraph& graph, const std::string& name, Format format) {
  const ArcCounts arcs = count_arcs(graph);
  const std::vector<std::uint32_t> islands = Components(graph).sizes;
  const std::string hash = graph.hash();
  const Json json{{"map", name},
                  {"map_hash", hash},
                  {"vertices", graph.vertices()},
                  {"arcs", graph.arc_count()},
                  {"one_way_arcs", arcs.one_way},
                  {"parallel_arcs", arcs.parallel},
                  {"loops", arcs.loops},
                  {"free_arcs", arcs.free},
                  {"least_weight", or_null(arcs.lightest)},
                  {"greatest_weight", or_null(arcs.heaviest)},
                  {"coordinates", graph.has_coordinates() ? graph.coordinates().axes : 0},
                  {"heuristic_scale", graph.weight_per_distance()},
                  {"islands", islands.size()},
                  {"largest_island", islands.front()}};
  const Table table{
      {{}, {}},
      {{"map", name},
       {"vertices", grouped(graph.vertices())},
       {"arcs", fmt::format("{} ({} one-way, {} parallel, {} loops, {} free)",
                            grouped(graph.arc_count()), grouped(arcs.one_way),
                            grouped(arcs.parallel), grouped(arcs.loops), grouped(arcs.free))},
       {"weights",
        arcs.lightest ? fmt::format("{} to {}", *arcs.lightest, *arcs.heaviest) : "none"},
       {"heuristic", describe_heuristic(graph)},
       {"islands", fmt::format("{} (weak components; the largest has {} of the vertices)",
                               grouped(islands.size()), grouped(islands.front()))},
       {"hash", hash}}};
  return render_facts(json, {table}, format);
}

}  // namespace navbench::detail
