// Rules, and the options of a level, as results record them.
#pragma once

#include "navbench/core/rule_table.hpp"
#include "navbench/results/json_node.hpp"
#include "navbench/results/json_text.hpp"

namespace navbench::detail {

Json value_to_json(const OptionValue& value);
OptionValue value_from_json(const JsonNode& node, ValueKind kind, std::uint64_t most);

/// Options at their defaults are left out, so that a file stays comparable when more are added.
template <class Target>
Json options_to_json(const OptionTable<Target>& table, const Target& target) {
  Json json = Json::object();
  for (const Option<Target>& option : table) {
    if (!option.has(always_recorded) && !option.access.is_set(target)) continue;
    json[option.name] = value_to_json(option.access.get(target));
  }
  return json;
}

template <class Target>
Target options_from_json(const OptionTable<Target>& table, const JsonNode& node) {
  Target target{};
  for (const Option<Target>& option : table) {
    if (const auto field = node.find(option.name.c_str())) {
      option.access.set(target,
                        value_from_json(*field, option.access.kind, option.whole_range().second));
    }
  }
  return target;
}

/// A graph has no moves, so its runs record none.
Json rules_json(const Run& run);

}  // namespace navbench::detail
