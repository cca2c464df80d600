// The files that an algorithm's options name, such as a plug-in's library.
#pragma once

#include "navbench/algorithms/registry.hpp"

namespace navbench::detail {

/// The parts of `algo` that name files, in order: "a.so" of "plugin:path=a.so". Throws InputError.
std::vector<std::string_view> named_files(std::string_view algo, const Registry& registry);

}  // namespace navbench::detail
