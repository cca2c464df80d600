// Finds the search that a game should ship, by playing one stream through each.
#pragma once

#include "navbench/advise/advice.hpp"
#include "navbench/experiment/runner.hpp"

namespace navbench::detail::advice {

/// With no `names`, the candidates are all the searches that support the rules. `on_progress` is
/// called often, and may throw. Throws InputError.
Advice advise(Stream stream, const Game& game, const Registry& registry,
              std::span<const std::string> names,
              const std::function<void(const Progress&)>& on_progress = {});

}  // namespace navbench::detail::advice
