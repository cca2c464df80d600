// Results on a user's level: its representations side by side, and paths to lay over it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "navbench/report/format.hpp"
#include "navbench/report/table_options.hpp"

namespace navbench::detail {

/// One row for each algorithm and cell size, with lengths in the level's units. Every run has a
/// level, and asks the same queries. Formats that are not for reading are as `render` gives them.
std::string render_representations(const Results& results, Format format,
                                   const TableOptions& options = {}, std::size_t width = 0);

/// "grid", "navmesh", "octree" and so on.
std::string representation_of(const Run& run);

/// Whether the runs are of one level at several cell sizes.
bool has_cell_sizes(std::span<const Run> runs);
/// If they are, each is named as in "astar at 0.5".
std::vector<Run> with_cell_sizes(std::span<const Run> runs);

/// The heading of a table of representations, and the note on its lengths.
std::string describe_level_set_up(std::span<const Run> runs);
std::string describe_level_lengths(const Run& run, std::size_t queries_in_common);

/// Each path that was kept, as a named line of a Wavefront OBJ file.
std::string paths_to_obj(std::span<const Run> runs);

}  // namespace navbench::detail
