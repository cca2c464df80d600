// A hint to the processor that memory will soon be read.
#pragma once

#include <cstddef>
#include <cstdint>

#include "navbench/core/compiler.hpp"

namespace navbench::detail {

inline constexpr std::size_t cache_line = 64;

/// `index` may lie outside the array: a prefetch never faults.
template <class T>
NAVBENCH_ALWAYS_INLINE inline void prefetch(const T* array, std::size_t index) {
  const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(array) + index * sizeof(T);
  NAVBENCH_PREFETCH(reinterpret_cast<const void*>(address));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace navbench::detail
