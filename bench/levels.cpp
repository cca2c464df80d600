#include "levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "data_sets.hpp"
#include "graphs.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/formats/meshes/mesh_file.hpp"
#include "navbench/formats/meshes/mesh_world.hpp"
#include "navbench/level/generate.hpp"
#include "navbench/load.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/results/statistics.hpp"
#include "navbench/support/output_file.hpp"
#include "navbench/world/floor_graph.hpp"

namespace navbench::bench {
namespace {

using detail::Mesh;

constexpr int growth = 10;

/// Along a diagonal, so that the box grows far faster than the surface.
Mesh copies_of(const Mesh& mesh) {
  constexpr Position apart{80, 0, 100};
  Mesh all;
  for (int copy = 0; copy < growth; ++copy) {
    const auto first = static_cast<std::uint32_t>(all.vertices.size());
    for (const Position vertex : mesh.vertices) all.vertices.push_back(vertex + apart * copy);
    for (const auto [a, b, c] : mesh.triangles)
      all.triangles.push_back({first + a, first + b, first + c});
  }
  return all;
}

/// The same surface, with each triangle cut into a fan.
Mesh split_up(const Mesh& mesh) {
  Mesh fans{mesh.vertices};
  for (const auto [a, b, c] : mesh.triangles) {
    for (std::uint32_t part = 1, last = b; part <= growth; ++part) {
      const auto next = static_cast<std::uint32_t>(fans.vertices.size());
      fans.vertices.push_back(
          detail::between(mesh.vertices[b], mesh.vertices[c], 1.0 * part / growth));
      fans.triangles.push_back({a, std::exchange(last, next), next});
    }
  }
  return fans;
}

bool check(const std::string& name, const detail::Map& world, double radius = 0) {
  const auto ignore = [](const std::string& /*note*/) {};
  const Rules rules = world->resolved({.radius = radius});
  const auto workload = detail::choose_queries(world, {}, rules, {}, ignore);
  const auto lineup = detail::choose_algorithms({}, {}, {world, rules}, ignore);
  const Results results =
      detail::run_experiment(workload, rules, lineup, {.repeat = 1, .warm_up = false});
  std::string solved;
  for (const Run& run : results.runs)
    solved += fmt::format(" {} {},", run.algo, summarize(run).found);
  fmt::print("{:<14} {:>20} radius {:<4}{} {} wrong\n", name, world->size(), radius, solved,
             detail::count_wrong(results));
  for (const std::string& fault : detail::describe_faults(results.runs))
    fmt::print("  {}\n", fault);
  return detail::count_wrong(results) == 0;
}

bool check_mesh(const std::string& name, const std::shared_ptr<const Mesh>& mesh) {
  bool right = check(name, detail::world_of_mesh(mesh, {}));
  for (const double size : {0.15, 0.3, 0.5, 1.0}) {
    for (const bool all : {false, true}) {
      const detail::Map ground =
          detail::map_of_mesh(mesh, {.cell_size = size, .walk = true, .all_floors = all});
      right &= check(name, ground);
      if (size < 0.5) right &= check(name, ground, 2);
    }
  }
  return right;
}

}  // namespace

bool print_voxelising_table(int repeat) {
  constexpr double size = 0.5;
  const Mesh dungeon = *load_world(file_named("scenes", "dungeon.obj")).level()->mesh;
  const std::vector<std::tuple<std::string, Mesh, double>> cases{
      {"dungeon.obj", dungeon, size},
      {"ten copies", copies_of(dungeon), size},
      {"each triangle in ten", split_up(dungeon), size},
      {"cells √10 times finer", dungeon, size / std::sqrt(growth)}};
  detail::Table table{{{"mesh"},
                       {"triangles", true},
                       {"surface voxels", true},
                       {"time", true},
                       {"growth in work", true},
                       {"growth in time", true}}};
  double first_work = 0;
  double first_ns = 0;
  for (const auto& [name, triangles, cell_size] : cases) {
    const auto mesh = std::make_shared<const Mesh>(triangles);
    double ns = INFINITY;
    std::uint64_t surface = 0;
    for (int pass = 0; pass < repeat; ++pass) {
      const World world = detail::world_of_mesh(mesh, {.cell_size = cell_size});
      ns = std::min(ns, static_cast<double>(world.level()->build_ns));
      if (pass == 0) surface = world.extent().cells() - world.voxels()->count_free();
    }
    const auto work = static_cast<double>(mesh->triangles.size() + surface);
    if (table.rows.empty()) std::tie(first_work, first_ns) = std::pair(work, ns);
    table.rows.push_back({name, detail::grouped(mesh->triangles.size()), detail::grouped(surface),
                          detail::duration(ns), detail::rounded(work / first_work) + "×",
                          detail::rounded(ns / first_ns) + "×"});
  }
  fmt::print("{}", detail::to_markdown({table}));
  return true;
}

bool print_floors_table(int repeat) {
  constexpr std::size_t queries = 40;
  const auto folder = std::filesystem::temp_directory_path();
  const auto load = [&](int storeys, double& ns) {
    const auto file = folder / fmt::format("navbench-storeys-{}.obj", storeys);
    detail::write_files(format_mesh(detail::generate_storeys({84, 84, storeys}, 1), file));
    const LoadOptions options{
        .level = {.cell_size = 0.25, .walk = true, .all_floors = storeys > 1}};
    const Stopwatch clock;
    const detail::Map map = detail::load_map(file, options);
    ns = std::min(ns, static_cast<double>(clock.elapsed_ns()));
    std::filesystem::remove(file);
    return map;
  };
  double one_ns = INFINITY;
  double all_ns = INFINITY;
  const detail::Map building = load(growth, all_ns);
  for (int pass = 0; pass < repeat; ++pass) {
    load(1, one_ns);
    load(growth, all_ns);
  }
  const detail::Table loading{
      {{"floor cells", true}, {"loading all floors", true}, {"÷ ten loads of one storey", true}},
      {{detail::grouped(building->floors()->size()), detail::duration(all_ns),
        detail::rounded(all_ns / (growth * one_ns)) + "×"}}};
  fmt::print("{}\n", detail::to_markdown({loading}));

  const auto workload = detail::choose_queries(building, {}, building->resolved({}),
                                               {.sample = queries}, [](const std::string&) {});
  const std::vector<std::string> names{
      "boost-astar", "astar", "bidirectional", "boost-dijkstra", "dijkstra", "boost-bfs", "bfs"};
  const Results results = compare(workload, names, {.repeat = repeat});
  fmt::print("{}", detail::to_markdown({twin_table(building->size(), results)}));
  return detail::count_wrong(results) == 0;
}

bool check_levels() {
  bool right = true;
  for (const auto& file : files_in("scenes", ".obj")) {
    right &= check_mesh(file.filename(), load_world(file).level()->mesh);
  }
  for (const char* extension : {".yaml", ".bt"}) {
    for (const auto& file : files_in("scenes", extension))
      right &= check(file.filename(), load_world(file));
  }
  for (int seed = 1; seed <= 3; ++seed) {
    right &= check_mesh(
        fmt::format("seed {}", seed),
        std::make_shared<const Mesh>(detail::generate_level(detail::default_level_size, seed)));
    right &= check_mesh(
        fmt::format("storeys {}", seed),
        std::make_shared<const Mesh>(detail::generate_storeys(detail::default_storeys_size, seed)));
  }
  return right;
}

}  // namespace navbench::bench
