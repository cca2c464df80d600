// Writes a DIMACS graph, its coordinates and its queries.
#include <fmt/format.h>

#include <cmath>

#include "navbench/formats/dimacs/dimacs.hpp"

namespace navbench::detail {
namespace {

/// Other programs read a whole number only if it is written out in full.
void add_number(std::string& text, double value) {
  if (value == std::floor(value) && std::abs(value) < 0x1p63) {
    text += fmt::format(" {}", static_cast<std::int64_t>(value));
  } else {
    text += fmt::format(" {}", value);
  }
}

}  // namespace

std::string format_dimacs_graph(const WeightedGraph& graph) {
  std::string text = fmt::format("p sp {} {}\n", graph.vertices(), graph.arc_count());
  for (const auto [from, to, weight] : graph.arcs()) {
    text += fmt::format("a {} {}", from, to);
    add_number(text, weight);
    text += '\n';
  }
  return text;
}

std::string format_dimacs_coordinates(const WeightedGraph& graph) {
  std::string text = fmt::format("p aux sp co {}\n", graph.vertices());
  for (VertexId vertex = 1; vertex <= graph.vertices(); ++vertex) {
    const auto [x, y, z] = graph.position(vertex);
    text += fmt::format("v {}", vertex);
    add_number(text, x);
    add_number(text, y);
    if (graph.coordinates().axes == 3) add_number(text, z);
    text += '\n';
  }
  return text;
}

std::string format_dimacs_queries(const Scenario& scenario) {
  std::string text = fmt::format("p aux sp p2p {}\n", scenario.queries.size());
  for (const ScenarioQuery& entry : scenario.queries)
    text += fmt::format("q {} {}\n", entry.query.start.x, entry.query.goal.x);
  return text;
}

}  // namespace navbench::detail
