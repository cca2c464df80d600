// `navbench list`: the registry's algorithms and their options.
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "navbench/algorithms/registry.hpp"
#include "navbench/report/document.hpp"
#include "output.hpp"

namespace navbench::cli {
namespace {

using detail::Algorithm;
using detail::Format;
using detail::OptionSpec;
using detail::Registry;
using detail::Table;
using Json = nlohmann::ordered_json;

/// Under the default options and rules.
std::string guarantee(const Registry& registry, const Algorithm& algorithm) {
  const Rules rules = resolved({}, algorithm.on_grids ? 2 : 3);
  return std::string(to_string(registry.choose(algorithm.name).claims(rules).guarantee));
}

Table algorithm_table(const Registry& registry) {
  Table table{{{"algorithm"}, {"maps"}, {"guarantee"}, {"twin"}, {"summary"}}};
  for (const Algorithm& algorithm : registry.algorithms()) {
    std::string maps = !algorithm.on_voxels ? "2D" : algorithm.on_grids ? "2D 3D" : "3D";
    if (algorithm.on_graphs) maps += " graph";
    table.rows.push_back(
        {algorithm.name, maps, guarantee(registry, algorithm), algorithm.twin, algorithm.summary});
  }
  return table;
}

detail::Lines describe(const OptionSpec& option) {
  if (option.kind == detail::OptionKind::file) return {option.name + "=FILE", "    " + option.help};
  if (option.kind == detail::OptionKind::text) return {option.name + "=TEXT", "    " + option.help};
  std::vector<std::string> values = option.choices;
  if (option.takes_numbers()) values.push_back(fmt::format("{}..{}", option.least, option.most));
  return {
      fmt::format("{}={} (default {})", option.name, fmt::join(values, "|"), option.default_value),
      "    " + option.help};
}

/// Each option once, with all the algorithms that take it.
void add_options(detail::Document& document, const Registry& registry) {
  std::vector<std::pair<detail::Lines, std::vector<std::string>>> options;
  for (const Algorithm& algorithm : registry.algorithms()) {
    for (const OptionSpec& option : algorithm.options) {
      const detail::Lines lines = describe(option);
      auto same = std::ranges::find(options, lines, [](const auto& seen) { return seen.first; });
      if (same == options.end()) same = options.insert(same, {lines, {}});
      same->second.push_back(algorithm.name);
    }
  }
  for (auto& [lines, takers] : options) {
    lines[0] += takers.size() == registry.algorithms().size()
                    ? ", for every algorithm"
                    : fmt::format(", for {}", fmt::join(takers, ", "));
    document.emplace_back(lines);
  }
}

Json option_json(const OptionSpec& option) {
  Json json{{"name", option.name}, {"help", option.help}, {"default", option.default_value}};
  if (!option.choices.empty()) json["choices"] = option.choices;
  if (option.takes_numbers()) {
    json["min"] = option.least;
    json["max"] = option.most;
  }
  return json;
}

Json registry_json(const Registry& registry) {
  Json algorithms = Json::array();
  for (const Algorithm& algorithm : registry.algorithms()) {
    Json options = Json::array();
    for (const OptionSpec& option : algorithm.options) options.push_back(option_json(option));
    algorithms.push_back({{"name", algorithm.name},
                          {"summary", algorithm.summary},
                          {"citation", algorithm.citation},
                          {"guarantee", guarantee(registry, algorithm)},
                          {"twin", algorithm.twin.empty() ? Json() : Json(algorithm.twin)},
                          {"grids", algorithm.on_grids},
                          {"voxels", algorithm.on_voxels},
                          {"graphs", algorithm.on_graphs},
                          {"options", options}});
  }
  return {{"algorithms", algorithms}};
}

std::string render(Format format) {
  const Registry registry;
  if (format == Format::json) return registry_json(registry).dump(1) + "\n";
  if (format == Format::csv) return to_csv(algorithm_table(registry));
  detail::Document document{
      algorithm_table(registry),
      detail::Lines{
          "Options follow a name after colons, as in astar:heuristic=euclidean:weight=1.5."}};
  add_options(document, registry);
  return detail::lay_out(document, format);
}

}  // namespace

Command list_command() {
  return {"list", "List the algorithms and their options", Output::flags(), "",
          [](const Arguments& arguments) {
            Output(arguments).write(render);
            return Exit::ok;
          }};
}

}  // namespace navbench::cli
