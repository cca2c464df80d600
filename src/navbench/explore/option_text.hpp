// Rules and the options of a level as text, in the form that their flags take.
#pragma once

#include <map>

#include "navbench/core/error.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/domain/domain.hpp"

namespace navbench::detail::explore {

/// By name. A toggle is "on".
using RuleTexts = std::map<std::string, std::string>;

/// One for each time that the flag is given.
std::vector<std::string> texts_of(const OptionValue& value);

/// Those that the page may set on this kind of world. Obstacles are not among them.
std::vector<const Option<Rules>*> rules_on(WorldKind kind);

/// Those of `rules_on` in which resolved rules differ from the map's defaults.
RuleTexts texts_of(const Rules& rules, const Map& map);

/// The rules that only a program can give are those of `first`. Throws InputError.
Rules rules_from(const RuleTexts& texts, const Rules& first);

/// Tells the page which fields to put the message under.
struct RuleRefusal : InputError {
  RuleRefusal(const std::string& message, std::vector<std::string> names)
      : InputError(message), rules(std::move(names)) {}

  std::vector<std::string> rules;
};

}  // namespace navbench::detail::explore
