// What every writer of JSON needs.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

#include "navbench/results.hpp"

namespace navbench::detail {

using Json = nlohmann::ordered_json;

/// On one line unless `indent` is given. Bytes that are not UTF-8 become U+FFFD.
inline std::string dumped(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

inline Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

/// A whole number is written without ".0", so that a script can use a grid path as indices.
inline Json coordinate(double at) {
  return std::abs(at) < 0x1p53 && at == std::floor(at) ? Json(static_cast<std::int64_t>(at))
                                                       : Json(at);
}

inline Json point_json(Position point, int dimensions) {
  Json json = Json::array({coordinate(point.x)});
  if (dimensions > 1) json.push_back(coordinate(point.y));
  if (dimensions > 2) json.push_back(coordinate(point.z));
  return json;
}

inline Json context_json(const Context& context) {
  return {{"version", context.version},   {"commit", or_null(context.commit)},
          {"compiler", context.compiler}, {"flags", context.flags},
          {"cpu", context.cpu},           {"date", context.date},
          {"threads", context.threads},   {"cold", context.cold}};
}

}  // namespace navbench::detail
