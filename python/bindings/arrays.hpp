// Points and queries as NumPy arrays. Whatever crosses is copied, so neither side can change or
// free what the other holds.
#pragma once

#include <pybind11/numpy.h>

#include <array>
#include <cstdint>
#include <vector>

#include "navbench/domain/domain.hpp"

namespace navbench::python {

namespace py = pybind11;

using Reals = py::array_t<double, py::array::c_style | py::array::forcecast>;

/// Off a polygon mesh, the package has checked that the coordinates are whole, and fit a Cell.
using Endpoint = std::array<double, 3>;

inline Cell cell_at(Endpoint at) {
  return {static_cast<int>(at[0]), static_cast<int>(at[1]), static_cast<int>(at[2])};
}

inline Query to_query(const detail::Map& map, Endpoint start, Endpoint goal) {
  if (map->polygons() == nullptr) return {cell_at(start), cell_at(goal)};
  return {{}, {}, Ends{{start[0], start[1]}, {goal[0], goal[1]}}};
}

/// From N x 2 x dimensions.
inline std::vector<Query> to_queries(const detail::Map& map, const Reals& array) {
  const auto view = array.unchecked<3>();
  const auto endpoint = [&view](py::ssize_t row, int end) {
    const auto along = [&](int axis) { return axis < view.shape(2) ? view(row, end, axis) : 0; };
    return Endpoint{along(0), along(1), along(2)};
  };
  std::vector<Query> queries;
  queries.reserve(view.shape(0));
  for (py::ssize_t i = 0; i < view.shape(0); ++i)
    queries.push_back(to_query(map, endpoint(i, 0), endpoint(i, 1)));
  return queries;
}

/// Writes a point's coordinates, and returns where the next one goes.
template <class Number, class Point>
Number* put_point(Number* out, Point point, int dimensions) {
  *out++ = static_cast<Number>(point.x);
  if (dimensions > 1) *out++ = static_cast<Number>(point.y);
  if (dimensions > 2) *out++ = static_cast<Number>(point.z);
  return out;
}

/// N x dimensions, from `point_of` each item.
template <class Number, class Items, class PointOf>
py::array_t<Number> point_array(const Items& items, int dimensions, PointOf point_of) {
  py::array_t<Number> array({py::ssize_t_cast(items.size()), py::ssize_t{dimensions}});
  Number* out = array.mutable_data();
  for (const auto& item : items) out = put_point(out, point_of(item), dimensions);
  return array;
}

/// N x 2 x dimensions, from the two points that `pair_of` gives for each item.
template <class Number = std::int64_t, class Items, class PairOf>
py::array_t<Number> pair_array(const Items& items, int dimensions, PairOf pair_of) {
  py::array_t<Number> array(
      {py::ssize_t_cast(items.size()), py::ssize_t{2}, py::ssize_t{dimensions}});
  Number* out = array.mutable_data();
  for (const auto& item : items) {
    const auto [first, second] = pair_of(item);
    out = put_point(put_point(out, first, dimensions), second, dimensions);
  }
  return array;
}

template <class Number, class Items, class ValueOf>
py::array_t<Number> column(const Items& items, ValueOf value_of) {
  py::array_t<Number> array(py::ssize_t_cast(items.size()));
  Number* out = array.mutable_data();
  for (const auto& item : items) *out++ = value_of(item);
  return array;
}

/// The same for queries: whole numbers, or on a polygon mesh real ones.
template <class Items, class QueryOf>
py::array query_array(const detail::Map& map, const Items& items, QueryOf query_of) {
  if (map->polygons() == nullptr) return pair_array(items, map->dimensions(), query_of);
  return pair_array<double>(items, 2,
                            [&](const auto& item) { return ends_of(query_of(item), {}); });
}

}  // namespace navbench::python
