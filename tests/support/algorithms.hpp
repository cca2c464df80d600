// The registered algorithms as parameters of tests, and their results in messages.
#pragma once

#include <gtest/gtest.h>

#include <cctype>
#include <string>
#include <vector>

#include "navbench/algorithms/registry.hpp"
#include "navbench/core/libraries.hpp"

namespace navbench {

inline void PrintTo(const Result& result, std::ostream* out) {
  *out << to_string(result.status) << ", cost " << result.cost.value_or(-1) << ", "
       << result.path.points.size() << " points, " << result.expanded.value_or(0) << " expanded, "
       << result.generated.value_or(0) << " generated " << result.message;
}

}  // namespace navbench

namespace navbench::test {

/// tests/core.cmake runs many of the tests on navbench::core, which has nothing of Boost.
#ifdef NAVBENCH_CORE_ONLY
inline constexpr bool has_boost = false;
#else
inline constexpr bool has_boost = true;
#endif

inline std::vector<const char*> in_this_build(std::vector<const char*> algorithms) {
  if (!has_boost)
    std::erase_if(algorithms,
                  [](std::string_view name) { return name.find("boost") != name.npos; });
  return algorithms;
}

/// Those that need nothing from the user.
inline std::vector<std::string> runnable_names() {
  const detail::Registry registry;
  std::vector<std::string> names = registry.names();
  std::erase_if(names, [&](auto& name) { return registry.choose(name).algorithm.needs_a_file(); });
#ifndef NAVBENCH_CORE_ONLY
  if (!is_built_in(detail::Library::recast)) std::erase(names, "navmesh");
#endif
  return names;
}

/// GoogleTest takes only letters, digits and underscores.
inline std::string name_for_test(const testing::TestParamInfo<std::string>& info) {
  std::string name;
  for (const char letter : info.param) {
    if (letter == '+') name += "_plus";
    if (letter != '+') name += std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '_';
  }
  return name;
}

}  // namespace navbench::test
