// Keeps other work on the machine out of a tick's times. One interruption can outlast all the
// searches of a game, and would then decide which algorithm looks fastest.
#pragma once

#include <algorithm>
#include <array>

#include "navbench/sim/record.hpp"

namespace navbench::detail::sim {

/// Takes `lost_ns` off the times on paths, the longest first, since an interruption makes its part
/// the longest.
inline void leave_out(std::int64_t lost_ns, Load& load) {
  constexpr std::int64_t clocks_disagree_by_ns = 10'000;
  std::array parts{&load.search_ns, &load.smooth_ns, &load.booking_ns, &load.update_ns};
  std::ranges::sort(parts, std::greater(), [](const std::int64_t* part) { return *part; });
  for (std::int64_t* part : parts) {
    if (lost_ns < clocks_disagree_by_ns || *part == 0) break;
    const std::int64_t share = std::min(lost_ns, *part - 1);
    *part -= share;
    lost_ns -= share;
  }
}

}  // namespace navbench::detail::sim
