// Levels: their coordinates, and navmeshes to draw.
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "arrays.hpp"
#include "bindings.hpp"
#include "navbench/algorithms/navmesh/navmesh.hpp"
#include "navbench/formats/meshes/mesh_world.hpp"
#include "navbench/report/level_report.hpp"
#include "navbench/support/output_file.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

using Triple = std::array<double, 3>;
using Points = std::vector<Triple>;
using Faces = std::vector<std::array<std::uint32_t, 3>>;
/// The origin, the cell size, the up axis, the yaw and the dimensions.
using Facts = std::tuple<Triple, double, std::string, double, int>;

std::vector<Position> to_positions(const Points& points) {
  std::vector<Position> positions;
  positions.reserve(points.size());
  for (const auto [x, y, z] : points) positions.push_back({x, y, z});
  return positions;
}

py::array_t<double> to_array(const std::vector<Position>& points, int dimensions) {
  return point_array<double>(points, dimensions, [](Position point) { return point; });
}

std::optional<Facts> level_facts(const World& world) {
  if (world.level() == nullptr) return std::nullopt;
  const auto& [origin, cell_size, up, yaw] = world.level()->frame;
  return Facts{{origin.x, origin.y, origin.z},
               cell_size,
               std::string(to_string(up)),
               yaw,
               world.level()->dimensions};
}

std::array<int, 3> level_cell(const World& world, Triple point) {
  const Cell cell = world.level()->cell_at({point[0], point[1], point[2]});
  return {cell.x, cell.y, cell.z};
}

py::array_t<double> level_points(const World& world, const Points& path) {
  const Level& level = *world.level();
  return to_array(level.points_of({.points = to_positions(path)}), level.dimensions);
}

py::object level_mesh(const World& world) {
  const auto& mesh = world.level()->mesh;
  if (!mesh) return py::none();
  return py::make_tuple(to_array(mesh->vertices, 3), mesh->triangles);
}

World with_frame(const World& world, const Facts& facts) {
  const auto& [origin, cell_size, up, yaw, dimensions] = facts;
  const LevelFrame frame{{origin[0], origin[1], origin[2]}, cell_size, parse_up(up), yaw};
  return world.with_level(std::make_shared<const Level>(Level{frame, dimensions}));
}

/// `options` are those that made `world` of this mesh.
World with_mesh(const World& world, const Points& vertices, const Faces& triangles,
                const LevelOptions& options, std::string_view limits) {
  const auto mesh =
      std::make_shared<const detail::Mesh>(detail::Mesh{to_positions(vertices), triangles});
  const World again = detail::world_of_mesh(mesh, options, Limits().with(limits));
  return world.with_level(std::make_shared<const Level>(*again.level()));
}

void save_paths(const std::filesystem::path& file,
                const std::vector<std::pair<std::string, Points>>& paths) {
  std::vector<Run> runs;
  for (const auto& [algo, points] : paths) {
    const QueryRecord record{.id = runs.size(),
                             .result = {.path = {.points = to_positions(points)}}};
    runs.push_back({.algo = algo, .queries = {record}});
  }
  detail::write_file(file, detail::paths_to_obj(runs));
}

py::list navmesh_polygons(const World& world, const Rules& rules, const std::string& algo) {
  const auto polygons = run_task([world, rules, choice = registry().choose(algo)](Task&) {
    return detail::polygons_of(detail::Engine(world, rules, choice));
  });
  py::list arrays;
  for (const detail::Polygon& polygon : polygons) arrays.append(to_array(polygon, 2));
  return arrays;
}

}  // namespace

void bind_levels(py::module_& module) {
  module.def("level_facts", level_facts);
  module.def("level_cell", level_cell);
  module.def("level_points", level_points);
  module.def("level_mesh", level_mesh);
  module.def("with_frame", with_frame);
  module.def("with_mesh", with_mesh);
  module.def("save_paths", save_paths);
  module.def("navmesh_polygons", navmesh_polygons);
}

}  // namespace navbench::python
