// The library's tables of options, as Python's keywords. The package has checked each value's type.
#include <pybind11/stl.h>

#include "bindings.hpp"
#include "navbench/advise/game.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/experiment/run_options.hpp"

namespace navbench::python {
namespace {

using detail::OptionTable;
using detail::ValueKind;

/// For each keyword, its kind and the range of a whole number.
template <class Target>
py::dict describe(const OptionTable<Target>& table) {
  py::dict keywords;
  for (const auto& option : table) {
    if (!option.has(detail::in_python)) continue;
    const auto [least, most] = option.whole_range();
    keywords[py::str(option.name)] = py::make_tuple(option.access.kind, least, most);
  }
  return keywords;
}

detail::OptionValue to_value(const py::object& value, ValueKind kind) {
  if (kind == ValueKind::toggle) return value.cast<bool>();
  if (kind == ValueKind::whole || kind == ValueKind::count) return value.cast<std::uint64_t>();
  if (kind == ValueKind::number) return value.cast<double>();
  if (kind == ValueKind::span) return value.cast<std::array<double, 2>>();
  if (kind == ValueKind::obstacles) return to_obstacles(value.cast<ObstacleRows>());
  if (kind == ValueKind::words) return value.cast<std::vector<std::string>>();
  return value.cast<std::string>();
}

template <class Target>
void bind_table(py::module_& module, const char* name, const OptionTable<Target>& table) {
  const auto make = [&table](const py::dict& values) {
    Target target{};
    for (const auto& option : table) {
      if (!values.contains(option.name)) continue;
      option.access.set(target, to_value(values[py::str(option.name)], option.access.kind));
    }
    return target;
  };
  py::class_<Target>(module, name).def(py::init(make)).attr("keywords") = describe(table);
}

}  // namespace

void bind_options(py::module_& module) {
  py::enum_<ValueKind>(module, "ValueKind")
      .value("toggle", ValueKind::toggle)
      .value("whole", ValueKind::whole)
      .value("count", ValueKind::count)
      .value("number", ValueKind::number)
      .value("word", ValueKind::word)
      .value("letters", ValueKind::letters)
      .value("span", ValueKind::span)
      .value("obstacles", ValueKind::obstacles)
      .value("object", ValueKind::object)
      .value("words", ValueKind::words);
  bind_table(module, "Rules", detail::rule_table());
  bind_table(module, "LevelOptions", detail::level_option_table());
  bind_table(module, "RunOptions", detail::run_option_table());
  bind_table(module, "QueryOptions", detail::query_option_table());
  bind_table(module, "Game", detail::advice::game_option_table());
}

}  // namespace navbench::python
