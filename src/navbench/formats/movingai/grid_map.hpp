// Moving AI's .map: a header with the height and width, then one row of letters a line.
#pragma once

#include <string>

#include "navbench/support/text_reader.hpp"
#include "navbench/world/grid.hpp"

namespace navbench::detail {

/// True if the current line belongs to a .map header.
bool has_grid_header(const TextReader& text);

/// A bare rectangle of letters is a map too. Each letter must have a meaning in `terrain`.
Grid read_grid_map(TextReader& text, const Terrain& terrain, const Limits& limits);

/// A header and its rows, in a file that goes on after them.
Grid read_inner_grid(TextReader& text, const Terrain& terrain, const Limits& limits);

std::string format_grid_map(const Grid& grid);

}  // namespace navbench::detail
