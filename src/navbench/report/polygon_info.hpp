// What a polygon mesh holds: its size, its area, its islands and its bounds.
#pragma once

#include "navbench/domain/domain.hpp"
#include "navbench/report/format.hpp"

namespace navbench::detail {

/// `map` is a polygon mesh with at least one face.
std::string render_polygon_info(const Map& map, const std::string& name, Format format);

}  // namespace navbench::detail
