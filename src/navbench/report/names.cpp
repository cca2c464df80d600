#include "navbench/report/names.hpp"

#include <fmt/format.h>

#include "navbench/core/text.hpp"
#include "navbench/report/figures.hpp"

namespace navbench::detail {

std::string describe_rules(const Rules& rules) {
  std::string text = rules.moves == 0 ? "all moves" : fmt::format("{} moves", rules.moves);
  if (rules.cut_corners) text += ", cutting corners";
  if (rules.terrain != Terrain()) text += ", costs " + rules.terrain.to_string();
  if (const auto limit = rules.budget.max_expanded) {
    text += fmt::format(", at most {} expansions", grouped(*limit));
  }
  if (const auto limit = rules.budget.timeout_ms) text += fmt::format(", at most {} ms", *limit);
  // A length that was given in a level's units has been divided by the cell size, and so rounded.
  if (rules.snap_radius > 0) text += fmt::format(", snapping within {:.12g}", rules.snap_radius);
  if (rules.cost_array.is_set()) text += ", cost array " + printable(rules.cost_array.hash());
  if (!rules.entry_costs.empty()) text += ", entry costs " + navbench::to_string(rules.entry_costs);
  if (const std::size_t count = rules.obstacles.size(); count > 0) {
    text += fmt::format(", avoiding {} obstacle{} at {}", grouped(count), count == 1 ? "" : "s",
                        rules.avoid_cost);
  }
  if (rules.extra_cost.is_set()) text += ", extra cost " + printable(rules.extra_cost.name());
  if (rules.turn_cost > 0) text += fmt::format(", turn cost {}", rules.turn_cost);
  if (rules.radius > 0) text += fmt::format(", radius {:.12g}", rules.radius);
  if (rules.smoothing != Smoothing::none)
    text += fmt::format(", {} smoothing", to_string(rules.smoothing));
  if (rules.update != UpdateMode::dynamic)
    text += fmt::format(", update {}", to_string(rules.update));
  return text;
}

std::string with_rules(const std::string& name, const Rules& rules) {
  const bool are_default = rules.has_diagonals() && rules == Rules{.moves = rules.moves};
  return are_default ? name : fmt::format("{} ({})", name, describe_rules(rules));
}

std::string map_name(const Run& run) {
  return run.family.empty() ? run.map : run.family + "/" + run.map;
}

std::string cells_name(const Run& run) {
  if (!run.level) return map_name(run);
  return fmt::format("{} at {}", map_name(run), run.level->frame.cell_size);
}

std::string CaseNames::next(const Run& run) {
  const std::string name = with_rules(run.algo + " on " + cells_name(run), run.rules);
  const std::size_t use = ++uses_[name];
  return use == 1 ? name : fmt::format("{} #{}", name, use);
}

}  // namespace navbench::detail
