// The files of the 9th DIMACS Implementation Challenge. Each has comment lines that begin with "c",
// a problem line, and then rows:
//
//     x.gr   p sp VERTICES ARCS     a FROM TO WEIGHT
//     x.co   p aux sp co VERTICES   v VERTEX X Y
//     x.p2p  p aux sp p2p QUERIES   q FROM TO
//
// Beyond the format, weights and coordinates may have fractions, and a vertex may have a Z.
#pragma once

#include "navbench/core/scenario.hpp"
#include "navbench/support/text_reader.hpp"
#include "navbench/world/graph.hpp"

namespace navbench::detail {

/// Whether the first line after the comments is a problem line.
bool is_dimacs(const InputFile& file);

/// Those of x.gr are in x.co.
std::string coordinates_name(std::string_view graph_name);

/// `file` was read from `path`. Takes the coordinates from beside it, if they are there. These
/// throw InputError.
WeightedGraph read_dimacs_graph(InputFile file, const std::filesystem::path& path,
                                const LoadOptions& options);
Scenario read_dimacs_queries(TextReader& text, const WeightedGraph& graph,
                             const ScenarioOptions& options);

std::string format_dimacs_graph(const WeightedGraph& graph);
/// The graph must have some.
std::string format_dimacs_coordinates(const WeightedGraph& graph);
std::string format_dimacs_queries(const Scenario& scenario);

/// Throws InputError, with no file, unless a graph of this size and a search on it fit the limits.
void check_graph_size(std::uint64_t vertices, std::uint64_t arcs, const Limits& limits);

}  // namespace navbench::detail
