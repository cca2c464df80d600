// Moving AI's .3dscen: a version, the map's name, then rows of "sx sy sz gx gy gz length ratio".
// Version 2 adds a column. Only the endpoints and the length are used.
#pragma once

#include <string>

#include "navbench/core/scenario.hpp"
#include "navbench/support/text_reader.hpp"

namespace navbench::detail {

Scenario read_voxel_scenario(TextReader& text, Extent map, const ScenarioOptions& options);

/// Each query must have a reference.
std::string format_voxel_scenario(const Scenario& scenario, std::string_view map_name);

}  // namespace navbench::detail
