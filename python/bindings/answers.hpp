// One search's answer, as the fields of the package's `Result`.
#pragma once

#include <pybind11/stl.h>

#include "arrays.hpp"
#include "bindings.hpp"

namespace navbench::python {

/// Grid moves and vertices come as whole numbers, so that they can index an array.
inline py::array path_array(const Path& path, int dimensions) {
  if (path.kind != PathKind::free_segments) {
    return point_array<std::int64_t>(path.points, dimensions, std::identity());
  }
  return point_array<double>(path.points, dimensions, std::identity());
}

inline py::tuple answer_fields(const Result& result, int dimensions) {
  py::object snapped = py::none();
  if (result.snapped) {
    const std::array ends{result.snapped->start, result.snapped->goal};
    snapped = point_array<std::int64_t>(ends, dimensions, std::identity());
  }
  return py::make_tuple(to_string(result.status), result.cost, result.expanded, result.generated,
                        path_array(result.path, dimensions), snapped,
                        result.message.empty() ? py::object(py::none()) : to_text(result.message),
                        result.through_obstacle, result.partial);
}

}  // namespace navbench::python
