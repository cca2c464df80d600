// How much scratch memory one search may hold.
#pragma once

#include <cstddef>
#include <string>

#include "navbench/core/rules.hpp"

namespace navbench::detail {

/// In bytes: the call's cap, or else the rules', or else half of the machine's memory.
std::size_t memory_cap(const Budget& of_call, const Budget& of_rules);

/// The message of a search that stopped at this cap.
std::string memory_advice(std::size_t cap);

}  // namespace navbench::detail
