// One query of HPA*, as stages that can each stop at a budget and go on.
#pragma once

#include "navbench/algorithms/hpa/hpa_planner.hpp"

namespace navbench::detail::hpa {

std::unique_ptr<Searcher> make_hpa_searcher(const HpaPlanner& planner);

}  // namespace navbench::detail::hpa
