// The flags that `towers` and `render` share, for a route and the towers along it.
#pragma once

#include "command.hpp"
#include "navbench/towers/benchmark/methods.hpp"

namespace navbench::cli {

/// `size_flag` is the name under which a command takes the towers' size.
std::vector<Flag> tower_flags(const std::string& size_flag);
detail::TowerTrial read_towers(const Arguments& arguments, const std::string& size_flag);

}  // namespace navbench::cli
