// Levels: their coordinates, their parts for pickles, and navmeshes to draw.
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "arrays.hpp"
#include "bindings.hpp"
#include "navbench/algorithms/navmesh/navmesh.hpp"
#include "navbench/formats/meshes/mesh_world.hpp"
#include "navbench/report/level_report.hpp"
#include "navbench/support/output_file.hpp"
#include "navbench/world/floor_graph.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

using namespace py::literals;
using detail::Map;
using Triple = std::array<double, 3>;
using Points = std::vector<Triple>;
using MeshParts = std::pair<Points, std::vector<std::array<std::uint32_t, 3>>>;
using AgentRow = std::tuple<double, double, double, bool>;
using StoreyRow = std::tuple<float, float, float, float, std::uint64_t>;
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

std::optional<Facts> level_facts(const Map& map) {
  if (map->level() == nullptr) return std::nullopt;
  const auto& [origin, cell_size, up, yaw] = map->level()->frame;
  return Facts{{origin.x, origin.y, origin.z},
               cell_size,
               std::string(to_string(up)),
               yaw,
               map->level()->dimensions};
}

std::array<int, 3> level_cell(const Map& map, Triple at, bool has_height) {
  const Position point{at[0], at[1], at[2]};
  const Cell cell = has_height ? map->level()->endpoint_at(point) : map->level()->cell_at(point);
  return {cell.x, cell.y, cell.z};
}

py::array_t<double> level_points(const Map& map, const Points& path) {
  const Level& level = *map->level();
  return to_array(level.points_of({.points = to_positions(path)}), level.dimensions);
}

py::object level_mesh(const Map& map) {
  const auto& mesh = map->level()->mesh;
  if (!mesh) return py::none();
  return py::make_tuple(to_array(mesh->vertices, 3), mesh->triangles);
}

std::shared_ptr<const detail::Mesh> to_mesh(const MeshParts& parts) {
  return std::make_shared<const detail::Mesh>(
      detail::Mesh{to_positions(parts.first), parts.second});
}

/// What `to_level` takes. A grid that has a mesh finds its floors again instead.
py::object level_floors(const Map& map) {
  const Level& level = *map->level();
  if (!level.floors || (level.mesh && !map->floors())) return py::none();
  const detail::Floors& floors = *level.floors;
  const auto [width, height, depth] = floors.extent;
  const auto& agent = floors.agent;
  std::vector<StoreyRow> storeys;
  storeys.reserve(floors.storeys.size());
  for (const auto& each : floors.storeys)
    storeys.emplace_back(each.from, each.lowest, each.highest, each.usual, each.cells);
  const auto heights = [](detail::Floor floor) {
    return Position{floor.low, floor.high, floor.ceiling};
  };
  return py::dict(
      "extent"_a = Point{width, height, depth},
      "agent"_a = AgentRow{agent.slope_cosine, agent.step, agent.headroom, agent.stands_on_backs},
      "all"_a = point_array<float>(floors.all, 3, heights),
      "first"_a = column<std::uint32_t>(floors.first, std::identity()),
      "chosen"_a = column<std::uint32_t>(floors.chosen, std::identity()), "storeys"_a = storeys,
      "is_in_cells"_a = level.is_in_cells, "build_ns"_a = level.build_ns);
}

std::shared_ptr<const detail::Floors> to_floors(const py::dict& parts) {
  const auto indices = [&parts](const char* name) {
    const auto array = parts[name].cast<py::array_t<std::uint32_t>>();
    return std::vector(array.data(), array.data() + array.size());
  };
  const auto [width, height, depth] = parts["extent"].cast<Point>();
  const auto [slope_cosine, step, headroom, on_backs] = parts["agent"].cast<AgentRow>();
  detail::Floors floors{.extent = {width, height, depth},
                        .agent = {slope_cosine, step, headroom, on_backs},
                        .first = indices("first"),
                        .chosen = indices("chosen")};
  const auto all = parts["all"].cast<py::array_t<float>>();
  const auto rows = all.unchecked<2>();
  for (py::ssize_t i = 0; i < rows.shape(0); ++i)
    floors.all.push_back({rows(i, 0), rows(i, 1), rows(i, 2)});
  for (const auto& [from, lowest, highest, usual, cells] :
       parts["storeys"].cast<std::vector<StoreyRow>>())
    floors.storeys.push_back({from, lowest, highest, usual, cells});
  return std::make_shared<const detail::Floors>(std::move(floors));
}

Level to_level(const Facts& facts, const std::optional<py::dict>& floors) {
  const auto& [origin, cell_size, up, yaw, dimensions] = facts;
  Level level{{{origin[0], origin[1], origin[2]}, cell_size, parse_up(up), yaw}, dimensions};
  if (!floors) return level;
  level.floors = to_floors(*floors);
  level.is_in_cells = (*floors)["is_in_cells"].cast<bool>();
  level.build_ns = (*floors)["build_ns"].cast<std::int64_t>();
  return level;
}

World with_frame(const World& world, const Facts& facts, const std::optional<py::dict>& floors) {
  return world.with_level(std::make_shared<const Level>(to_level(facts, floors)));
}

/// `options` are those that made `world` of this mesh.
World with_mesh(const World& world, const MeshParts& mesh, const LevelOptions& options,
                std::string_view limits) {
  const World again = detail::world_of_mesh(to_mesh(mesh), options, Limits().with(limits));
  return world.with_level(std::make_shared<const Level>(*again.level()));
}

Map make_floors(const Facts& facts, const std::optional<MeshParts>& mesh, const py::dict& floors) {
  Level level = to_level(facts, floors);
  if (mesh) level.mesh = to_mesh(*mesh);
  return detail::FloorGraph(std::make_shared<const Level>(std::move(level)));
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
  module.def("level_floors", level_floors);
  module.def("make_floors", make_floors);
  module.def("with_frame", with_frame);
  module.def("with_mesh", with_mesh);
  module.def("save_paths", save_paths);
  module.def("navmesh_polygons", navmesh_polygons);
}

}  // namespace navbench::python
