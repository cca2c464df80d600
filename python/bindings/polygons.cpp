// Polygon meshes: making one from arrays or from a grid, reading it back, and saving it.
#include <fmt/format.h>
#include <pybind11/stl.h>

#include <unordered_map>

#include "arrays.hpp"
#include "bindings.hpp"
#include "navbench/core/error.hpp"
#include "navbench/domain/polygons/polygon_measures.hpp"
#include "navbench/formats/polygons/polygon_file.hpp"
#include "navbench/world/grid_mesh.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

using detail::Map;
using detail::PolygonMesh;
using Index = PolygonMesh::Index;
/// -1 becomes `wall`.
using Indices = py::array_t<Index, py::array::c_style | py::array::forcecast>;

/// Links each two faces that have the same two vertices as an edge.
void link_faces(PolygonMesh& mesh) {
  const auto for_each_edge = [&mesh](auto visit) {
    for (Index face = 0; face < mesh.faces(); ++face) {
      for (Index edge = mesh.first_edge[face]; edge < mesh.first_edge[face + 1]; ++edge)
        visit(face, mesh.edges[edge], mesh.edges[mesh.next_edge(face, edge)].vertex);
    }
  };
  const auto key = [](std::uint64_t from, Index to) { return from << 32U | to; };
  std::unordered_map<std::uint64_t, Index> owners;
  for_each_edge([&](Index face, PolygonMesh::Edge edge, Index to) {
    const auto [owner, is_first] = owners.emplace(key(edge.vertex, to), face);
    if (is_first) return;
    throw InputError(fmt::format("faces {} and {} overlap: both have the edge from vertex {} to {}",
                                 owner->second, face, edge.vertex, to));
  });
  for_each_edge([&](Index, PolygonMesh::Edge& edge, Index to) {
    if (const auto owner = owners.find(key(to, edge.vertex)); owner != owners.end())
      edge.neighbour = owner->second;
  });
}

/// The package has checked the coordinates and the indices. Only a pickle brings `neighbours`.
Map make_polygon_mesh(const Reals& vertices, const Indices& first_edge, const Indices& corners,
                      const std::optional<Indices>& neighbours) {
  PolygonMesh mesh{.first_edge = {first_edge.data(), first_edge.data() + first_edge.size()}};
  for (py::ssize_t i = 0; i < vertices.shape(0); ++i)
    mesh.vertices.push_back({vertices.at(i, 0), vertices.at(i, 1)});
  for (py::ssize_t i = 0; i < corners.size(); ++i)
    mesh.edges.push_back({corners.at(i), neighbours ? neighbours->at(i) : PolygonMesh::wall});
  return run_task([mesh = std::move(mesh), is_linked = neighbours.has_value()](Task&) mutable {
    const double rounding = mesh.rounding();
    for (Index face = 0; face < mesh.faces(); ++face) {
      if (const std::string fault = detail::shape_fault(mesh, face, rounding); !fault.empty())
        throw InputError(fmt::format("face {} {}", face, fault));
    }
    if (!is_linked) link_faces(mesh);
    return Map(std::move(mesh));
  });
}

/// What `make_polygon_mesh` takes.
py::tuple polygon_parts(const Map& map) {
  const PolygonMesh& mesh = *map->polygons();
  const auto neighbour = [](PolygonMesh::Edge edge) {
    return edge.neighbour == PolygonMesh::wall ? -1 : std::int64_t{edge.neighbour};
  };
  return py::make_tuple(point_array<double>(mesh.vertices, 2, std::identity()),
                        column<std::int64_t>(mesh.first_edge, std::identity()),
                        column<std::int64_t>(mesh.edges, std::mem_fn(&PolygonMesh::Edge::vertex)),
                        column<std::int64_t>(mesh.edges, neighbour));
}

Map mesh_of_grid(const World& grid, const Rules& rules) {
  return run_task([grid, terrain = rules.terrain](Task&) {
    PolygonMesh mesh = detail::mesh_of_grid(grid, terrain);
    if (mesh.faces() == 0) throw InputError("the grid has no free cell to make a polygon mesh of");
    return Map(std::move(mesh));
  });
}

/// Each face's island, and each island's area.
py::tuple polygon_islands(const Map& map) {
  const auto [ids, areas] =
      run_task([map](Task&) { return detail::FaceIslands(*map->polygons()); });
  return py::make_tuple(column<std::int32_t>(ids, std::identity()),
                        column<double>(areas, std::identity()));
}

}  // namespace

void bind_polygons(py::module_& module) {
  module.attr("max_coordinate") = PolygonMesh::max_coordinate;
  module.def("make_polygon_mesh", make_polygon_mesh);
  module.def("polygon_parts", polygon_parts);
  module.def("polygon_count", [](const Map& map) {
    return map->polygons() ? std::optional(map->polygons()->faces()) : std::nullopt;
  });
  module.def("mesh_of_grid", mesh_of_grid);
  module.def("polygon_islands", polygon_islands);
}

}  // namespace navbench::python
