#include "pictures.hpp"

#include <fmt/format.h>
#include <pybind11/stl.h>

#include "arrays.hpp"
#include "bindings.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/render/palette.hpp"
#include "navbench/render/window.hpp"

namespace navbench::python {
namespace {

using namespace py::literals;

/// Each use, with its colours as "#rrggbb".
py::dict palette() {
  using namespace detail::palette;
  const auto hex = [](auto... colours) {
    return Lines{fmt::format("#{:02x}{:02x}{:02x}", colours.red, colours.green, colours.blue)...};
  };
  return py::dict("wall"_a = hex(wall), "path"_a = hex(path), "frontier"_a = hex(frontier),
                  "link"_a = hex(detail::palette::link), "navmesh"_a = hex(navmesh),
                  "obstacle"_a = hex(obstacle), "dear"_a = hex(dear), "cheap"_a = hex(cheap),
                  "tight"_a = hex(tight), "tower"_a = hex(tower), "forbidden"_a = hex(forbidden),
                  "arc"_a = hex(arc), "mesh_link"_a = hex(mesh_link), "interval"_a = hex(interval),
                  "high_ground"_a = hex(high_ground), "expansions"_a = std::apply(hex, expansions),
                  "flaws"_a = hex(slight_flaw, worst_flaw), "islands"_a = std::apply(hex, islands),
                  "series"_a = std::apply(hex, series), "leaves"_a = std::apply(hex, leaves),
                  "leaf_edge"_a = hex(leaf_edge));
}

/// From N x 2 or N x 3.
std::vector<Position> points_of(const Reals& array) {
  const auto view = array.unchecked<2>();
  std::vector<Position> points;
  points.reserve(view.shape(0));
  for (py::ssize_t i = 0; i < view.shape(0); ++i)
    points.push_back({view(i, 0), view(i, 1), view.shape(1) > 2 ? view(i, 2) : 0});
  return points;
}

/// The low corner and the high one, or None.
template <class Corners>
py::object corners_of(const std::optional<Corners>& part, int dimensions) {
  if (!part) return py::none();
  return point_array<double>(std::array{part->low, part->high}, dimensions, std::identity());
}

}  // namespace

void bind_pictures(py::module_& module) {
  module.attr("palette") = palette();
  module.attr("wall_through_steps") = detail::palette::wall_through_steps;
  module.attr("rise_through_steps") = detail::palette::rise_through_steps;
  module.def("cells_around", [](const Reals& points, std::array<int, 3> size) {
    const Box whole = detail::box_of({size[0], size[1], size[2]});
    return corners_of(detail::cells_around(points_of(points), whole), 3);
  });
  module.def("window_among", [](const Reals& points, const Reals& bounds, std::size_t places) {
    const std::vector<Position> whole = points_of(bounds);
    return corners_of(detail::window_among(points_of(points), {whole.at(0), whole.at(1)}, places),
                      2);
  });
}

}  // namespace navbench::python
