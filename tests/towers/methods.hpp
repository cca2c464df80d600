// The methods of checking towers that this build has. navbench::core has only its own.
#pragma once

#ifdef NAVBENCH_CORE_ONLY

#include <string>
#include <vector>

#include "navbench/towers.hpp"

namespace navbench::detail {

inline std::vector<std::string> tower_methods() { return {"the core's"}; }

inline Towers make_towers(const World& world, const std::vector<Cell>& waypoints,
                          const Rules& rules, const std::string& /*method*/) {
  return {world, waypoints, rules};
}

}  // namespace navbench::detail

#else
#include "navbench/towers/benchmark/methods.hpp"
#endif
