// The module's entry point, its errors and the list of algorithms.
#include <fmt/format.h>
#include <pybind11/stl.h>

#include "bindings.hpp"
#include "explore.hpp"
#include "navbench/algorithms/rule_support.hpp"
#include "navbench/core/error.hpp"
#include "navbench/experiment/hints.hpp"
#include "navbench/results/context.hpp"
#include "pictures.hpp"

namespace navbench::python {
namespace {

using namespace py::literals;

py::dict describe(const detail::OptionSpec& option) {
  py::dict entry("help"_a = option.help, "default"_a = option.default_value);
  if (option.kind == detail::OptionKind::file) entry["file"] = true;
  if (!option.choices.empty()) entry["choices"] = option.choices;
  if (option.takes_numbers()) {
    entry["min"] = option.least;
    entry["max"] = option.most;
  }
  return entry;
}

py::list list_algorithms() {
  py::list rows;
  for (const detail::Algorithm& algorithm : registry().algorithms()) {
    py::dict options;
    for (const auto& option : algorithm.options) options[to_text(option.name)] = describe(option);
    const Claims claims = algorithm.claims(resolved({}, algorithm.on_grids ? 2 : 3),
                                           detail::Options(algorithm.name, algorithm.options, {}));
    rows.append(py::dict(
        "name"_a = algorithm.name, "grids"_a = algorithm.on_grids, "voxels"_a = algorithm.on_voxels,
        "guarantee"_a = to_string(claims.guarantee, claims.metric),
        "twin"_a = algorithm.twin.empty() ? std::nullopt : std::optional(algorithm.twin),
        "summary"_a = algorithm.summary, "options"_a = options, "citation"_a = algorithm.citation,
        "graphs"_a = algorithm.on_graphs, "polygons"_a = algorithm.on_polygons,
        "floors"_a = algorithm.on_floors));
  }
  return rows;
}

/// For each rule, whether each algorithm supports it.
py::dict list_rule_support() {
  py::dict columns("name"_a = registry().names());
  for (const auto& rule : rule_support(registry())) columns[to_text(rule.name)] = rule.is_supported;
  return columns;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature
void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    const py::object type = py::module_::import("navbench._errors").attr("InputError");
    const py::object raised = type(to_text(error.what()));
    // The message stays the command's, and a traceback shows the note under it.
    if (const std::string note = detail::python_keywords_for(error.what()); !note.empty())
      raised.attr("add_note")(to_text(note));
    py::set_error(type, raised);
  }
}

}  // namespace

detail::Registry& registry() {
  // Never destroyed: it may hold Python functions, which cannot be released once Python has ended.
  static auto* const algorithms = new detail::Registry;
  return *algorithms;
}

py::str to_text(std::string_view text) {
  return py::bytes(text).attr("decode")("utf-8", "backslashreplace");
}

py::list to_texts(const std::vector<std::string>& lines) {
  py::list texts;
  for (const std::string& line : lines) texts.append(to_text(line));
  return texts;
}

void bind_algorithms(py::module_& module) {
  module.def("algorithms", list_algorithms);
  module.def("rule_support", list_rule_support);
  module.def("keywords_for", [](const py::bytes& message) {
    return to_text(detail::python_keywords_for(std::string(message)));
  });
}

}  // namespace navbench::python

PYBIND11_MODULE(_core, module) {
  using namespace navbench::python;
  py::register_local_exception_translator(translate);
  module.attr("version") = navbench::detail::version();
  bind_pictures(module);
  bind_algorithms(module);
  bind_options(module);
  bind_results(module);
  bind_levels(module);
  bind_worlds(module);
  bind_floors(module);
  bind_graphs(module);
  bind_polygons(module);
  bind_costs(module);
  bind_searches(module);
  bind_experiments(module);
  bind_own_algorithms(module);
  bind_heuristics(module);
  bind_runtime(module);
  bind_explorer(module);
  bind_simulations(module);
  bind_advice(module);
  bind_replays(module);
  bind_suites(module);
}
