// One offline web page that plays simulations again. Its markup, style and script are in page/.
#pragma once

#include "navbench/sim/report.hpp"

namespace navbench::detail::sim {

/// There is at least one play, and each has its film.
std::string replay_page(std::span<const Play> plays);

}  // namespace navbench::detail::sim
