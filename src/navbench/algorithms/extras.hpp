// What navbench::navbench adds to the searches of navbench::core: all that needs Boost, Recast or
// another process. The linker chooses, since each archive defines `navbench_extras` in its own way.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "navbench/planner/algorithm.hpp"

namespace navbench::detail {

struct SearchPlan;

/// Follows the name of an algorithm or an option.
inline constexpr std::string_view not_in_the_core =
    "is not in navbench::core; link navbench::navbench to use it";

struct Extras {
  /// Describes an algorithm that the registry lists as an extra.
  Algorithm (*algorithm)(std::string_view name);
  /// See plugin/plugin.hpp.
  Algorithm (*as_its_library_declares)(Algorithm plugin, std::span<const std::string_view> pairs,
                                       const std::string& folder);
  /// For our searches with graph=boost.
  Refusal (*refuse_boost_graph)(const Map& map);
  std::unique_ptr<Planner> (*plan_on_boost_graph)(const Problem& problem, const SearchPlan& plan);
};

/// Null in navbench::core. It has a C name so that src/CMakeLists.txt can give that to the linker.
extern "C" const Extras* navbench_extras();

}  // namespace navbench::detail
