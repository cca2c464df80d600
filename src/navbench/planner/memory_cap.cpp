#include "navbench/planner/memory_cap.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/core/machine.hpp"

namespace navbench::detail {
namespace {

constexpr double megabyte = 1e6;

}  // namespace

std::size_t memory_cap(const Budget& of_call, const Budget& of_rules) {
  static const std::size_t usual = machine_bytes() / 2;
  const auto& given = of_call.max_memory_mb ? of_call.max_memory_mb : of_rules.max_memory_mb;
  return given ? static_cast<std::size_t>(std::min(*given * megabyte, 0x1p62)) : usual;
}

std::string memory_advice(std::size_t cap) {
  return fmt::format(
      "the search passed its cap of {:.6g} MB of memory: raise it with --max-memory-mb, or use a "
      "search that expands less, such as astar:weight=1.5, or octree in voxels",
      static_cast<double>(cap) / megabyte);
}

}  // namespace navbench::detail
