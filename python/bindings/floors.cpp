// A level with all its floors: the list of them, their plans, and what is drawn on each.
#include <pybind11/stl.h>

#include <algorithm>

#include "arrays.hpp"
#include "bindings.hpp"
#include "navbench/algorithms/navmesh/navmesh.hpp"
#include "navbench/algorithms/rule_support.hpp"
#include "navbench/render/floor_panels.hpp"
#include "navbench/render/picture.hpp"
#include "navbench/report/floor_info.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

using detail::FloorGraph;
using detail::Map;

std::vector<Position> to_positions(const Reals& points) {
  const auto rows = points.unchecked<2>();
  std::vector<Position> positions(rows.shape(0));
  for (py::ssize_t i = 0; i < rows.shape(0); ++i)
    positions[i] = {rows(i, 0), rows(i, 1), rows(i, 2)};
  return positions;
}

py::list to_list(const std::vector<detail::Leg>& legs) {
  py::list list;
  for (const auto& [storey, points] : legs)
    list.append(py::make_tuple(storey, point_array<double>(points, 2, std::identity())));
  return list;
}

std::optional<Point> floors_size(const Map& map) {
  if (map->floors() == nullptr) return std::nullopt;
  const auto [width, height, depth] = map->floors()->extent();
  return Point{width, height, depth};
}

/// Each floor's title, and the fields of the package's `Floor`.
py::list floor_facts(const Map& map) {
  py::list rows;
  for (const auto& floor : run_task([map](Task&) { return survey_floors(*map->floors()); })) {
    const auto& [height, lowest, highest, cells, area, islands, leads_to] = floor;
    const py::tuple reached = py::cast(std::vector(leads_to.begin(), leads_to.end()));
    rows.append(
        py::make_tuple(floor_title(rows.size(), floor),
                       py::make_tuple(height, lowest, highest, cells, area, islands, reached)));
  }
  return rows;
}

/// By floor, y and x: the island or -1, and the height in cells or NaN.
py::tuple floor_plans(const Map& map, const Rules& rules) {
  const auto [passable, islands] = run_task([map, rules](Task&) {
    const Map fitting = map->passable(rules);
    return std::pair(fitting, fitting->floors()->island_ids());
  });
  const FloorGraph& graph = *passable->floors();
  const detail::Floors& floors = graph.floors();
  const std::vector<py::ssize_t> shape{std::ssize(floors.storeys), graph.extent().height,
                                       graph.extent().width};
  py::array_t<std::int32_t> ids(shape);
  py::array_t<float> tops(shape);
  std::fill_n(ids.mutable_data(), ids.size(), -1);
  std::fill_n(tops.mutable_data(), tops.size(), NAN);
  for (FloorGraph::Node node = 0; node < graph.size(); ++node) {
    const Cell cell = graph.places()[node].cell;
    const float top = floors.kept(cell)->high;
    const std::size_t storey = floors.storey_at(top);
    ids.mutable_at(storey, cell.y, cell.x) = static_cast<std::int32_t>(islands[node]);
    tops.mutable_at(storey, cell.y, cell.x) = top;
  }
  return py::make_tuple(ids, tops);
}

py::array_t<std::int64_t> floors_of_points(const Map& map, const Reals& points) {
  return column<std::int64_t>(to_positions(points), [&map](Position point) {
    return static_cast<std::int64_t>(storey_of(map->floors()->floors(), point));
  });
}

py::list floor_legs(const Map& map, const Reals& path) {
  return to_list(detail::legs_of(*map->level(), {.points = to_positions(path)}));
}

py::list floor_ledges(const Map& map) { return to_list(ledges_of(*map->floors())); }

/// The number of polygons, and their outlines.
py::tuple floor_navmesh(const Map& map, const Rules& rules, const std::string& algo) {
  const auto polygons =
      run_task([map, rules, choice = choose_supported(registry(), algo, map, rules)](Task&) {
        return detail::polygons_of(detail::Engine(map, rules, choice));
      });
  return py::make_tuple(polygons.size(), to_list(outlines_of(map->floors()->floors(), polygons)));
}

}  // namespace

void bind_floors(py::module_& module) {
  module.def("floors_size", floors_size);
  module.def("floor_facts", floor_facts);
  module.def("floor_plans", floor_plans);
  module.def("floors_across", detail::floors_across);
  module.def("floors_of_points", floors_of_points);
  module.def("floor_legs", floor_legs);
  module.def("floor_ledges", floor_ledges);
  module.def("floor_navmesh", floor_navmesh);
}

}  // namespace navbench::python
