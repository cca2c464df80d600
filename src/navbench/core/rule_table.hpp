// Every rule and every option of a level, each declared once.
#pragma once

#include "navbench/core/level_options.hpp"
#include "navbench/core/option.hpp"
#include "navbench/core/rules.hpp"

namespace navbench::detail {

const OptionTable<Rules>& rule_table();
const OptionTable<LevelOptions>& level_option_table();

/// The first rule that is set, and has all of `traits` and none of `lacking`. Null if none.
const Option<Rules>* first_rule_set(const Rules& rules, unsigned traits, unsigned lacking = 0);

/// These throw InputError for a number that is out of its range.
void check_ranges(const Rules& rules);
void check_ranges(const LevelOptions& options);

/// That, and throws InputError for a rule that is not for `any_world`. `world` follows "on".
void check_rules_without_cells(const Rules& rules, std::string_view world);

}  // namespace navbench::detail
