#include "navbench/results/options_json.hpp"

#include "navbench/results/answers.hpp"

namespace navbench::detail {
namespace {

Json to_json(const auto& value) { return value; }

Json to_json(const std::vector<Obstacle>& obstacles) {
  Json rows = Json::array();
  for (const Obstacle& obstacle : obstacles) {
    rows.push_back(point_json(obstacle.at, obstacle.dimensions == 3 ? 3 : 2));
    rows.back().push_back(coordinate(obstacle.radius));
  }
  return rows;
}

Obstacle read_obstacle(const JsonNode& node) {
  if (node.size() != 3 && node.size() != 4) node.refuse("is not a point and a radius");
  const auto at = [&node](std::size_t index) { return node.item(index).as<double>(); };
  const int dimensions = static_cast<int>(node.size()) - 1;
  return {{at(0), at(1), dimensions == 3 ? at(2) : 0}, at(dimensions), dimensions};
}

}  // namespace

Json value_to_json(const OptionValue& value) {
  return std::visit([](const auto& held_value) { return to_json(held_value); }, value);
}

Json rules_json(const Run& run) {
  Json json = options_to_json(rule_table(), run.rules);
  if (run.metric != Metric::graph_weights && !is_on_polygons(run)) return json;
  for (const std::string& name : names_in(rule_table(), always_recorded)) json.erase(name);
  return json;
}

OptionValue value_from_json(const JsonNode& node, ValueKind kind, std::uint64_t most) {
  switch (kind) {
    case ValueKind::toggle:
      return node.as<bool>();
    case ValueKind::whole:
    case ValueKind::count:
      if (node.as<std::uint64_t>() > most) node.refuse("is not a whole number in range");
      return node.as<std::uint64_t>();
    case ValueKind::number:
      return node.as<double>();
    case ValueKind::span:
      if (node.size() != 2) node.refuse("is not two numbers");
      return std::array{node.item(0).as<double>(), node.item(1).as<double>()};
    case ValueKind::obstacles:
      return node.map(read_obstacle);
    case ValueKind::words:
      return node.map([](const JsonNode& word) { return word.as<std::string>(); });
    default:
      return node.as<std::string>();
  }
}

}  // namespace navbench::detail
