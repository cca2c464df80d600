// What the speed tables and the sweep share: finding the public benchmark files under
// $NAVBENCH_DATA, running algorithms on them, and choosing parts from the command line.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "navbench/experiment/runner.hpp"

namespace navbench::bench {

/// A speed set.
struct MapSet {
  std::string folder;
  std::string extension;
  std::size_t sample;
  std::vector<std::string> maps;
};

inline const MapSet grid_set{"grid",
                             ".map",
                             200,
                             {"brc202d", "orz900d", "Aftershock", "TheFrozenSea", "maze512-4-0",
                              "maze512-32-0", "random512-10-0", "random512-30-0", "16room_000",
                              "64room_000", "Berlin_0_512", "Paris_1_512"}};
/// The grids on which other people's searches have been timed.
inline const MapSet peer_set{
    "grid", ".map", 200, {"brc202d", "Aftershock", "maze512-4-0", "16room_000", "Berlin_0_512"}};
inline const MapSet voxel_set{"voxel", ".3dmap", 100, {"Complex", "DB1", "A1"}};

/// Every file with this extension under a folder of the data, in order. Throws InputError if there
/// is none.
std::vector<std::filesystem::path> files_in(const std::string& folder,
                                            const std::string& extension);

/// Those of the machine, which a sweep uses all of.
int cores();

/// $NAVBENCH_INDEX_DIR, or nothing. It keeps the indexes that take minutes to make.
std::string index_folder();

/// The file of this name anywhere under a folder of the data. Throws InputError.
std::filesystem::path file_named(const std::string& folder, const std::string& name);

/// `sample` queries of `scenario`, or if that is empty of the one beside the map.
detail::Workload load_workload(const std::filesystem::path& map, std::size_t sample,
                               const std::filesystem::path& scenario = {});

Results compare(const detail::Workload& workload, const std::vector<std::string>& algorithms,
                const detail::RunOptions& options, const Rules& rules = {});

/// How many times faster `run` is, on the queries that both ended alike. Prints a note if there are
/// others. With no such query it is NaN, and so spoils any mean.
double times_faster(const Run& run, const Run& baseline);

struct Part {
  std::string name;
  /// Returns whether every answer was right.
  std::function<bool()> run;
};

/// Runs the parts that are named, or all. Returns the program's exit code.
int run_parts(const std::vector<Part>& parts, std::vector<std::string> names);

}  // namespace navbench::bench
