// Game levels made from a seed.
#pragma once

#include <cstdint>

#include "navbench/world/level.hpp"

namespace navbench::detail {

inline constexpr Extent default_level_size{60, 36};
inline constexpr Extent default_storeys_size{36, 24, 3};

/// Walled yards with doors of three widths, pillars, crates, terraces with ramps, and bridges.
/// In metres, with y up. The size is rounded down to whole yards of 12 by 12. One seed gives the
/// same mesh on every platform, and floats hold its coordinates exactly. Throws InputError.
Mesh generate_level(Extent size, std::uint64_t seed);

/// The same, for a building of rooms with open stairs, and a terrace on top. The depth counts its
/// storeys.
Mesh generate_storeys(Extent size, std::uint64_t seed);

}  // namespace navbench::detail
