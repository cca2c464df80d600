// How searches number the cells of a grid: y * stride + x.
#pragma once

#include <algorithm>
#include <cstdint>

namespace navbench::detail {

/// With a stride near a multiple of a large power of two, the cells of a column or a diagonal
/// compete for a few cache sets. An odd number of cache lines a row spreads them over all.
constexpr std::uint32_t padded_stride(int width) {
  constexpr int records_a_line = 8;
  constexpr int narrow = 128;
  if (width < narrow) return std::max(width, 2);
  return ((width + records_a_line - 1) / records_a_line | 1) * records_a_line;
}

}  // namespace navbench::detail
