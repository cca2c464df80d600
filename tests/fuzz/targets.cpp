// libFuzzer targets for navbench's parsers. $NAVBENCH_FUZZ_TARGET picks one, and run.py has the
// seeds for each. Whatever the bytes, a parser must give a result that reads back the same, or an
// InputError that names the file and is safe to print.
#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <map>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/explore/session.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/formats/meshes/faces.hpp"
#include "navbench/formats/meshes/mesh_file.hpp"
#include "navbench/formats/movingai/dynamic_scenario.hpp"
#include "navbench/load.hpp"
#include "navbench/report/overview.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/results/shards.hpp"
#include "navbench/sim/scenario_file.hpp"
#include "navbench/suite/suite_file.hpp"
#include "navbench/support/text_reader.hpp"
#include "navbench/validate/validator.hpp"
#include "navbench/world/graph.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;
using Bytes = std::string_view;

/// Low, so that no input is slow, and so that passing one shows as a large allocation.
const Limits limits = Limits().with("cells=64K,voxels=256K,file=1M,unpacked=1M,memory=16M");

void require(bool holds, std::string_view otherwise) {
  if (holds) return;
  fmt::print(stderr, "navbench_fuzz: {}\n", printable(otherwise));
  std::abort();
}

void check_message(const std::string& message) {
  require(printable(message) == message, "this message is not printable: " + message);
}

const LoadOptions options{.warn = check_message, .limits = limits};

const Registry& registry() {
  static const Registry algorithms;
  return algorithms;
}

/// In the working folder, where run.py has put the files that an input may name.
fs::path saved(const fs::path& name, Bytes bytes) {
  std::ofstream(name, std::ios::binary) << bytes;
  return name;
}

/// For what navbench wrote itself, which it must not refuse.
template <class Read>
auto read_back(Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    require(false, fmt::format("what was written does not read back: {}", error.what()));
    throw;
  }
}

void read_world(const fs::path& name, Bytes bytes) {
  LoadOptions asked = options;
  // The default size cuts any mesh into more cells than the limits here allow.
  if (is_mesh_extension(name.extension().string())) asked.level.cell_size = 1;
  const World world = load_world(saved(name, bytes), asked);
  if (world.extent().cells() > 1000) return;
  const World again = read_back([&] { return load_world(saved("again", format_map(world))); });
  require(again.hash() == world.hash(), "the map reads back as another");
}

/// For formats whose cells `--costs` can name.
void read_named(const fs::path& name, Bytes bytes) {
  LoadOptions asked = options;
  asked.terrain = Terrain::parse("7=blocked,12=2.5,0.5=1,water=3");
  const Map map = load_map(saved(name, bytes), asked);
  if (!map->has_cells() || map->cells().legend().empty()) return;
  const Terrain bound =
      read_back([&] { return map->resolved({.terrain = asked.terrain}).terrain; });
  const Grid* grid = map->cells().grid();
  for (int y = 0; grid != nullptr && y < grid->height(); ++y) {
    require(std::ranges::all_of(grid->row(y), [&](char c) { return bound.has_meaning(c); }),
            "a letter has no meaning");
  }
}

void read_queries(const World& world, Bytes bytes) {
  const ScenarioOptions asked{.map_name = "grid.map", .warn = check_message, .limits = limits};
  const fs::path file = saved("input.scen", bytes);
  const World scaled = scaled_to_scenario(world, file, asked);
  for (const ScenarioQuery& entry : load_scenario(file, scaled, asked).queries) {
    require(
        scaled.extent().contains(entry.query.start) && scaled.extent().contains(entry.query.goal),
        "a query is outside the map");
  }
}

void read_graph(const fs::path& file) {
  const Map map = load_map(file, options);
  if (map->graph() == nullptr || map->graph()->vertices() > 1000) return;
  const auto files =
      format_map_files(map, map->graph()->has_coordinates() ? "placed.gr" : "again.gr");
  for (const auto& [name, bytes] : files) saved(name, bytes);
  require(read_back([&] { return load_map(files.front().name); })->hash() == map->hash(),
          "the graph reads back as another");
}

void read_polygons(Bytes bytes) {
  const Map map = load_map(saved("input.mesh", bytes), options);
  require(
      read_back([&] { return load_map(saved("again", format_map(map))); })->hash() == map->hash(),
      "the polygon mesh reads back as another");
  for (const ScenarioQuery& entry : map->random_queries({}, 4, 1).queries) {
    require(!map->endpoint_fault({}, entry.query) &&
                !map->validator().status_of_endpoints({}, entry.query),
            "a random query is in no face");
  }
}

void read_real_queries(const Map& map, Bytes bytes) {
  const ScenarioOptions asked{.warn = check_message, .limits = limits};
  const Scenario scenario = load_map_scenario(saved("input.scen", bytes), map, asked);
  const Scenario again = read_back([&] {
    return load_map_scenario(saved("again.scen", format_scenario(scenario, map, "grid.mesh")), map);
  });
  require(std::ranges::equal(scenario.queries, again.queries, {}, &ScenarioQuery::query,
                             &ScenarioQuery::query),
          "the queries read back as others");
}

void read_dynamic(const fs::path& file) {
  const DynamicScenario scenario = load_dynamic_scenario(file, options);
  World world = scenario.start();
  for (const DynamicScenario::Step& step : scenario.steps()) {
    for (const Change& change : step.changes) world = change.applied_to(world);
  }
}

std::string text_of(Bytes bytes) { return as_text({"input", std::string(bytes)}).bytes; }

void read_results(Bytes bytes) {
  const Results results = results_from_json(text_of(bytes), "input");
  const std::string json = results_to_json(results);
  read_back([&] { return results_from_json(json); });
  render(results, Format::table);
  render(results, Format::csv);
  Overview(results).render(Format::table);
}

/// The values of flags, which are in no file. The first letter picks the flag.
void read_flag(Bytes bytes) {
  const std::map<char, std::function<void(Bytes)>> parsers{
      {'a', [](Bytes text) { registry().choose(text); }},
      {'c', [](Bytes text) { Terrain::parse(text); }},
      {'e', parse_entry_costs},
      {'l', [](Bytes text) { Limits().with(text); }},
      {'o', parse_obstacle},
      {'p', [](Bytes text) { parse_cell(text, 3); }},
      {'s', parse_shard},
      {'v', [](Bytes text) { sim::crossed_settings({std::string(text)}); }}};
  try {
    if (!bytes.empty() && parsers.contains(bytes[0])) parsers.at(bytes[0])(bytes.substr(1));
  } catch (const InputError& error) {
    check_message(error.what());
  }
}

/// Each byte is a corner on a small grid, so that corners often meet and lie in line.
void cut_any_face(Bytes bytes) {
  std::vector<Position> vertices;
  std::vector<std::uint32_t> corners;
  for (const unsigned char byte : bytes.substr(0, 200)) {
    corners.push_back(vertices.size());
    vertices.push_back(centre_of({byte % 16, byte / 16}));
  }
  Triangles triangles;
  cut_face(vertices, corners, triangles);
  double area = 0;
  for (std::size_t i = 2; i < vertices.size(); ++i)
    area += front_of({vertices[0], vertices[i - 1], vertices[i]}).z;
  for (const auto [a, b, c] : triangles)
    area -= front_of({vertices[a], vertices[b], vertices[c]}).z;
  require(area == 0, "the triangles have another area than their face");
}

/// The first letter picks the world, and the rest is a request of the page.
void ask_explorer(Bytes bytes) {
  const auto opened = [](const char* file) {
    return explore::Opening{.map = load_map(file),
                            .name = file,
                            .file = file,
                            .limits = {.search_ms = 200, .search_mb = 200, .prepare_ms = 200}};
  };
  static explore::Session sessions[]{
      explore::Session(opened("grid.map")), explore::Session(opened("box.3dmap")),
      explore::Session(opened("grid.mesh")), explore::Session(opened("town.gr"))};
  if (bytes.empty()) return;
  const std::string reply = sessions[bytes[0] & 3].answer(bytes.substr(1));
  if (const Bytes header = Bytes(reply).substr(4); header.starts_with(R"({"error")")) {
    require(!header.starts_with(R"({"error":"[json.)") && header.find("\\u001b") == Bytes::npos,
            fmt::format("this error is not meant for a user: {}", header));
  }
}

using Target = std::function<void(Bytes)>;

Target chosen_target() {
  std::map<std::string, Target> targets{
      {"scen", [world = load_world("grid.map")](Bytes bytes) { read_queries(world, bytes); }},
      {"3dscen", [world = load_world("box.3dmap")](Bytes bytes) { read_queries(world, bytes); }},
      {"gr", [](Bytes bytes) { read_graph(saved("input.gr", bytes)); }},
      {"co",
       [](Bytes bytes) {
         saved("roads.co", bytes);
         read_graph("roads.gr");
       }},
      {"p2p",
       [map = load_map("town.gr")](Bytes bytes) {
         load_map_scenario(saved("input.p2p", bytes), map,
                           {.warn = check_message, .limits = limits});
       }},
      {"mesh", read_polygons},
      {"meshscen", [map = load_map("grid.mesh")](Bytes bytes) { read_real_queries(map, bytes); }},
      {"dynamic", [](Bytes bytes) { read_dynamic(saved("input.scen", bytes)); }},
      {"patch",
       [](Bytes bytes) {
         saved("doors.patch", bytes);
         read_dynamic("doors.scen");
       }},
      {"suite", [](Bytes bytes) { parse_plans(text_of(bytes), "input", registry()); }},
      {"sim",
       [](Bytes bytes) {
         sim::read_scenario(saved("input.toml", bytes), registry(), {}, options);
       }},
      {"results", read_results},
      {"explore", ask_explorer},
      {"flags", read_flag}};
  for (const std::string extension : {"tmx", "tmj", "csv", "npy"}) {
    targets[extension] = [extension](Bytes bytes) { read_named("input." + extension, bytes); };
  }
  for (const std::string extension :
       {"map", "3dmap", "vox", "binvox", "zip", "pgm", "bmp", "yaml", "bt", "obj", "stl", "ply"}) {
    targets[extension] = [extension](Bytes bytes) { read_world("input." + extension, bytes); };
  }
  for (const std::string extension : {"gltf", "glb"}) {
    targets[extension] = [extension](Bytes bytes) { read_world("input." + extension, bytes); };
  }
  targets["face"] = cut_any_face;
  const char* name = std::getenv("NAVBENCH_FUZZ_TARGET");
  require(name != nullptr && targets.contains(name), "NAVBENCH_FUZZ_TARGET names no target");
  return targets.at(name);
}

}  // namespace
}  // namespace navbench::detail

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace navbench::detail;
  static const Target target = chosen_target();
  try {
    target({data, size});
  } catch (const navbench::InputError& error) {
    require(!error.file().empty(), fmt::format("this error names no file: {}", error.what()));
    check_message(error.what());
  }
  return 0;
}
