// The libraries that a build may lack.
#pragma once

#include <cstdint>
#include <string>

namespace navbench::detail {

enum class Library : std::uint8_t {
  assimp,
  octomap,
  pugixml,
  recast,
  yaml_cpp,
  tinygltf,
  meshoptimizer
};

bool is_built_in(Library library);

/// "needs Assimp, which this build lacks: ...", with what to install.
std::string needs(Library library);

}  // namespace navbench::detail
