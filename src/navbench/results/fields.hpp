// Every field of a run and of a query, each declared once. JSON, CSV and Python's frames are all
// made from this table.
#pragma once

#include <functional>
#include <vector>

#include "navbench/results.hpp"
#include "navbench/results/json_node.hpp"
#include "navbench/results/json_text.hpp"

namespace navbench::detail {

enum class FieldType : std::uint8_t {
  whole,
  /// A whole number that may be null.
  counter,
  number,
  toggle,
  text,
  /// Text that is mostly null.
  remark,
  point,
  path,
  numbers,
  /// An object, or a list of them.
  nested,
};

/// Where a field appears.
struct Use {
  enum : std::uint8_t {
    of_run = 1U << 0,
    /// Even if it is null.
    json = 1U << 1,
    json_if_set = 1U << 2,
    /// A file without it is refused.
    required = 1U << 3,
    /// If it has no group, or any run is in its group.
    csv = 1U << 4,
    frame = 1U << 5,
    frame_if_set = 1U << 6,
    frame_by_group = 1U << 7,
  };
};

/// What is being read. A field of a run leaves `query` alone.
struct Reading {
  Run& run;
  QueryRecord& query;
  /// Of an endpoint.
  int dimensions;
};

struct ResultField {
  const char* name;
  FieldType type;
  unsigned uses;
  /// Null where it does not apply.
  std::function<Json(const Run&, const QueryRecord&)> write;
  /// Empty for a field that follows from others, or is read with one.
  std::function<void(const JsonNode&, const Reading&)> read{};
  /// Whether a run calls for this column.
  bool (*group)(const Run&) = nullptr;
  /// What CSV has for null.
  const char* blank = "";

  bool has(unsigned any_use) const { return (uses & any_use) != 0; }
};

/// In the order of CSV's columns, which scripts rely on, so a new column goes last.
const std::vector<ResultField>& result_fields();

}  // namespace navbench::detail
