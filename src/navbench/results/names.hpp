// The words that result files use for enumerations, in the order of their values.
#pragma once

#include <array>
#include <string_view>

namespace navbench::detail {

inline constexpr std::array<std::string_view, 3> oracle_names{"none", "reference", "peers"};
inline constexpr std::array<std::string_view, 3> stale_names{"no", "hit", "missed"};
inline constexpr std::array<std::string_view, 2> path_kind_names{"grid_moves", "free_segments"};

}  // namespace navbench::detail
