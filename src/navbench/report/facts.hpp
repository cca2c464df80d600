// Facts about one thing, in any format.
#pragma once

#include <fmt/format.h>

#include "navbench/core/level_frame.hpp"
#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/results/json_text.hpp"

namespace navbench::detail {

inline std::string share(std::uint64_t part, std::uint64_t whole) {
  return fmt::format("{:.2f}%", 100 * static_cast<double>(part) / static_cast<double>(whole));
}

inline std::string describe_islands(std::size_t count, std::uint64_t largest, std::uint64_t cells) {
  if (count <= 1) return grouped(count);
  return fmt::format("{} (the largest has {} of the free cells)", grouped(count),
                     share(largest, cells));
}

inline std::string describe_frame(const LevelFrame& frame) {
  const auto [x, y, z] = frame.origin;
  return fmt::format("cells of {}, with {} up and the first centred at {:.9g},{:.9g},{:.9g}",
                     frame.cell_size, to_string(frame.up), x, y, z);
}

inline Json frame_json(const LevelFrame& frame) {
  return {{"origin", {frame.origin.x, frame.origin.y, frame.origin.z}},
          {"cell_size", frame.cell_size},
          {"up", to_string(frame.up)},
          {"yaw", frame.yaw}};
}

/// One row, of the fields that are not nested.
inline Table flat_table(const Json& json) {
  Table table{{}, {{}}};
  for (const auto& field : json.items()) {
    const Json& value = field.value();
    if (value.is_object()) continue;
    table.columns.push_back({field.key(), value.is_number()});
    table.rows[0].push_back(value.is_string() ? value.get<std::string>()
                            : value.is_null() ? ""
                                              : value.dump());
  }
  return table;
}

/// `json` is for programs, and `document` for people.
inline std::string render_facts(const Json& json, const Document& document, Format format) {
  if (format == Format::json) return dumped(json, 1) + "\n";
  return format == Format::csv ? to_csv(flat_table(json)) : lay_out(document, format);
}

}  // namespace navbench::detail
