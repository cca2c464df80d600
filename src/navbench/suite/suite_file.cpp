#include "navbench/suite/suite_file.hpp"

#include <algorithm>
#include <map>

#include "navbench/core/error.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/experiment/run_options.hpp"
#include "navbench/formats/settings.hpp"
#include "navbench/support/toml_file.hpp"

namespace navbench::detail {
namespace {

using Kind = Setting::Kind;

/// Of one grid. More is surely a slip, and would take long even to list.
constexpr std::size_t max_mixes = 10'000;

/// Runs `read`, and blames the setting's line for an error that has none.
template <class Read>
void blame(const Setting& setting, Read read) {
  try {
    read();
  } catch (const InputError& error) {
    throw InputError("", error.line() > 0 ? error.line() : setting.line, error.cause());
  }
}

/// Each of `mixes` with each of the setting's values, which `apply` puts in.
template <class Mix, class Apply>
std::vector<Mix> crossed(const std::vector<Mix>& mixes, const Setting& setting, Apply apply) {
  if (mixes.size() * setting.each().size() > max_mixes) {
    throw InputError("", setting.line, fmt::format("the lists make over {} mixes", max_mixes));
  }
  std::vector<Mix> wider;
  for (const Mix& mix : mixes) {
    for (const Setting& value : setting.each()) {
      blame(value, [&] { apply(wider.emplace_back(mix), value); });
    }
  }
  return wider;
}

template <class Value>
void add_once(std::vector<Value>& values, const Value& value) {
  if (std::ranges::find(values, value) == values.end()) values.push_back(value);
}

void read_rule(const Option<Rules>& rule, const Setting& value, Rules& rules) {
  read_setting(rule, value, rules);
  // No map is at hand yet to hold the moves to.
  if (rules.moves != 0 && rules.has_diagonals() && rules.moves != 8 && rules.moves != 26) {
    value.refuse("4 or 8 on grids, and 6 or 26 in voxels");
  }
}

void read_limits(Plan& plan, const Setting& value) {
  if (value.kind != Kind::text) value.refuse("text such as \"file=4G\"");
  blame(value, [&] { plan.queries.limits = Limits().with(value.value); });
}

using Readers = std::map<std::string, void (*)(Plan&, const Setting&)>;

/// The keys that only a suite has.
const Readers& plan_readers() {
  static const Readers readers{
      {"maps",
       [](Plan& plan, const Setting& value) {
         for (const Setting& map : value.each()) plan.maps.push_back({map.text(), map.line});
       }},
      {"family", [](Plan& plan, const Setting& value) { plan.family = value.text(); }},
      {"scen",
       [](Plan& plan, const Setting& value) {
         for (const Setting& name : value.each())
           plan.scenarios.push_back({name.text(), name.line});
       }},
      {"limits", read_limits},
      {"level", [](Plan& plan, const Setting& value) { plan.level = read_level_settings(value); }},
  };
  return readers;
}

/// {name = "astar", weight = [1, 2]} gives astar:weight=1 and astar:weight=2.
std::vector<std::string> option_grid(const Setting& table) {
  const auto name = std::ranges::find(table.items, "name", &Setting::key);
  if (name == table.items.end()) throw InputError("an algorithm's table needs a name");
  auto algos = crossed<std::string>(
      {""}, *name, [](std::string& algo, const Setting& value) { algo = value.text(); });
  for (const Setting& option : table.items) {
    if (option.key == "name") continue;
    algos = crossed(algos, option, [](std::string& algo, const Setting& value) {
      if (value.value.empty()) value.refuse("a word or a number, or a list of them");
      const bool is_switch = value.kind == Kind::boolean;
      algo += fmt::format(":{}={}", value.key,
                          is_switch ? (value.boolean() ? "on" : "off") : value.value);
    });
  }
  return algos;
}

std::vector<std::string> read_algorithms(const Setting& setting, const Registry& registry) {
  std::vector<std::string> algos;
  for (const Setting& item : setting.each()) {
    blame(item, [&] {
      for (const auto& algo :
           item.kind == Kind::table ? option_grid(item) : std::vector{item.text()}) {
        if (algo != all_algorithms) registry.choose(algo);
        add_once(algos, algo);
      }
    });
  }
  return algos;
}

[[noreturn]] void refuse_key(const Setting& setting) {
  if (setting.key == "group") throw InputError("", setting.line, "a group cannot hold a group");
  std::vector<std::string> keys{"algos", "group"};
  for (const auto& [key, reader] : plan_readers()) keys.push_back(key);
  for (const auto& names :
       {names_in(query_option_table(), in_suites), names_in(run_option_table(), in_suites),
        names_in(rule_table(), in_suites)}) {
    keys.insert(keys.end(), names.begin(), names.end());
  }
  throw InputError("", setting.line, unknown_name("key", setting.key, keys));
}

/// One plan for each different mix of rules.
std::vector<Plan> read_group(const std::vector<Setting>& settings, const Registry& registry) {
  Plan plan;
  std::vector<Rules> mixes(1);
  for (const Setting& setting : settings) {
    if (setting.key == "algos") {
      plan.algos = read_algorithms(setting, registry);
    } else if (plan_readers().contains(setting.key)) {
      plan_readers().at(setting.key)(plan, setting);
    } else if (const auto* of_queries = find_option(query_option_table(), setting.key, in_suites)) {
      read_setting(*of_queries, setting, plan.queries);
    } else if (const auto* of_run = find_option(run_option_table(), setting.key, in_suites)) {
      read_setting(*of_run, setting, plan.options);
      blame(setting, [&] { plan.options.check(); });
    } else if (const auto* rule = find_option(rule_table(), setting.key, in_suites)) {
      mixes = crossed(mixes, setting, [rule](Rules& rules, const Setting& value) {
        read_rule(*rule, value, rules);
      });
    } else {
      refuse_key(setting);
    }
  }
  if (!plan.scenarios.empty() && plan.queries.random) {
    throw InputError("", plan.scenarios.front().line,
                     "choose the queries in one way: scen or random");
  }
  std::vector<Plan> plans;
  for (Rules& rules : mixes) {
    rules.cut_corners &= rules.has_diagonals();
    if (std::ranges::count(plans, rules, &Plan::rules) == 0) plans.emplace_back(plan).rules = rules;
  }
  return plans;
}

/// The group's own settings, after those of the top that it does not set. Maps are not inherited.
std::vector<Setting> inherited(std::vector<Setting> top, const Setting& group) {
  if (group.kind != Kind::table) group.refuse("tables, each headed [[group]]");
  const auto sets = [&group](std::string_view key) {
    return std::ranges::count(group.items, key, &Setting::key) > 0;
  };
  const auto picks_queries = [](std::string_view key) { return key == "scen" || key == "random"; };
  const bool has_own_queries = std::ranges::any_of(group.items, picks_queries, &Setting::key);
  std::erase_if(top, [&](const Setting& setting) {
    return setting.key == "maps" || sets(setting.key) ||
           (sets("random") && setting.key == "lengths") ||
           (sets("cold") && setting.key == "repeat") ||
           (has_own_queries && picks_queries(setting.key));
  });
  top.insert(top.end(), group.items.begin(), group.items.end());
  return top;
}

std::vector<Plan> read_plans(const Setting& root, const Registry& registry) {
  std::vector<Setting> top = root.items;
  std::erase_if(top, [](const Setting& setting) { return setting.key == "group"; });
  // The top is read even if it has no maps, so that a slip there shows where groups override it.
  std::vector<Plan> plans = read_group(top, registry);
  if (plans.front().maps.empty()) plans.clear();
  const auto groups = std::ranges::find(root.items, "group", &Setting::key);
  if (groups != root.items.end()) {
    for (const Setting& group : groups->each()) {
      std::ranges::move(read_group(inherited(top, group), registry), std::back_inserter(plans));
      if (plans.back().maps.empty()) throw InputError("", group.line, "this group has no maps");
    }
  }
  if (plans.empty())
    throw InputError("the suite has no maps: add a line such as maps = [\"*.map\"]");
  return plans;
}

}  // namespace

std::vector<Plan> parse_plans(std::string_view toml, const std::string& file,
                              const Registry& registry) {
  try {
    return read_plans(parse_toml(toml), registry);
  } catch (const InputError& error) {
    throw InputError(file, error.line(), error.cause());
  }
}

}  // namespace navbench::detail
