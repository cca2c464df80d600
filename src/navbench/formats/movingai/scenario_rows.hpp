// What .scen and .3dscen have in common: a version line, and rows with endpoints and a length.
#pragma once

#include <string>

#include "navbench/core/scenario.hpp"
#include "navbench/support/text_reader.hpp"

namespace navbench::detail {

/// Moves past the version line, and returns the version as written. Empty if there is no such line.
std::string_view read_version(TextReader& text);

/// Throws InputError if the `count` queries before this line are all that the limits allow.
void check_room_for_query(const TextReader& text, std::size_t count, const Limits& limits);

/// The start, the goal and the length, in the fields from `first` on.
ScenarioQuery read_query(const TextReader& text, std::size_t first, int dimensions);

/// The same for a polygon mesh, whose endpoints are real numbers.
ScenarioQuery read_real_query(const TextReader& text, std::size_t first);

/// Throws InputError, blaming `line`, if an endpoint is outside the map.
void check_inside(const TextReader& text, std::size_t line, Query query, Extent map,
                  int dimensions);

/// The length as these files hold it: 0 where there is no path. `entry` must have a reference.
double published_length(const ScenarioQuery& entry);

}  // namespace navbench::detail
