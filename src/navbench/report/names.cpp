#include "navbench/report/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "navbench/core/rule_table.hpp"
#include "navbench/core/text.hpp"
#include "navbench/report/figures.hpp"

namespace navbench::detail {

namespace {

std::string in_words(const Option<Rules>& rule, const Rules& rules) {
  const OptionValue value = rule.access.get(rules);
  if (const auto* count = std::get_if<std::uint64_t>(&value)) return grouped(*count);
  if (const auto* text = std::get_if<std::string>(&value)) return printable(*text);
  if (const auto* amount = std::get_if<double>(&value)) {
    // A length that was given in a level's units has been divided by the cell size, and so rounded.
    return rule.has(is_length) ? fmt::format("{:.12g}", *amount) : fmt::to_string(*amount);
  }
  if (const auto* obstacles = std::get_if<std::vector<Obstacle>>(&value)) {
    return fmt::format("{} obstacle{} at {}", grouped(obstacles->size()),
                       obstacles->size() == 1 ? "" : "s", rules.avoid_cost);
  }
  return "";
}

}  // namespace

std::string describe_rules(const Rules& rules, std::string_view without_moves) {
  std::string text(rules.moves == 0 ? without_moves : "");
  for (const Option<Rules>& rule : rule_table()) {
    if (rule.phrase.empty() || !rule.access.is_set(rules)) continue;
    text +=
        (text.empty() ? "" : ", ") + fmt::format(fmt::runtime(rule.phrase), in_words(rule, rules));
  }
  return text;
}

std::string describe_rules(const Run& run) {
  return describe_rules(run.rules, to_string(run.metric));
}

std::string with_rules(const std::string& name, const Rules& rules) {
  const bool are_default = rules.has_diagonals() && rules == Rules{.moves = rules.moves};
  return are_default ? name : fmt::format("{} ({})", name, describe_rules(rules, ""));
}

std::string map_name(const Run& run) {
  return run.family.empty() ? run.map : run.family + "/" + run.map;
}

std::string cells_name(const Run& run) {
  if (!run.level) return map_name(run);
  return fmt::format("{} at {}", map_name(run), run.level->frame.cell_size);
}

std::string name_with_mode(const Run& run) {
  const UpdateMode mode = run.rules.update;
  return mode == UpdateMode::dynamic ? run.label()
                                     : fmt::format("{} ({})", run.label(), to_string(mode));
}

std::string first_few(std::span<const std::string> names, std::size_t most) {
  if (names.size() <= most) return listed(names);
  return fmt::format("{} and {} more", fmt::join(names.first(most), ", "),
                     grouped(names.size() - most));
}

std::string describe_passes(const Run& run) {
  if (run.cold) return "each asked once, with cold caches";
  return run.pass_ns.size() == 1 ? "1 pass" : fmt::format("best of {} passes", run.pass_ns.size());
}

std::string CaseNames::next(const Run& run) {
  const std::string name =
      with_rules(run.algo + " on " + cells_name(run) + (run.cold ? ", cold" : ""), run.rules);
  const std::size_t use = ++uses_[name];
  return use == 1 ? name : fmt::format("{} #{}", name, use);
}

}  // namespace navbench::detail
