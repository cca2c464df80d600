// Facts about one thing, in any format.
#pragma once

#include "navbench/report/document.hpp"
#include "navbench/results/json_text.hpp"

namespace navbench::detail {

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
