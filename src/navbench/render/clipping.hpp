// Cuts shapes at the edges of a picture, and into its rows.
#pragma once

#include <functional>
#include <vector>

#include "navbench/render/drawing.hpp"

namespace navbench::detail {

/// The parts of a line that lie between 0,0 and `corner`. A disc stays if its centre does.
std::vector<std::vector<Spot>> clipped_line(const std::vector<Spot>& spots, Spot corner);
/// The same of a convex polygon.
std::vector<Spot> clipped_polygon(std::vector<Spot> spots, Spot corner);

/// Calls `visit(y, begin, end)` with the pixels of each row whose centres a convex polygon holds.
void for_each_span(const std::vector<Spot>& outline, int width, int height,
                   const std::function<void(int, int, int)>& visit);

}  // namespace navbench::detail
