// The advice on what to ship. Its figures cross to Python as JSON.
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "bindings.hpp"
#include "navbench/advise/advise.hpp"
#include "navbench/advise/report.hpp"
#include "navbench/advise/simulated_stream.hpp"
#include "navbench/support/output_file.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

namespace advice = detail::advice;
using advice::Advice;
using advice::Game;
using detail::Format;

template <class MakeStream>
std::shared_ptr<Advice> advise(const MakeStream& make_stream, const Game& game, const Lines& algos,
                               const py::object& progress) {
  return run_task(
      [=, algorithms = registry()](Task& task) {
        return std::make_shared<Advice>(
            advice::advise(make_stream(), game, algorithms, algos, [&](const detail::Progress& at) {
              task.on_progress()(0);
              task.report(at);
            }));
      },
      progress);
}

std::shared_ptr<Advice> advise_on_map(const detail::Map& map, const std::string& name,
                                      const Rules& rules, const Game& game, const Lines& algos,
                                      const py::object& progress) {
  return advise([=] { return advice::random_stream(name, {map, rules}, game); }, game, algos,
                progress);
}

std::shared_ptr<Advice> advise_on_play(const std::shared_ptr<detail::sim::Play>& play,
                                       const Game& game, const Lines& algos,
                                       const py::object& progress) {
  advice::check_game(game, /*is_simulated=*/true);
  return advise([play] { return advice::simulated_stream(*play); }, game, algos, progress);
}

}  // namespace

void bind_advice(py::module_& module) {
  py::class_<Advice, std::shared_ptr<Advice>>(module, "Advice")
      .def("json", [](const Advice& found) { return py::bytes(render(found, Format::json)); })
      .def("table", [](const Advice& found) { return to_text(render(found, Format::table)); })
      .def("faults", [](const Advice& found) { return to_texts(describe_faults(found)); })
      .def("save", [](const Advice& found, const std::filesystem::path& file) {
        detail::write_file(file, render(found, detail::required_format_of(file, {Format::html})));
      });
  module.def("advise_on_map", advise_on_map).def("advise_on_play", advise_on_play);
}

}  // namespace navbench::python
