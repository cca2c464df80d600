// Moving AI's .scen: "version 1", then rows of
// "bucket map width height start_x start_y goal_x goal_y length". A polygon mesh has the same, with
// real coordinates.
#pragma once

#include <optional>
#include <string>

#include "navbench/core/scenario.hpp"
#include "navbench/domain/domain.hpp"
#include "navbench/support/text_reader.hpp"

namespace navbench::detail {

Scenario read_grid_scenario(TextReader& text, Extent map, const ScenarioOptions& options);

/// The size in the first row for this map. Files with no version line may have none.
std::optional<Extent> read_declared_size(TextReader& text, const ScenarioOptions& options);

/// Each query must have a reference.
std::string format_grid_scenario(const Scenario& scenario, std::string_view map_name, Extent map);

/// The lengths are Euclidean. The width and the height say nothing of where a mesh lies, so they
/// are not checked.
Scenario read_polygon_scenario(TextReader& text, const Map& map, const ScenarioOptions& options);
std::string format_polygon_scenario(const Scenario& scenario, const Map& map,
                                    std::string_view map_name);

}  // namespace navbench::detail
