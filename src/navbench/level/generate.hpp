// A game level made from a seed: walled yards with doors of three widths, pillars, crates, terraces
// with ramps, and bridges.
#pragma once

#include <cstdint>

#include "navbench/world/level.hpp"

namespace navbench::detail {

inline constexpr Extent default_level_size{60, 36};

/// In metres, with y up. The size is rounded down to whole yards of 12 by 12. One seed gives the
/// same mesh on every platform, and floats hold its coordinates exactly. Throws InputError.
Mesh generate_level(Extent size, std::uint64_t seed);

}  // namespace navbench::detail
