// The part of a map that a picture of some paths shows.
#pragma once

#include <optional>
#include <span>

#include "navbench/core/geometry.hpp"

namespace navbench::detail {

struct Window {
  Position low;
  Position high;
};

/// The points with a margin, in a window that lies within `whole`, is not much longer than wide,
/// and has sides of at least `least_side`. None if there are no points, or if the window would not
/// show them at least twice as large as `whole` does.
std::optional<Window> window_around(std::span<const Position> points, Window whole,
                                    double least_side);
/// The same, in whole cells.
std::optional<Box> cells_around(std::span<const Position> points, Box whole);
/// The same, on a graph or a mesh of which this many vertices or faces are spread over `whole`.
std::optional<Window> window_among(std::span<const Position> points, Window whole,
                                   std::size_t places);

}  // namespace navbench::detail
