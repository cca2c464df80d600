#include "navbench/explore/option_text.hpp"

#include <fmt/format.h>

#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail::explore {
namespace {

using Texts = std::vector<std::string>;

struct Writer {
  Texts operator()(bool is_on) const { return {is_on ? "on" : "off"}; }
  Texts operator()(std::uint64_t whole) const { return {fmt::to_string(whole)}; }
  Texts operator()(double number) const { return {fmt::to_string(number)}; }
  Texts operator()(const std::string& word) const { return {word}; }
  Texts operator()(const Texts& words) const { return words; }
  Texts operator()(std::array<double, 2> span) const {
    return {fmt::format("{},{}", span[0], span[1])};
  }
  Texts operator()(const std::vector<Obstacle>& obstacles) const {
    Texts texts;
    texts.reserve(obstacles.size());
    for (const auto& [at, radius, dimensions] : obstacles) {
      texts.push_back(dimensions == 2 ? fmt::format("{},{},{}", at.x, at.y, radius)
                                      : fmt::format("{},{},{},{}", at.x, at.y, at.z, radius));
    }
    return texts;
  }
};

bool is_typed(const Option<Rules>& rule) {
  return rule.has(in_commands) && rule.access.kind != ValueKind::obstacles;
}

OptionValue value_of(const Option<Rules>& rule, std::string_view text) {
  const auto fault = [&](std::string_view wanted) {
    return InputError(fmt::format("{} takes {}, not {}", rule.flag(), wanted, quote(text)));
  };
  if (rule.access.kind == ValueKind::toggle) {
    if (text != "on" && text != "off") throw fault("on or off");
    return text == "on";
  }
  if (rule.access.kind == ValueKind::whole) {
    const auto [least, most] = rule.whole_range();
    const auto whole = parse_number<std::uint64_t>(text);
    if (!whole || *whole < least || *whole > most)
      throw fault(fmt::format("a whole number from {} to {}", least, most));
    return *whole;
  }
  if (rule.access.kind != ValueKind::number) return std::string(text);
  const auto number = parse_number<double>(text);
  if (!number) throw fault("a number");
  return *number;
}

}  // namespace

std::vector<std::string> texts_of(const OptionValue& value) { return std::visit(Writer(), value); }

std::vector<const Option<Rules>*> rules_on(WorldKind kind) {
  const auto suits = [kind](const Option<Rules>& rule) {
    if (kind == WorldKind::grid || rule.has(any_world)) return true;
    if (kind == WorldKind::voxels) return rule.name != "endpoints";
    return kind == WorldKind::floors &&
           (rule.name == "moves" || rule.name == "radius" || rule.name == "snap");
  };
  std::vector<const Option<Rules>*> rules;
  for (const Option<Rules>& rule : rule_table()) {
    if (is_typed(rule) && suits(rule)) rules.push_back(&rule);
  }
  return rules;
}

RuleTexts texts_of(const Rules& rules, const Map& map) {
  const Rules usual = map->resolved({});
  RuleTexts texts;
  for (const Option<Rules>* rule : rules_on(map->kind())) {
    const Access<Rules>& access = rule->access;
    if (!access.is_set(rules) || (access.is_set(usual) && access.get(usual) == access.get(rules)))
      continue;
    std::string text = texts_of(access.get(rules)).front();
    if (!text.empty()) texts[rule->name] = std::move(text);
  }
  return texts;
}

Rules rules_from(const RuleTexts& texts, const Rules& first) {
  Rules rules{.cost_array = first.cost_array, .extra_cost = first.extra_cost};
  for (const auto& [name, text] : texts) {
    const Option<Rules>* rule = find_option(rule_table(), name);
    if (rule == nullptr)
      throw InputError(unknown_name("rule", name, names_in(rule_table(), in_commands)));
    if (!is_typed(*rule))
      throw InputError(fmt::format("{} cannot be set among the page's rules", rule->name));
    if (!trimmed(text).empty()) rule->access.set(rules, value_of(*rule, trimmed(text)));
  }
  return rules;
}

}  // namespace navbench::detail::explore
