// `navbench list`: the registry's algorithms, the rules that they support, and their options.
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "navbench/algorithms/plugin/plugin.hpp"
#include "navbench/algorithms/rule_support.hpp"
#include "navbench/report/document.hpp"
#include "navbench/results/json_text.hpp"
#include "output.hpp"

namespace navbench::cli {
namespace {

using detail::Algorithm;
using detail::Format;
using detail::Json;
using detail::OptionSpec;
using detail::Registry;
using detail::RuleSupport;
using detail::Table;

/// Under the default options and rules.
std::string guarantee(const Registry& registry, const Algorithm& algorithm) {
  const Rules rules = resolved({}, algorithm.on_grids ? 2 : 3);
  const Claims claims = registry.choose(algorithm.name).claims(rules);
  return std::string(to_string(claims.guarantee, claims.metric));
}

std::string maps_of(const Algorithm& algorithm) {
  const std::string cells = !algorithm.on_voxels ? "2D" : algorithm.on_grids ? "2D 3D" : "3D";
  return cells + (algorithm.on_graphs ? " graph" : "") +
         (algorithm.on_polygons ? " polygons" : "") + (algorithm.on_floors ? " floors" : "");
}

Table algorithm_table(const Registry& registry, const char* baseline_heading) {
  Table table{{{"algorithm"}, {"maps"}, {"guarantee"}, {baseline_heading}, {"summary"}}};
  for (const Algorithm& algorithm : registry.algorithms()) {
    table.rows.push_back({algorithm.name, maps_of(algorithm), guarantee(registry, algorithm),
                          algorithm.twin, algorithm.summary});
  }
  return table;
}

/// Short enough for the whole table to fit a terminal.
std::string heading_of(const RuleSupport& rule) {
  static const std::map<std::string, std::string> short_names{
      {"four_moves", "4-way"}, {"cut_corners", "cut"},    {"cost_array", "array"},
      {"entry_cost", "entry"}, {"extra_cost", "extra"},   {"turn_cost", "turn"},
      {"footprint", "box"},    {"several_goals", "goals"}};
  const auto found = short_names.find(rule.name);
  return found == short_names.end() ? rule.name : found->second;
}

void add_rule_column(Table& table, std::string title, const RuleSupport& rule, const char* no) {
  table.columns.push_back({std::move(title)});
  for (std::size_t i = 0; i < table.rows.size(); ++i)
    table.rows[i].emplace_back(rule.is_supported[i] ? "yes" : no);
}

void add_rules(detail::Document& document, const Registry& registry) {
  constexpr std::size_t line_width = 100;
  Table table{{{"supports"}}};
  for (const Algorithm& algorithm : registry.algorithms()) table.rows.push_back({algorithm.name});
  detail::Lines legend{""};
  for (const RuleSupport& rule : rule_support(registry)) {
    add_rule_column(table, heading_of(rule), rule, detail::no_figure);
    const std::string entry = fmt::format("{}: {}.", heading_of(rule), rule.title);
    if (legend.back().size() + entry.size() >= line_width) legend.emplace_back();
    legend.back() += (legend.back().empty() ? "" : " ") + entry;
  }
  legend.emplace_back(
      "That is with default options. On a graph, only several goals and budgets apply.");
  legend.emplace_back("On polygons, as in a .mesh file, only budgets apply.");
  document.emplace_back(std::move(table));
  document.emplace_back(std::move(legend));
}

std::string registry_csv(const Registry& registry) {
  Table table = algorithm_table(registry, "twin");
  for (const RuleSupport& rule : rule_support(registry))
    add_rule_column(table, rule.name, rule, "no");
  return to_csv(table);
}

detail::Lines describe(const OptionSpec& option) {
  if (option.kind == detail::OptionKind::file) return {option.name + "=FILE", "    " + option.help};
  if (option.kind == detail::OptionKind::text) {
    const std::string& usual = option.default_value;
    return {option.name + "=TEXT" + (usual.empty() ? "" : " (default " + usual + ")"),
            "    " + option.help};
  }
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
                          {"floors", algorithm.on_floors},
                          {"polygons", algorithm.on_polygons},
                          {"options", options}});
  }
  for (const RuleSupport& rule : rule_support(registry)) {
    for (std::size_t i = 0; i < algorithms.size(); ++i)
      algorithms[i]["supports"][rule.name] = rule.is_supported[i];
  }
  return {{"algorithms", algorithms}};
}

std::string render_list(Format format) {
  const Registry registry;
  if (format == Format::json) return registry_json(registry).dump(1) + "\n";
  if (format == Format::csv) return registry_csv(registry);
  detail::Document document{algorithm_table(registry, "Boost baseline")};
  add_rules(document, registry);
  document.emplace_back(detail::Lines{
      "Options follow a name after colons, as in astar:heuristic=euclidean:weight=1.5."});
  add_options(document, registry);
  return detail::lay_out(document, format);
}

std::string render_options(const Algorithm& algorithm, Format format) {
  Json options = Json::array();
  Table table{{{"option"}, {"help"}}};
  detail::Document document;
  for (const OptionSpec& option : algorithm.options) {
    options.push_back(option_json(option));
    table.rows.push_back({describe(option).front(), option.help});
    document.emplace_back(describe(option));
  }
  if (format == Format::json) return Json{{"options", options}}.dump(1) + "\n";
  return format == Format::csv ? to_csv(table) : detail::lay_out(document, format);
}

Exit list(const Arguments& arguments) {
  const auto typed = arguments.text("--algo");
  if (!typed) {
    Output(arguments).write(render_list);
    return Exit::ok;
  }
  const detail::Choice choice = Registry().choose(*typed);
  if (choice.algorithm.needs_a_file() && !choice.options.word("path").empty())
    detail::require_plugin(choice.options.word("path"));
  Output(arguments).write([&](Format format) { return render_options(choice.algorithm, format); });
  return Exit::ok;
}

}  // namespace

Command list_command() {
  auto flags = Output::flags();
  flags.push_back({"--algo", "NAME", "List only its options, with a plug-in's own"});
  return {"list", "List the algorithms, the rules that they support, and their options", flags, "",
          list};
}

}  // namespace navbench::cli
