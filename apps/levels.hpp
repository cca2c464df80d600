// The flags that turn a level into cells, and --world-units.
#pragma once

#include <filesystem>

#include "command.hpp"
#include "navbench/core/level_options.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/formats/loaded_map.hpp"

namespace navbench::cli {

std::vector<Flag> level_flags();
/// It has no cell size if several were given.
LevelOptions read_level_options(const Arguments& arguments);

/// The map, under those flags and --limits. A mesh gives one for each --cell-size, finest first.
/// Prints the loader's warnings, and the cells that a mesh was given. Throws InputError if an
/// output would take the place of one of its files.
std::vector<detail::Map> read_maps(const Arguments& arguments, const std::filesystem::path& file,
                                   const Terrain& terrain);
/// The same, for a command that takes one cell size.
detail::Map read_map(const Arguments& arguments, const std::filesystem::path& file,
                     const Terrain& terrain);
detail::LoadedMap read_map_in_full(const Arguments& arguments, const std::filesystem::path& file,
                                   const Terrain& terrain);

Flag world_units_flag();

/// A typed point, which is in the level's coordinates if --world-units is given.
Cell read_cell(const Arguments& arguments, const std::string& typed, const detail::Map& map);

/// Resolves typed rules, whose lengths are in the level's units if --world-units is given.
Rules rules_in_cells(const Arguments& arguments, Rules rules, const detail::Map& map);

}  // namespace navbench::cli
