// Choosing the algorithms to compare, and pairing each with its Boost twin.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "navbench/algorithms/rule_support.hpp"
#include "navbench/experiment/notify.hpp"

namespace navbench::detail {

/// Stands, in a list of names, for every algorithm that fits the problem.
inline constexpr std::string_view all_algorithms = "all";

/// The algorithms named, in order, or with no names those that suit the problem by default. What is
/// left out is told, with the reason. Throws InputError if one that was named refuses.
std::vector<Choice> choose_algorithms(const Registry& registry, std::span<const std::string> names,
                                      const Problem& problem, const Notify& notify,
                                      GoalCount goals = GoalCount::one);

struct Pairing {
  /// Empty if the twin is not in the lineup.
  std::string twin{};
  /// How the twin's problem differs, as in "weight=1.5 against 1".
  std::string caveat{};
};

/// The twin of `choice` in `lineup` whose problem is most like its own.
Pairing pair_with_twin(const Choice& choice, std::span<const Choice> lineup,
                       const Problem& problem);

}  // namespace navbench::detail
