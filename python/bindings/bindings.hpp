// What the files of the `navbench._core` module share. The module is private: the package in
// python/navbench gives it its public form, and _core.pyi declares it for type checkers.
#pragma once

#include <pybind11/pybind11.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "navbench/algorithms/registry.hpp"

namespace navbench::python {

namespace py = pybind11;

/// The algorithms that Python can name. Use it only with the GIL held; a task takes a copy.
detail::Registry& registry();

using Lines = std::vector<std::string>;
inline std::function<void(const std::string&)> collect_in(Lines& lines) {
  return [&lines](const std::string& line) { lines.push_back(line); };
}

/// Bytes that are not UTF-8, as a file name may hold, become escapes.
py::str to_text(std::string_view text);
py::list to_texts(const std::vector<std::string>& lines);

/// x, y, z and the radius.
using ObstacleRows = std::vector<std::array<double, 4>>;
std::vector<Obstacle> to_obstacles(const ObstacleRows& rows);

using Point = std::array<int, 3>;
inline Cell to_cell(Point at) { return {at[0], at[1], at[2]}; }

/// The low corner, and the high one.
using Corners = std::array<int, 6>;
inline Box to_box(Corners at) { return {{at[0], at[1], at[2]}, {at[3], at[4], at[5]}}; }

void bind_algorithms(py::module_& module);
void bind_options(py::module_& module);
void bind_results(py::module_& module);
void bind_worlds(py::module_& module);
void bind_graphs(py::module_& module);
void bind_polygons(py::module_& module);
void bind_levels(py::module_& module);
void bind_floors(py::module_& module);
void bind_costs(py::module_& module);
void bind_searches(py::module_& module);
void bind_experiments(py::module_& module);
void bind_own_algorithms(py::module_& module);
void bind_heuristics(py::module_& module);
void bind_runtime(py::module_& module);
void bind_simulations(py::module_& module);
void bind_advice(py::module_& module);
void bind_replays(py::module_& module);
void bind_suites(py::module_& module);

}  // namespace navbench::python
