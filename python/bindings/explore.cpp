#include "explore.hpp"

#include <pybind11/stl.h>

#include "arrays.hpp"
#include "bindings.hpp"
#include "navbench/explore/page.hpp"
#include "navbench/explore/session.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

using detail::explore::Opening;
using detail::explore::Session;

std::shared_ptr<Session> open(const detail::Map& map, const std::string& name,
                              const std::string& file, const LevelOptions& level,
                              const Lines& load_flags, const Rules& rules, const Lines& algos,
                              const std::optional<std::array<Endpoint, 2>>& ends) {
  Opening opening{.map = map,
                  .name = name,
                  .file = file,
                  .level = level,
                  .load_flags = load_flags,
                  .rules = rules,
                  .algos = algos,
                  .registry = registry()};
  if (ends) opening.query = to_query(map, ends->front(), ends->back());
  return run_task([opening = std::move(opening)](Task&) mutable {
    return std::make_shared<Session>(std::move(opening));
  });
}

py::bytes answer(Session& session, const std::string& request) {
  std::string reply;
  {
    const py::gil_scoped_release released;
    reply = session.answer(request);
  }
  return reply;
}

/// The painted map, the start and the goal.
std::tuple<detail::Map, Endpoint, Endpoint> shown(Session& session, const std::string& request) {
  const py::gil_scoped_release released;
  const auto [map, query] = session.shown(request);
  const auto [start, goal] = ends_of(query, {});
  return {map, {start.x, start.y, start.z}, {goal.x, goal.y, goal.z}};
}

}  // namespace

void bind_explorer(py::module_& module) {
  py::class_<Session, std::shared_ptr<Session>>(module, "ExploreSession")
      .def(py::init(&open))
      .def("answer", answer)
      .def("shown", shown)
      .def("check_rules", &Session::check_rules, py::call_guard<py::gil_scoped_release>())
      .def("close", &Session::close);
  module.def("explorer_script", detail::explore::explorer_script);
}

}  // namespace navbench::python
