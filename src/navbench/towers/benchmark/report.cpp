#include "navbench/towers/benchmark/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/results/context.hpp"
#include "navbench/results/json_text.hpp"

namespace navbench::detail {
namespace {

/// A table for people lists no more placements or positions than this.
constexpr std::size_t max_listed = 20;

Json cell_json(Cell cell) { return Json::array({cell.x, cell.y}); }

Json points(const std::vector<Cell>& cells) {
  Json list = Json::array();
  for (const Cell cell : cells) list.push_back(cell_json(cell));
  return list;
}

Json to_json(const TowerRecord& record) {
  Json json{{"schema", 1},
            {"context", context_json(current_context(1))},
            {"map", record.map},
            {"map_hash", record.map_hash},
            {"rules",
             {{"moves", record.rules.moves},
              {"cut_corners", record.rules.cut_corners},
              {"costs", record.rules.terrain.to_string()},
              {"radius", record.rules.radius},
              {"footprint", to_string(record.rules.footprint, 2)}}},
            {"waypoints", points(record.waypoints)},
            {"size", Json::array({record.size.width, record.size.height})},
            {"placements", Json::array()}};
  for (const auto& [at, refusal] : record.placements) {
    json["placements"].push_back(
        {{"at", cell_json(at)}, {"accepted", refusal.empty()}, {"reason", or_null(refusal)}});
  }
  json["removed"] = points(record.removed);
  if (record.forbidden) json["forbidden"] = points(*record.forbidden);
  for (const TowerRecord::Method& method : record.methods) {
    json["methods"].push_back({{"method", method.name},
                               {"prepare_ns", method.prepare_ns},
                               {"place_ns", method.place_ns},
                               {"all_ns", or_null(method.all_ns)},
                               {"agrees", method.disagreement.empty()}});
  }
  return json;
}

Table flat_table(const TowerRecord& record) {
  Table table{{{"x", true}, {"y", true}, {"answer"}, {"reason"}}};
  const auto add = [&](Cell at, const char* answer, const std::string& reason) {
    table.rows.push_back({std::to_string(at.x), std::to_string(at.y), answer, reason});
  };
  for (const auto& [at, refusal] : record.placements) {
    add(at, refusal.empty() ? "accepted" : "refused", refusal);
  }
  for (const Cell at : record.removed) add(at, "removed", "");
  for (const Cell at : record.forbidden.value_or(std::vector<Cell>())) add(at, "forbidden", "");
  return table;
}

std::string in_words(const std::string& refusal) {
  const std::map<std::string, std::string> words{{"", "accepted"},
                                                 {"outside", "refused: not all on the map"},
                                                 {"blocked", "refused: on a blocked cell"},
                                                 {"covers_waypoint", "refused: covers a waypoint"},
                                                 {"parts_route", "refused: blocks the path"}};
  return words.at(refusal);
}

Table placement_table(const TowerRecord& record) {
  if (record.placements.size() <= max_listed) {
    Table table{{{"tower at"}, {"answer"}}};
    for (const auto& [at, refusal] : record.placements) {
      table.rows.push_back({to_string(at, 2), in_words(refusal)});
    }
    return table;
  }
  std::map<std::string, std::uint64_t> counts;
  for (const auto& placed : record.placements) ++counts[placed.refusal];
  Table table{{{"answer"}, {"towers", true}}};
  for (const auto& [refusal, count] : counts)
    table.rows.push_back({in_words(refusal), grouped(count)});
  return table;
}

std::string heading(const TowerRecord& record) {
  const Rules& rules = record.rules;
  std::string text = fmt::format("{}: towers of {}, on a route of {} waypoints", record.map,
                                 to_string(record.size, 2), record.waypoints.size());
  if (rules.radius > 0) text += fmt::format(", radius {}", rules.radius);
  if (rules.has_footprint()) text += ", footprint " + to_string(rules.footprint, 2);
  return text;
}

Lines removed_lines(const std::vector<Cell>& cells) {
  std::string line = "Then removed:";
  for (const Cell cell : cells) line += " " + to_string(cell, 2);
  return {line};
}

Lines forbidden_lines(const std::vector<Cell>& cells) {
  std::string list;
  for (std::size_t i = 0; i < std::min(cells.size(), max_listed); ++i) {
    list += " " + to_string(cells[i], 2);
  }
  Lines lines{fmt::format("{} forbidden position{}:{}", grouped(cells.size()),
                          cells.size() == 1 ? "" : "s", list)};
  if (cells.size() > max_listed) {
    lines.front() += " ...";
    lines.emplace_back("--format json or csv lists them all, and `navbench render` draws them.");
  }
  return lines;
}

Table method_table(const TowerRecord& record) {
  const auto total_ns = [](const TowerRecord::Method& method) {
    return static_cast<double>(
        std::max<std::int64_t>(method.place_ns + method.all_ns.value_or(0), 1));
  };
  const auto boost = std::ranges::find(record.methods, "boost", &TowerRecord::Method::name);
  const auto count = static_cast<double>(record.placements.size());
  Table table{{{"method"},
               {"prepare", true},
               {"a placement", true},
               {"all positions", true},
               {"vs Boost", true},
               {"agrees"}}};
  for (const TowerRecord::Method& method : record.methods) {
    const bool has_ratio = boost != record.methods.end() && method.name != "boost";
    const std::string agrees = method.disagreement.empty() ? "yes" : "NO: " + method.disagreement;
    table.rows.push_back(
        {method.name, duration(static_cast<double>(method.prepare_ns)),
         count > 0 ? duration(static_cast<double>(method.place_ns) / count) : no_figure,
         method.all_ns ? duration(static_cast<double>(*method.all_ns)) : no_figure,
         has_ratio ? rounded(total_ns(*boost) / total_ns(method)) + "×" : no_figure,
         record.methods.size() > 1 ? agrees : no_figure});
  }
  drop_empty_columns(table);
  return table;
}

}  // namespace

std::string render(const TowerRecord& record, Format format) {
  if (format == Format::json) return dumped(to_json(record)) + "\n";
  if (format == Format::csv) return to_csv(flat_table(record));
  Document document{Lines{heading(record)}};
  if (!record.placements.empty()) document.emplace_back(placement_table(record));
  if (!record.removed.empty()) document.emplace_back(removed_lines(record.removed));
  if (record.forbidden) document.emplace_back(forbidden_lines(*record.forbidden));
  document.emplace_back(method_table(record));
  return lay_out(document, format);
}

}  // namespace navbench::detail
