#include "scale.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "data_sets.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/domain/cells/random_queries.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/load.hpp"
#include "navbench/process/child_process.hpp"
#include "navbench/report/digest.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/suite/results_file.hpp"
#include "navbench/support/output_file.hpp"

#include "navbench/results/statistics.hpp"
#include "navbench/suite/gate.hpp"
#include "navbench/world/generate.hpp"

namespace navbench::bench {
namespace {

namespace fs = std::filesystem;
using namespace detail;

struct Cost {
  std::int64_t time_ns = INT64_MAX;
  std::uint64_t bytes = 0;
  bool right = true;
};

std::uint64_t peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return usage.ru_maxrss;
#else
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
#endif
}

/// A process's peak memory never falls, so each piece of work gets a process of its own.
Cost cost_of(const std::function<bool()>& work) {
  const auto measure = [&work](Channel parent) {
    const std::uint64_t before = peak_bytes();
    const Stopwatch clock;
    const bool right = work();
    const Cost cost{clock.elapsed_ns(), peak_bytes() - before, right};
    parent.send(&cost, sizeof cost);
  };
  ChildProcess child(measure, [] {});
  Cost cost;
  if (!child.channel().receive(&cost, sizeof cost)) throw InputError("the work " + child.finish());
  return cost;
}

World generated(const char* kind, Extent size) { return generate(find_generator(kind), {size}); }

Results searched(const World& world, std::size_t queries, const std::vector<std::string>& algos) {
  return compare({"map", world, random_queries(world, {}, queries, 1)}, algos,
                 {.repeat = 1, .warm_up = false});
}

/// A grid's walls as a Tiled map, in XML and in JSON, and as a table and an array of numbers.
void write_tiles(const fs::path& folder, const Grid& grid) {
  std::string bytes;
  std::vector<std::string> rows;
  for (int y = 0; y < grid.height(); ++y) {
    std::string& row = rows.emplace_back();
    for (const char letter : grid.row(y)) {
      bytes += letter == Terrain::wall_letter ? '\1' : '\0';
      row.append(row.empty() ? "" : ",").push_back(static_cast<char>('0' + bytes.back()));
    }
  }
  const auto [width, height, depth] = grid.extent();
  write_file(folder / "a.csv", fmt::to_string(fmt::join(rows, "\n")));
  write_file(folder / "a.tmx",
             fmt::format(R"(<map width="{}" height="{}"><layer><data encoding="csv">{}</data>)"
                         "</layer></map>",
                         width, height, fmt::join(rows, ",\n")));
  write_file(folder / "a.tmj",
             fmt::format(R"({{"type":"map","width":{},"height":{},"layers":[{{"data":[{}]}}]}})",
                         width, height, fmt::join(rows, ",\n")));
  const std::string header =
      fmt::format("{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, {})}}\n", height, width);
  write_file(folder / "a.npy", fmt::format("\x93NUMPY\1{0}{1}{0}{2}{3}", '\0',
                                           static_cast<char>(header.size()), header, bytes));
}

/// Writes the inputs, at `factor` times the usual size.
bool write_inputs(const fs::path& folder, int factor) {
  const auto side = [factor](int usual, int dimensions) {
    return static_cast<int>(std::lround(usual * std::pow(factor, 1.0 / dimensions)));
  };
  const World small = generated("random", {64, 64});
  write_file(folder / "small.map", format_map(small));
  const World rooms = generated("rooms", {side(1024, 2), side(1024, 2)});
  write_file(folder / "a.map", format_map(rooms));
  write_tiles(folder, *rooms.grid());
  write_file(folder / "a.3dmap",
             format_map(generated("asteroids", {side(200, 3), side(200, 3), side(200, 3)})));
  write_files(format_map_files(
      generate_graph(find_generator("roads"), {{side(316, 2), side(316, 2)}}), folder / "a.gr"));
  const Results results = searched(small, std::size_t{10'000} * factor, {"astar", "jps"});
  write_file(folder / "a.json", results_to_json(results));
  Scenario scenario;
  for (const QueryRecord& record : results.runs.front().queries) {
    scenario.queries.push_back({record.id, record.query, record.result.cost.value_or(0)});
  }
  write_file(folder / "a.scen", format_scenario(scenario, small, "small.map"));
  return count_wrong(results) == 0;
}

struct Work {
  std::string title;
  /// Takes the folder of inputs, and returns whether it came out right.
  std::function<bool(const fs::path&)> run;
};

std::vector<Work> works() {
  const auto loading = [](const char* name) {
    return [name](const fs::path& in) { return load_world(in / name).extent().cells() > 0; };
  };
  const auto searching = [](const char* name, std::size_t queries) {
    return [=](const fs::path& in) {
      return count_wrong(searched(load_world(in / name), queries, {"astar"})) == 0;
    };
  };
  const auto scenario = [](const fs::path& in) {
    const World world = load_world(in / "small.map");
    return Workload{"small.map", world, load_scenario(in / "a.scen", world)};
  };
  const auto reporting = [](Format format) {
    return [format](const fs::path& in) {
      return !render(load_results(in / "a.json"), format).empty();
    };
  };
  return {
      {"load a grid of 1024²", loading("a.map")},
      {"... from Tiled's XML", loading("a.tmx")},
      {"... from Tiled's JSON", loading("a.tmj")},
      {"... from CSV", loading("a.csv")},
      {"... from a NumPy array", loading("a.npy")},
      {"load 200³ voxels", loading("a.3dmap")},
      {"load a graph of 100,000 vertices",
       [](const fs::path& in) { return load_map(in / "a.gr")->graph()->has_coordinates(); }},
      {"load 10,000 queries",
       [=](const fs::path& in) { return !scenario(in).scenario.queries.empty(); }},
      {"search that grid, 50 queries", searching("a.map", 50)},
      {"search those voxels, 50 queries", searching("a.3dmap", 50)},
      {"search 10,000 queries on a grid of 64²",
       [=](const fs::path& in) {
         return count_wrong(compare(scenario(in), {"astar"}, {.repeat = 1, .warm_up = false})) == 0;
       }},
      {"report 20,000 answers as a table", reporting(Format::table)},
      {"... as CSV", reporting(Format::csv)},
      {"... as JSON", reporting(Format::json)},
      {"... as the HTML report's data",
       [](const fs::path& in) { return !digest(load_results(in / "a.json")).empty(); }},
      {"gate them against themselves", [](const fs::path& in) {
         return gate(load_results(in / "a.json"), load_results(in / "a.json"), {}).passed();
       }}};
}

class Inputs {
 public:
  explicit Inputs(int factor) : folder_((fs::temp_directory_path() / "navbench-XXXXXX").string()) {
    if (mkdtemp(folder_.data()) == nullptr) throw InputError(folder_, "cannot make this folder");
    right_ = cost_of([&] { return write_inputs(folder_, factor); }).right;
  }
  Inputs(const Inputs&) = delete;
  Inputs& operator=(const Inputs&) = delete;
  ~Inputs() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  Cost fastest(const Work& work, int repeat) const {
    Cost best{.right = right_};
    for (int pass = 0; pass < repeat; ++pass) {
      const Cost cost = cost_of([&] { return work.run(folder_); });
      best = {std::min(best.time_ns, cost.time_ns), cost.bytes, best.right && cost.right};
    }
    return best;
  }

 private:
  std::string folder_;
  bool right_ = false;
};

}  // namespace

bool print_scale_table(int repeat) {
  const Inputs usual(1);
  const Inputs larger(10);
  Table table{{{"job"},
               {"time", true},
               {"at 10× the size", true},
               {"growth", true},
               {"memory", true},
               {"at 10× the size", true},
               {"growth", true}}};
  const auto growth = [](double from, double to) { return fmt::format("{:.1f}×", to / from); };
  bool right = true;
  for (const Work& work : works()) {
    const Cost from = usual.fastest(work, repeat);
    const Cost to = larger.fastest(work, repeat);
    right = right && from.right && to.right;
    table.rows.push_back({work.title, duration(from.time_ns), duration(to.time_ns),
                          growth(from.time_ns, to.time_ns), memory(from.bytes), memory(to.bytes),
                          growth(from.bytes, to.bytes)});
  }
  fmt::print("{}", to_markdown({table}));
  return right;
}

bool print_voxel_memory_table() {
  Table table{{{"map"}, {"job"}, {"peak memory", true}}};
  bool right = true;
  const auto add = [&](const std::string& map, const std::string& job, std::size_t queries,
                       const std::vector<std::string>& algos, const Rules& rules) {
    const fs::path file = file_named("voxel", map + ".3dmap");
    const Cost cost = cost_of([&] {
      const Results results =
          compare(load_workload(file, queries), algos, {.repeat = 1, .warm_up = false}, rules);
      const auto solves_all = [=](const Run& run) { return summarize(run).found == queries; };
      return count_wrong(results) == 0 && std::ranges::all_of(results.runs, solves_all);
    });
    right &= cost.right;
    table.rows.push_back({map, fmt::format("{} queries of {}", queries, job), memory(cost.bytes)});
  };
  add("BA3", "astar and octree", 20, {"astar", "octree"}, {});
  Rules ship{.snap_radius = 5, .radius = 2};
  ship.turn_cost = 2;
  ship.smoothing = Smoothing::bezier;
  add("A1", "astar --radius 2 --turn-cost 2 --smooth bezier --snap 5", 10, {"astar"}, ship);
  fmt::print("{}", to_markdown({table}));
  return right;
}

}  // namespace navbench::bench
