// Which searches support which rules, worked out from the registry: the table that `list` shows,
// and the searches that a refusal points to.
#pragma once

#include <string>
#include <vector>

#include "navbench/algorithms/registry.hpp"

namespace navbench::detail {

enum class GoalCount : std::uint8_t { one, several };

/// `Choice::refusal`, which also covers the number of goals.
Refusal plain_refusal(const Choice& choice, const Problem& problem, GoalCount goals);

/// The same. If it is the rules or the goals that are refused, it names the searches that take the
/// whole problem: "does not support --turn-cost; astar, dijkstra and islands do".
Refusal explained_refusal(const Registry& registry, const Choice& choice, const Problem& problem,
                          GoalCount goals = GoalCount::one);

/// Throws InputError with that refusal, if there is one.
void require_support(const Registry& registry, const Choice& choice, const Problem& problem,
                     GoalCount goals = GoalCount::one);

/// `Registry::choose`, and then `require_support`. The rules need not be resolved.
Choice choose_supported(const Registry& registry, std::string_view typed, const Map& map,
                        const Rules& rules);

struct RuleSupport {
  /// A rule's keyword, or "four_moves" or "several_goals".
  std::string name;
  /// How users ask for it.
  std::string title;
  /// For each algorithm of the registry, under its default options.
  std::vector<bool> is_supported{};
};

/// Each rule that an algorithm may refuse.
std::vector<RuleSupport> rule_support(const Registry& registry);

}  // namespace navbench::detail
