// Weighted graphs: making one from arrays, and reading its arcs, islands and layout back. Vertices
// count from 1, as in results.
#include <pybind11/stl.h>

#include "arrays.hpp"
#include "bindings.hpp"
#include "navbench/render/graph_layout.hpp"
#include "navbench/world/components.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

using detail::Arc;
using detail::Map;
using Vertices = py::array_t<detail::VertexId, py::array::c_style | py::array::forcecast>;

/// `positions` is N x 2 or N x 3. The three arrays of arcs have one length.
Map make_graph(std::size_t vertices, const Vertices& tails, const Vertices& heads,
               const Reals& weights, const std::optional<Reals>& positions) {
  std::vector<Arc> arcs(weights.size());
  for (py::ssize_t i = 0; i < weights.size(); ++i)
    arcs[i] = {tails.at(i), heads.at(i), weights.at(i)};
  detail::Coordinates coordinates;
  if (positions)
    coordinates = {static_cast<int>(positions->shape(1)),
                   {positions->data(), positions->data() + positions->size()}};
  return detail::WeightedGraph(vertices, arcs, std::move(coordinates));
}

/// What `make_graph` takes.
py::tuple graph_parts(const Map& map) {
  const detail::WeightedGraph& graph = *map->graph();
  const std::vector<Arc> arcs = graph.arcs();
  const auto& [axes, values] = graph.coordinates();
  py::object positions = py::none();
  if (graph.has_coordinates())
    positions = Reals({py::ssize_t{graph.vertices()}, py::ssize_t{axes}}, values.data());
  return py::make_tuple(graph.vertices(), column<std::int64_t>(arcs, std::mem_fn(&Arc::from)),
                        column<std::int64_t>(arcs, std::mem_fn(&Arc::to)),
                        column<double>(arcs, std::mem_fn(&Arc::weight)), positions);
}

py::array_t<std::int32_t> graph_islands(const Map& map) {
  const auto ids = run_task([map](Task&) { return detail::Components(*map->graph()).ids; });
  return column<std::int32_t>(std::span(ids).subspan(1), std::identity());
}

/// With an unused first row.
py::array_t<double> graph_layout(const Map& map) {
  const auto spots = run_task([map](Task&) { return detail::lay_out_graph(*map->graph()); });
  return point_array<double>(spots, 2, [](detail::Spot spot) { return Position{spot.x, spot.y}; });
}

}  // namespace

void bind_graphs(py::module_& module) {
  module.attr("max_weight") = detail::WeightedGraph::max_value;
  module.def("make_graph", make_graph);
  module.def("graph_parts", graph_parts);
  module.def("graph_size", [](const Map& map) {
    return std::pair(map->graph()->vertices(), map->graph()->arc_count());
  });
  module.def("graph_islands", graph_islands);
  module.def("graph_layout", graph_layout);
}

}  // namespace navbench::python
