// The one question that navbench::core asks of the operating system.
#pragma once

#include <cstddef>

namespace navbench::detail {

/// What the process can have: the least of the machine's memory, its container's and `ulimit -v`.
/// Windows gives only the first. On a system of neither kind there is no known limit.
std::size_t machine_bytes();

}  // namespace navbench::detail
